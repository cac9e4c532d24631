//! How long a gate's leaves take to move, and how they ease.

use crate::layout::GateKind;

/// How long a leaf takes to open or close.
const SECONDS_TO_MOVE: f32 = 0.7;
/// A boss gate is heavier. It takes this long to open, and to close and come to rest.
const SECONDS_FOR_BOSS: f32 = 1.1;
/// The share of its time after which a boss gate first strikes home, and how far it then rebounds.
pub(crate) const IMPACT: f32 = 0.6;
const REBOUND: f32 = 0.045;

pub(crate) fn seconds_to_move(kind: GateKind) -> f32 {
    if kind == GateKind::Boss { SECONDS_FOR_BOSS } else { SECONDS_TO_MOVE }
}

/// How far open a leaf is, given how far it would be at a steady speed. One that `slams` gathers
/// speed until it strikes home, and then rebounds once.
pub(crate) fn eased(openness: f32, slams: bool) -> f32 {
    match 1.0 - openness {
        _ if !slams => openness * openness * (3.0 - 2.0 * openness),
        time @ ..IMPACT => 1.0 - (time / IMPACT).powi(3),
        time => {
            let since = (time - IMPACT) / (1.0 - IMPACT);
            REBOUND * 4.0 * since * (1.0 - since)
        }
    }
}

//! Keys, and the marks that show which gates they open.

use glam::Vec3;

use super::site::Site;
use super::spot::{Item, Spot};
use super::stock::{Stock, Use};
use crate::assembly::{Anchor, Placed, Shell};
use crate::kit::{Kit, Piece};
use crate::layout::{Cell, Facing, Gate, GateKind, Key, KeyId};

/// The length of a key, and of its mark on a gate, for the lesser of a cell and a wall's height.
const KEY_LENGTH: f32 = 0.42;
const MARK_LENGTH: f32 = 0.33;
/// The side of the square around a key that furniture keeps out of.
const KEY_CLEARING: f32 = 0.9;
/// A key floats `HOVER` above its stand or the key below, or above this height if that is more.
const LOWEST_KEY: f32 = 0.25;
const HOVER: f32 = 0.06;
const WIDEST_STAND: f32 = 0.4;
/// Where the opening of a gate with no frame is taken to end, for the gate's own height.
const ASSUMED_LINTEL: f32 = 0.75;
/// The least height of the band that a mark is fitted into.
const LEAST_BAND: f32 = 0.16;
/// The most of that band that a mark fills, so that its top is not in the ceiling's plane.
const FULLEST: f32 = 0.94;
/// How far its middle is from the gate, for half its thickness: a flat gate is drawn on both sides.
const OFF_THE_FACE: f32 = 1.1;

/// Floats `keys` over the middle of `cell`, above a stand if one is wanted and will fit.
pub(super) fn lay_keys(site: &mut Site, cell: Cell, keys: &[Key], on_stand: bool) {
    if keys.is_empty() {
        return;
    }
    let spot = Spot { at: cell.to_world(site.cell), ahead: Facing::South };
    let stand =
        stand(site).filter(|_| on_stand).and_then(|piece| site.stand(Item::from(piece), spot));
    site.reserve(spot.at, Vec3::splat(KEY_CLEARING * site.cell).with_y(site.height));
    let mut foot = stand.map_or(0.0, |stand| stand.max.y).max(LOWEST_KEY * site.height);
    for key in keys {
        let Some((piece, scale)) = model(site.stock, site.shell.kit, key.id, KEY_LENGTH) else {
            return;
        };
        foot += HOVER * site.height;
        let at = spot.at.with_y(foot - piece.bounds.min.y * scale);
        let placed = Placed {
            anchor: Anchor::Key(key.id),
            key: Some(key.id),
            scale: Vec3::splat(scale),
            ..Placed::new(piece, cell, at)
        };
        foot = site.add(placed, piece.bounds.transformed(placed.transform())).max.y;
    }
}

/// The smallest bare pedestal or table that a body can reach across.
fn stand<'a>(site: &Site<'a>) -> Option<&'a Piece> {
    let width = |piece: &Piece| piece.bounds.size().with_y(0.0).max_element();
    let stands =
        [Use::Pedestal, Use::Table, Use::Seat].into_iter().flat_map(|used| site.stock.pool(used));
    stands.copied().find(|piece| {
        width(piece) <= WIDEST_STAND * site.cell && site.shell.kit.bare_top(piece).is_some()
    })
}

/// The key of `gate`, over the opening on each of its faces. A secret gate gives nothing away.
pub(super) fn marks(shell: &Shell, stock: &Stock, gate: &Gate) -> Option<[Placed; 2]> {
    let id = gate.key.filter(|_| gate.kind != GateKind::Secret)?;
    let (key, scale) = model(stock, shell.kit, id, MARK_LENGTH)?;
    let placed = shell.gate(gate)?;
    let frame = shell.kit.piece(placed.piece);
    let height = shell.kit.wall_height();
    let lintel = frame.opening.map_or(ASSUMED_LINTEL * frame.bounds.max.y, |opening| opening.max.y);
    let band = (height - lintel).max(LEAST_BAND * height);
    let scale = scale.min(FULLEST * band / key.bounds.size().y);
    let (half, y) = (key.bounds.size() * scale / 2.0, lintel + band / 2.0);
    let mark = |face: f32, toward: Facing| {
        let on_face = placed.transform().transform_point3(Vec3::new(0.0, y, face));
        let mark = Placed::new(key, gate.cell, on_face + toward.to_world() * half.z * OFF_THE_FACE);
        Placed {
            key: Some(id),
            yaw: toward.yaw(),
            scale: Vec3::splat(scale),
            ..mark.on_gate(gate.side())
        }
    };
    let front = if placed.yaw == gate.facing.yaw() { gate.facing } else { gate.facing.opposite() };
    Some([mark(frame.bounds.max.z, front), mark(frame.bounds.min.z, front.opposite())])
}

/// The piece for a lock, and the scale at which it is `length` long, as a share of a wall.
fn model<'a>(stock: &Stock<'a>, kit: &Kit, id: KeyId, length: f32) -> Option<(&'a Piece, f32)> {
    let keys = stock.pool(Use::Key);
    let piece = keys[(id.0 as usize).checked_rem(keys.len())?];
    let wall = kit.cell_size().min(kit.wall_height());
    Some((piece, length * wall / piece.bounds.size().max_element()))
}

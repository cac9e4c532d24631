//! Places keys, and the key-shaped marks on gates that show which key opens them.

use glam::Vec3;

use super::catalog::Catalog;
use super::site::Site;
use super::spot::{Item, Spot};
use crate::assembly::{Anchor, Placed, Shell};
use crate::kit::{Kit, Piece};
use crate::layout::{Cell, Facing, Gate, GateKind, Key, KeyId};

/// The length of a key, and of its mark on a gate, as fractions of the cell size or the wall
/// height, whichever is less.
const KEY_LENGTH: f32 = 0.42;
const MARK_LENGTH: f32 = 0.33;
/// The side of the square around a key that furniture keeps out of.
const KEY_CLEARING: f32 = 0.9;
/// A key floats `HOVER` above its stand or the key below, or above this height if that is more.
const LOWEST_KEY: f32 = 0.25;
const HOVER: f32 = 0.06;
const WIDEST_STAND: f32 = 0.4;
/// The assumed top of the opening of a gate with no frame, as a fraction of the gate's height.
const ASSUMED_LINTEL: f32 = 0.75;
/// The minimum height of the band above the opening that a mark is fitted into, in wall heights.
const MIN_BAND: f32 = 0.16;
/// The largest fraction of that band that a mark fills, against z-fighting with the ceiling.
const MAX_BAND_FILL: f32 = 0.94;
/// The distance from the gate to a mark's centre, in halves of the mark's thickness. It is over 1
/// because a flat gate is drawn on both sides.
const OFF_THE_FACE: f32 = 1.1;

/// Floats `keys` over the middle of `cell`, above a stand if one is wanted and will fit.
pub(super) fn lay_keys(site: &mut Site, cell: Cell, keys: &[Key], on_stand: bool) {
    if keys.is_empty() {
        return;
    }
    let spot =
        Spot::new(site.shell.level.position_of(cell, site.shell.kit).with_y(0.0), Facing::South);
    let stand =
        stand(site).filter(|_| on_stand).and_then(|piece| site.stand(Item::from(piece), spot));
    site.reserve(spot.at, Vec3::splat(KEY_CLEARING * site.cell).with_y(site.height));
    let mut foot = stand.map_or(0.0, |stand| stand.max.y).max(LOWEST_KEY * site.height);
    for key in keys {
        let Some((piece, scale)) = model(site.catalog, site.shell.kit, key.id, KEY_LENGTH) else {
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
    let suits = |piece: &&Piece| {
        width(piece) <= WIDEST_STAND * site.cell && site.shell.kit.bare_top(piece).is_some()
    };
    ["pedestal", "table", "seat"]
        .into_iter()
        .find_map(|tag| site.catalog.tagged(tag).iter().find(suits))
}

/// The marks over the opening on each face of `gate`. A secret gate has none.
pub(super) fn marks(shell: &Shell, catalog: &Catalog, gate: &Gate) -> Option<[Placed; 2]> {
    let id = gate.key.filter(|_| gate.kind != GateKind::Secret)?;
    let (key, scale) = model(catalog, shell.kit, id, MARK_LENGTH)?;
    let placed = shell.gate(gate)?;
    let frame = shell.kit.piece(placed.piece);
    let height = shell.kit.wall_height();
    let lintel = frame.opening.map_or(ASSUMED_LINTEL * frame.bounds.max.y, |opening| opening.max.y);
    let band = (height - lintel).max(MIN_BAND * height);
    let scale = scale.min(MAX_BAND_FILL * band / key.bounds.size().y);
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

/// The key piece for a lock, and the scale that makes it `length` long, as a fraction of a wall.
fn model<'a>(catalog: &Catalog<'a>, kit: &Kit, id: KeyId, length: f32) -> Option<(&'a Piece, f32)> {
    let keys = &catalog.keys;
    let piece = keys[(id.0 as usize).checked_rem(keys.len())?];
    let wall = kit.cell_size().min(kit.wall_height());
    Some((piece, length * wall / piece.bounds.size().max_element()))
}

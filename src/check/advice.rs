//! What to change in a manifest, worked out from how a piece misses its place.

use glam::Vec3;

use crate::kit::{Kit, Piece, Role, Walls};

/// How far a piece may miss its size or its place, in cells, before that is the likely cause.
const SLACK: f32 = 0.005;

/// `change`, said of the manifest's entry for `piece`.
pub(super) fn edit(piece: &Piece, change: &str) -> String {
    match &piece.file {
        Some(file) => format!("in kit.toml, for the {} \"{file}\", {change}", piece.role),
        None => format!("in kit.toml, name a {} to take the place of this fallback", piece.role),
    }
}

/// For a piece that should span its cell: the fit that would make it, or else to do without it.
pub(super) fn refit(piece: &Piece, kit: &Kit) -> String {
    let change = fit_to_cell(piece, kit);
    edit(piece, change.as_deref().unwrap_or("name a model that is closed, or remove the entry"))
}

/// For a piece that is out of place by a known distance.
pub(super) fn shift(piece: &Piece, by: Vec3) -> String {
    edit(piece, &format!("set offset = {}", triple(piece.fit.offset + by)))
}

/// For a wall whose drawn side is turned to the rock.
pub(super) fn turn_round(piece: &Piece) -> String {
    let mut rotation = piece.fit.rotation;
    rotation.y = (rotation.y + 180.0).rem_euclid(360.0);
    edit(piece, &format!("set rotation = {} and leave out `offset`", triple(rotation)))
}

/// The scale and offset that would make `piece` span its cell, if it does not.
pub(super) fn fit_to_cell(piece: &Piece, kit: &Kit) -> Option<String> {
    let (cell, bounds) = (kit.cell_size(), piece.bounds);
    let slack = SLACK * cell;
    let (mut scale, mut shift) = (Vec3::ONE, Vec3::ZERO);
    let upright = matches!(piece.role, Role::Wall | Role::Gate);
    let slab = upright && kit.walls() != Walls::Blocks;
    for axis in if slab { &[0][..] } else { &[0, 2] }.iter().copied() {
        if piece.role != Role::Post && (bounds.size()[axis] - cell).abs() > slack {
            scale[axis] = cell / bounds.size()[axis].max(slack);
        }
        shift[axis] = -bounds.center()[axis];
    }
    if slab && (bounds.max.z < -slack || bounds.min.z > slack) {
        shift.z = -bounds.center().z;
    }
    if upright && (bounds.min.y > slack || bounds.max.y < kit.wall_height() - slack) {
        scale.y = (kit.wall_height() / bounds.size().y.max(slack)).max(1.0);
        shift.y = -bounds.min.y;
    }
    if piece.role == Role::Ceiling && bounds.min.y > kit.wall_height() + slack {
        shift.y = kit.wall_height() - bounds.min.y;
    }
    let offset = triple((piece.fit.offset + shift) * scale);
    if scale != Vec3::ONE {
        return Some(format!("set scale = {}, offset = {offset}", triple(piece.fit.scale * scale)));
    }
    (shift.abs().max_element() > slack).then(|| format!("set offset = {offset}"))
}

/// As a manifest writes it.
fn triple(value: Vec3) -> String {
    let [x, y, z] = value.to_array().map(|it| (f64::from(it) * 1e4).round() / 1e4 + 0.0);
    format!("[{x}, {y}, {z}]")
}

//! Suggests what to change in a kit's manifest, from how a piece's size or place is off.

use std::fmt;

use glam::Vec3;

use crate::kit::{Kit, Piece, Role, Walls};

/// How far a piece's size or place may be off, in cells, before it is blamed for a fault.
const SLACK: f32 = 0.005;

/// New values for a piece's entry in the manifest.
#[derive(Clone, Copy)]
pub(crate) enum Correction {
    Move {
        offset: Vec3,
    },
    Stretch {
        scale: Vec3,
        offset: Vec3,
    },
    /// The offset is left out and so measured again, as it is after a turn.
    Shrink {
        scale: Vec3,
    },
    Turn {
        rotation: Vec3,
    },
}

impl Correction {
    /// Each key that changes, and its value unless it is to be left out.
    pub fn keys(self) -> Vec<(&'static str, Option<Vec3>)> {
        match self {
            Self::Move { offset } => vec![("offset", Some(offset))],
            Self::Stretch { scale, offset } => {
                vec![("scale", Some(scale)), ("offset", Some(offset))]
            }
            Self::Shrink { scale } => vec![("scale", Some(scale)), ("offset", None)],
            Self::Turn { rotation } => vec![("rotation", Some(rotation)), ("offset", None)],
        }
    }

    fn turning(piece: &Piece) -> Self {
        let rotation = piece.fit.rotation;
        Self::Turn { rotation: rotation.with_y((rotation.y + 180.0).rem_euclid(360.0)) }
    }
}

impl fmt::Display for Correction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, (key, value)) in self.keys().into_iter().enumerate() {
            let lead = if index == 0 { "set" } else { "," };
            match value.map(rounded) {
                Some([x, y, z]) => write!(f, "{lead} {key} = [{x}, {y}, {z}]")?,
                None => write!(f, " and leave out `{key}`")?,
            }
        }
        Ok(())
    }
}

/// A sentence that says to make `change` in the manifest's entry for `piece`.
pub(super) fn edit(piece: &Piece, change: &str) -> String {
    match &piece.file {
        Some(file) => format!("in kit.toml, for the {} \"{file}\", {change}", piece.role),
        None if !piece.role.takes_models() => {
            "in the map, level the floor there, or move the stairs".into()
        }
        None => format!("in kit.toml, name a {} to take the place of this fallback", piece.role),
    }
}

/// Advice for a piece that should span its cell: the fit that would make it, or else another model.
pub(super) fn refit(piece: &Piece, kit: &Kit) -> String {
    let change = fit_to_cell(piece, kit);
    edit(piece, change.as_deref().unwrap_or("name a model that is closed"))
}

/// Advice for a piece that is out of place by a known distance.
pub(super) fn shift(piece: &Piece, by: Vec3) -> String {
    edit(piece, &Correction::Move { offset: piece.fit.offset + by }.to_string())
}

/// Advice for a wall whose drawn side is turned to the rock.
pub(super) fn turn_round(piece: &Piece) -> String {
    edit(piece, &Correction::turning(piece).to_string())
}

/// Other corrections to try, for a piece that already spans its cell or does not need to.
pub(crate) fn last_resorts(piece: &Piece, kit: &Kit) -> Vec<Correction> {
    /// Enough to stop z-fighting, in cells.
    const NUDGE: f32 = 0.002;
    let nudged = Correction::Move { offset: piece.fit.offset + NUDGE * kit.cell_size() };
    let shrunk = |by: Vec3| Correction::Shrink { scale: piece.fit.scale * by };
    match piece.role {
        Role::Wall => vec![Correction::turning(piece), shrunk(Vec3::ONE.with_z(0.5))],
        Role::Torch | Role::Key | Role::Prop => {
            vec![nudged, shrunk(Vec3::splat(0.8)), shrunk(Vec3::splat(0.6))]
        }
        _ => vec![nudged],
    }
}

/// [`spanning`], in words.
pub(super) fn fit_to_cell(piece: &Piece, kit: &Kit) -> Option<String> {
    spanning(piece, kit).map(|correction| correction.to_string())
}

/// The scale and offset that would make a piece of the shell span its cell, if it does not.
pub(crate) fn spanning(piece: &Piece, kit: &Kit) -> Option<Correction> {
    let is_own_shape = matches!(piece.role, Role::Corner | Role::Stairs | Role::Rail);
    if !piece.role.is_shell() || is_own_shape {
        return None;
    }
    let (cell, bounds) = (kit.cell_size() * f32::from(piece.width), piece.bounds);
    let slack = SLACK * cell;
    let (mut scale, mut shift) = (Vec3::ONE, Vec3::ZERO);
    let upright = piece.role.is_slab() || piece.role == Role::Gate;
    let is_thin = matches!(piece.role, Role::Partition | Role::Window) || piece.width > 1;
    let slab = upright && (is_thin || kit.walls() != Walls::Blocks);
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
    let offset = (piece.fit.offset + shift) * scale;
    if scale != Vec3::ONE {
        return Some(Correction::Stretch { scale: piece.fit.scale * scale, offset });
    }
    (shift.abs().max_element() > slack).then_some(Correction::Move { offset })
}

/// `value`, rounded as it is written in a manifest.
pub(crate) fn rounded(value: Vec3) -> [f64; 3] {
    value.to_array().map(|axis| (f64::from(axis) * 1e4).round() / 1e4 + 0.0)
}

//! Finds out whether a kit's models lie on their sides, as they do when exported with Z up.

use glam::Vec3;

use super::Candidate;
use crate::kit::Manifest;
use crate::kit::manifest::Up;
use crate::kit::names::{CEILING, FLOOR, POST, WALL};

/// A plate's thickness is under this fraction of its width, and so is a pole's of its length.
const THIN: f32 = 0.35;
/// A kit is stood up if this many times as many models lie as stand. If it is the other way round,
/// the few that lie are meant to.
const CLEAR_MAJORITY: usize = 3;

/// The axis that is up in a kit's models, if that is not Y; and a warning, if many of them lie.
pub(super) fn survey(all: &[Candidate], stated: &Manifest) -> (Option<Up>, Option<String>) {
    let mut votes = Vec::from_iter(all.iter().filter_map(|it| Some((it, lies_by_shape(it)?))));
    // With no names, a floor on edge looks like a wall. Origins may be anywhere, so they count only
    // if most agree.
    if !all.iter().any(|model| model.words.any(WALL) || model.words.any(FLOOR)) {
        let lying = Vec::from_iter(all.iter().filter(|model| rises_along_z(model)));
        if lying.len() > 2 && lying.len() * 2 > all.len() {
            votes.extend(lying.into_iter().map(|model| (model, true)));
        }
    }
    let lying = Vec::from_iter(votes.iter().filter(|vote| vote.1).map(|vote| vote.0));
    let standing = votes.len() - lying.len();
    if stated.up.is_some() || lying.is_empty() || lying.len() * CLEAR_MAJORITY < standing {
        return (None, None);
    }
    // One model may lie by design, but no floor stands on edge.
    let is_alone = lying.len() < 2 && !lying[0].words.any("floor");
    if is_alone || lying.len() < standing * CLEAR_MAJORITY || stated.states_a_fit() {
        let warning = format!(
            "some of its models lie on their sides, such as {}; export them with Y up, give each \
             a `rotation`, or turn them all with `up = \"z\"` in a kit.toml",
            lying[0].model.id
        );
        let is_stated =
            |model: &&Candidate| stated.models().any(|(file, node)| model.model.id.is(file, node));
        return (None, Some(warning).filter(|_| !lying.iter().all(is_stated)));
    }
    // A wall rises from its origin. A floor may hang from it.
    let tall = lying.iter().filter(|model| !model.words.any(FLOOR) && !model.words.any(CEILING));
    let rise: f32 = tall.map(|model| from_origin(model).z.clamp(-0.5, 0.5) + 0.25).sum();
    let warning = "its models lie on their sides, as if exported with Z up, so they are stood up; \
                   `up = \"y\"` in a kit.toml leaves them";
    (Some(if rise < 0.0 { Up::MinusZ } else { Up::Z }), Some(warning.into()))
}

/// Whether a floor, a wall, a door or a post lies along Z. `None` if its shape does not tell.
fn lies_by_shape(Candidate { words, shape, .. }: &Candidate) -> Option<bool> {
    let Vec3 { x, y, z } = shape.size();
    let (is_level, is_on_edge) = (y < x.min(z) * THIN, z < x.min(y) * THIN);
    let is_ground = words.any(FLOOR) || words.any(CEILING);
    let is_side = words.any(WALL) || words.any("door doorway");
    let (lies, stands) = match (is_ground, is_side) {
        _ if words.any("top cap trim trap hatch broken fallen ruined") => return None,
        (true, false) if words.tags().is_empty() => (is_on_edge, is_level),
        (false, true) if words.tags().is_empty() => (is_level, is_on_edge),
        (false, false) if words.any(POST) => (x.max(y) < z * THIN, x.max(z) < y * THIN),
        _ => return None,
    };
    (lies != stands).then_some(lies)
}

/// Whether a model rises from its origin along Z, and not along Y.
fn rises_along_z(model: &Candidate) -> bool {
    const AT_FOOT: f32 = 0.02;
    let middle = from_origin(model);
    let [along_y, along_z] = [middle.y, middle.z].map(|middle| (middle - 0.5).abs() < AT_FOOT);
    along_z && !along_y
}

/// Where a model's middle is from its origin, as fractions of its size.
fn from_origin(Candidate { model, shape, .. }: &Candidate) -> Vec3 {
    let origin = model.id.node.as_ref().map_or(Vec3::ZERO, |_| model.nodes()[0].pivot);
    (shape.bounds.center() - origin) / shape.size().max(Vec3::splat(f32::EPSILON))
}

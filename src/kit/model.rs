//! Models: a whole glTF file, or one named node of it with all that hangs below.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::folder::beside;
use super::shape::Shape;
use super::{Mesh, Motion};

/// Names a model that a piece can be made from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct ModelId {
    /// Its file, relative to the kit's root.
    pub file: String,
    /// Its node, if it is not the whole file.
    pub node: Option<String>,
}

impl ModelId {
    /// The node's name, or the file's without its folder and extensions.
    pub fn name(&self) -> &str {
        self.node.as_deref().unwrap_or_else(|| {
            let mut name = self.file.rsplit('/').next().unwrap_or_default();
            while let Some((stem, end)) = name.rsplit_once('.')
                && ["glb", "gltf"].iter().any(|known| end.eq_ignore_ascii_case(known))
            {
                name = stem;
            }
            name
        })
    }

    /// Whether a manifest means this model, however it spells the path.
    pub(super) fn is(&self, file: &str, node: Option<&str>) -> bool {
        self.node.as_deref() == node && is_same_file(&self.file, file)
    }
}

pub(super) fn is_same_file(a: &str, b: &str) -> bool {
    a == b || beside("", a).eq_ignore_ascii_case(&beside("", b))
}

impl fmt::Display for ModelId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.node {
            Some(node) => write!(f, "{}, node {node}", self.file),
            None => f.write_str(&self.file),
        }
    }
}

/// What was read from one file.
pub(super) struct Contents {
    /// Each before its descendants.
    pub nodes: Vec<Node>,
    /// What had to be left out, and why.
    pub notes: Vec<String>,
}

/// One node of a file, in the file's space.
pub(super) struct Node {
    pub name: String,
    pub pivot: Vec3,
    pub meshes: Vec<Mesh>,
    /// How the file's animations move it. Its descendants go with it.
    pub movement: Option<Movement>,
    /// How many of the nodes that follow it hang below it.
    pub descendants: usize,
}

/// The two ends of an animation, as moves in the file's space from where a node is modelled.
#[derive(Clone, Copy, Debug)]
pub(super) struct Movement {
    pub closed: Affine3A,
    pub open: Affine3A,
}

impl Movement {
    /// From closed to open, in the file's space, unless it turns about a level axis, as a lid does.
    pub fn motion(self) -> Option<Motion> {
        /// In radians.
        const NO_TURN: f32 = 0.02;
        let opening = self.open * self.closed.inverse();
        let (up, x) = (opening.transform_vector3(Vec3::Y), opening.transform_vector3(Vec3::X));
        if up.angle_between(Vec3::Y) > NO_TURN {
            return None;
        }
        let (angle, travel) = (f32::atan2(-x.z, x.x), Vec3::from(opening.translation));
        if angle.abs() < NO_TURN {
            return Some(Motion::Slide { travel });
        }
        // The hinge is the point that stays put: travel = (1 - turn) * hinge, as complex numbers.
        let shortfall = Vec2::X - Vec2::from_angle(angle);
        let hinge =
            (shortfall * Vec2::new(1.0, -1.0)).rotate(travel.zx()) / shortfall.length_squared();
        Some(Motion::Swing { hinge: Vec3::new(hinge.y, 0.0, hinge.x), angle })
    }
}

#[derive(Clone)]
pub(super) struct Model {
    pub id: ModelId,
    file: Arc<Contents>,
    range: Range<usize>,
}

impl Model {
    pub fn whole(file: &str, contents: Contents) -> Self {
        let id = ModelId { file: file.into(), node: None };
        Self { id, range: 0..contents.nodes.len(), file: contents.into() }
    }

    pub fn nodes(&self) -> &[Node] {
        &self.file.nodes[self.range.clone()]
    }

    pub fn meshes(&self) -> impl Iterator<Item = &Mesh> {
        self.nodes().iter().flat_map(|node| &node.meshes)
    }

    pub fn shape(&self) -> Shape {
        Shape::of(self.meshes())
    }

    /// The rest of its file.
    pub fn other_nodes(&self) -> impl Iterator<Item = &Node> {
        self.file.nodes[..self.range.start].iter().chain(&self.file.nodes[self.range.end..])
    }

    /// What had to be left out of its file, and why.
    pub fn notes(&self) -> &[String] {
        &self.file.notes
    }

    /// The outermost of its nodes that an animation moves and that have triangles.
    pub fn moving_parts(&self) -> Vec<(Self, Movement)> {
        let (mut parts, mut place) = (Vec::new(), self.range.start);
        while place < self.range.end {
            let node = &self.file.nodes[place];
            if let Some(movement) = node.movement {
                parts.push((self.at(place), movement));
                place += node.descendants;
            }
            place += 1;
        }
        parts.retain(|(part, _)| part.meshes().next().is_some());
        parts
    }

    /// Whether `node` is one of its own.
    pub fn holds(&self, node: &Node) -> bool {
        self.nodes().as_ptr_range().contains(&std::ptr::from_ref(node))
    }

    /// The node of this name that has triangles: within this model, or else elsewhere in its file.
    pub fn node(&self, name: &str) -> Result<Self, String> {
        let places = self.range.clone().chain(0..self.file.nodes.len());
        let named = places.filter(|&place| self.file.nodes[place].name == name);
        named.map(|place| self.at(place)).find(|node| node.meshes().next().is_some()).ok_or_else(
            || {
                let solid = self.file.nodes.iter().filter(|node| !node.meshes.is_empty());
                let names: Vec<_> = solid.map(|node| node.name.as_str()).take(20).collect();
                format!(
                    "it has no `node` called \"{name}\" with triangles; it has: {}",
                    names.join(", ")
                )
            },
        )
    }

    /// The models one level down that have triangles. None if its own top node has any.
    pub fn children(&self) -> Vec<Self> {
        let mut place = self.range.start;
        if self.id.node.is_some() {
            if !self.file.nodes[place].meshes.is_empty() {
                return Vec::new();
            }
            place += 1;
        }
        let mut children = Vec::new();
        while place < self.range.end {
            children.push(self.at(place));
            place += 1 + self.file.nodes[place].descendants;
        }
        children.retain(|child| child.meshes().next().is_some());
        children
    }

    fn at(&self, place: usize) -> Self {
        let node = &self.file.nodes[place];
        Self {
            id: ModelId { file: self.id.file.clone(), node: Some(node.name.clone()) },
            file: self.file.clone(),
            range: place..place + 1 + node.descendants,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_movement_gives_back_the_motion_that_made_it() {
        let swing = |angle| Motion::Swing { hinge: Vec3::new(0.7, 0.0, -0.2), angle };
        for made in [swing(1.5), swing(-2.0), Motion::Slide { travel: Vec3::new(1.0, 2.0, 0.0) }] {
            let ajar = Movement { closed: made.at(-0.25), open: made.at(0.75) };
            let found = ajar.motion().unwrap();
            assert!(found.at(0.5).abs_diff_eq(made.at(0.5), 1e-5), "{found:?} is not {made:?}");
        }
        let lid = Movement { closed: Affine3A::IDENTITY, open: Affine3A::from_rotation_x(1.0) };
        assert_eq!(lid.motion(), None);
    }
}

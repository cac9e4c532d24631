//! A model is a whole file, or one named node of it with all that node's descendants.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::folder::beside;
use super::read::Format;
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

/// A model in a kit's folder from which no piece was made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeftOut {
    /// Which model it is.
    pub model: ModelId,
    /// Why, as a clause: "it is 0.5 cells long".
    pub reason: String,
}

impl LeftOut {
    /// The sentence which says that the kit lost this model, its only one for `role`.
    pub(crate) fn as_lost(&self, role: super::Role) -> String {
        format!("the kit's own {role}, {}, is not used: {}", self.model, self.reason)
    }
}

impl ModelId {
    pub(super) fn new(file: &str, node: Option<&str>) -> Self {
        Self { file: file.into(), node: node.map(Into::into) }
    }

    /// The node's name, or the file's without its folder and extensions.
    pub fn name(&self) -> &str {
        self.node.as_deref().unwrap_or_else(|| {
            let mut name = self.file.rsplit('/').next().unwrap_or_default();
            while let Some((stem, _)) = name.rsplit_once('.')
                && Format::of(name).is_some()
            {
                name = stem;
            }
            name
        })
    }

    /// Whether a manifest's `file` and `node` name this model, however the path is spelt.
    pub(super) fn is(&self, file: &str, node: Option<&str>) -> bool {
        self.node.as_deref() == node && is_same_file(&self.file, file)
    }
}

pub(super) fn is_same_file(a: &str, b: &str) -> bool {
    // Most files differ in their names, which is much quicker to see.
    let [name_a, name_b] =
        [a, b].map(|path| path.rsplit(['/', '\\']).find(|step| !step.is_empty()));
    let same_name = name_a.zip(name_b).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b));
    a == b || (same_name && beside("", a).eq_ignore_ascii_case(&beside("", b)))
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
    /// In depth-first order.
    pub nodes: Vec<Node>,
    /// Warnings about the parts of the file that were skipped.
    pub notes: Vec<String>,
}

/// One node of a file, in the file's space.
pub(super) struct Node {
    pub name: String,
    pub pivot: Vec3,
    pub meshes: Vec<Mesh>,
    /// How the file's animations move it. Its descendants go with it.
    pub movement: Option<Movement>,
    /// How many of the nodes that follow it are its descendants.
    pub descendants: usize,
}

/// The two ends of an animation, as transforms in the file's space from the node's rest pose.
#[derive(Clone, Copy, Debug)]
pub(super) struct Movement {
    pub closed: Affine3A,
    pub open: Affine3A,
}

impl Movement {
    /// The motion from closed to open, in the file's space. `None` if it tilts, as a lid does.
    pub fn motion(self) -> Option<Motion> {
        /// A smaller angle, in radians, counts as no rotation.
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

    /// The whole of its file, turned about the origin.
    pub fn turned(&self, turn: Affine3A) -> Self {
        let about = |pose: Affine3A| turn * pose * turn.inverse();
        let nodes = self.file.nodes.iter().map(|node| Node {
            name: node.name.clone(),
            pivot: turn.transform_point3(node.pivot),
            meshes: Mesh::merged(node.meshes.clone(), turn),
            movement: node.movement.map(|Movement { closed, open }| Movement {
                closed: about(closed),
                open: about(open),
            }),
            descendants: node.descendants,
        });
        Self::whole(&self.id.file, Contents { nodes: nodes.collect(), notes: self.notes().into() })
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

    /// The nodes of its file that are not part of this model.
    pub fn other_nodes(&self) -> impl Iterator<Item = &Node> {
        self.file.nodes[..self.range.start].iter().chain(&self.file.nodes[self.range.end..])
    }

    /// Warnings about the parts of its file that were skipped.
    pub fn notes(&self) -> &[String] {
        &self.file.notes
    }

    /// The outermost of its nodes that an animation moves and that have triangles.
    pub fn moving_parts(&self) -> Vec<(Self, Movement)> {
        let (mut parts, mut index) = (Vec::new(), self.range.start);
        while index < self.range.end {
            let node = &self.file.nodes[index];
            if let Some(movement) = node.movement {
                parts.push((self.at(index), movement));
                index += node.descendants;
            }
            index += 1;
        }
        parts.retain(|(part, _)| part.meshes().next().is_some());
        parts
    }

    /// Whether `node` is part of this model.
    pub fn holds(&self, node: &Node) -> bool {
        self.nodes().as_ptr_range().contains(&std::ptr::from_ref(node))
    }

    /// The node of this name that has triangles: within this model, or else elsewhere in its file.
    pub fn node(&self, name: &str) -> Result<Self, String> {
        let indices = self.range.clone().chain(0..self.file.nodes.len());
        let named = indices.filter(|&index| self.file.nodes[index].name == name);
        let mut models = named.map(|index| self.at(index));
        models.find(|model| model.meshes().next().is_some()).ok_or_else(|| {
            let solid = self.file.nodes.iter().filter(|node| !node.meshes.is_empty());
            let names = Vec::from_iter(solid.map(|node| node.name.as_str()).take(20)).join(", ");
            format!("it has no `node` called \"{name}\" with triangles; it has: {names}")
        })
    }

    /// The child models that have triangles. Empty if its own top node has any.
    pub fn children(&self) -> Vec<Self> {
        let mut index = self.range.start;
        if self.id.node.is_some() {
            if !self.file.nodes[index].meshes.is_empty() {
                return Vec::new();
            }
            index += 1;
        }
        let mut children = Vec::new();
        while index < self.range.end {
            children.push(self.at(index));
            index += 1 + self.file.nodes[index].descendants;
        }
        children.retain(|child| child.meshes().next().is_some());
        children
    }

    fn at(&self, index: usize) -> Self {
        let node = &self.file.nodes[index];
        Self {
            id: ModelId { file: self.id.file.clone(), node: Some(node.name.clone()) },
            file: self.file.clone(),
            range: index..index + 1 + node.descendants,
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

//! What a manifest states about one piece.

use glam::Vec3;
use serde::Deserialize;

use super::{Entries, values};
use crate::kit::families::precedence;
use crate::kit::model::is_same_file;
use crate::kit::{CornerShape, Role, Tag};
use crate::layout::GateKind;

/// One piece of a manifest. `flame` is in the model's own space, so that it follows the fit.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::kit) struct Entry {
    pub file: Option<String>,
    pub node: Option<String>,
    #[serde(deserialize_with = "values::weight")]
    pub weight: Option<f32>,
    #[serde(deserialize_with = "values::vector")]
    pub offset: Option<Vec3>,
    #[serde(deserialize_with = "values::rotation")]
    pub rotation: Option<Vec3>,
    #[serde(deserialize_with = "values::scale")]
    pub scale: Option<Vec3>,
    /// What a wall or a floor is cut down to before it is measured, in its model's own units.
    #[serde(deserialize_with = "values::model_length")]
    pub length: Option<f32>,
    /// Whether a sheet within a thin wall, or a core within a block, closes every hole in it.
    pub backed: Option<bool>,
    pub family: Option<String>,
    pub tag: Option<Tag>,
    #[serde(deserialize_with = "values::vector")]
    pub flame: Option<Vec3>,
    pub kinds: Vec<GateKind>,
    pub leaf: Entries<LeafEntry>,
    #[serde(deserialize_with = "values::width")]
    pub width: Option<u8>,
    pub shape: Option<CornerShape>,
    pub part: Entries<PartEntry>,
}

/// Another model that belongs to a prop, such as its lid. `offset` is in the prop model's space.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::kit) struct PartEntry {
    pub file: String,
    pub node: Option<String>,
    #[serde(default, deserialize_with = "values::vector")]
    pub offset: Option<Vec3>,
}

/// A gate's moving part. `slide` and `hinge` are in the model's own space.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::kit) struct LeafEntry {
    pub file: Option<String>,
    pub node: Option<String>,
    #[serde(deserialize_with = "values::vector")]
    pub offset: Option<Vec3>,
    #[serde(deserialize_with = "values::rotation")]
    pub rotation: Option<Vec3>,
    #[serde(deserialize_with = "values::scale")]
    pub scale: Option<Vec3>,
    #[serde(deserialize_with = "values::vector")]
    pub slide: Option<Vec3>,
    #[serde(deserialize_with = "values::swing")]
    pub swing: Option<f32>,
    #[serde(deserialize_with = "values::vector")]
    pub hinge: Option<Vec3>,
}

impl Entry {
    pub fn leaves(&self) -> &[LeafEntry] {
        self.leaf.0.as_deref().unwrap_or_default()
    }

    pub fn parts(&self) -> &[PartEntry] {
        self.part.0.as_deref().unwrap_or_default()
    }

    /// Ranks it among the entries of its role. The greatest is the main one.
    pub fn precedence(&self) -> f32 {
        precedence(self.family.as_deref().unwrap_or_default(), self.weight.unwrap_or(1.0))
    }

    /// How many cell sides a gate spans.
    pub fn width(&self) -> u8 {
        self.width.unwrap_or(1)
    }

    pub fn is_wide(&self) -> bool {
        self.width() > 1
    }

    /// The file and the node of its model, then of each leaf that has a file, and of each part.
    pub fn models(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        let leaves = self.leaves().iter().map(|leaf| (&leaf.file, &leaf.node));
        let all = [(&self.file, &self.node)].into_iter().chain(leaves);
        let parts = self.parts().iter().map(|part| (part.file.as_str(), part.node.as_deref()));
        all.filter_map(|(file, node)| Some((file.as_deref()?, node.as_deref()))).chain(parts)
    }

    /// Whether both entries name the same model.
    pub fn has_model_of(&self, other: &Self) -> bool {
        let both = self.models().next().zip(other.models().next());
        both.is_some_and(|(ours, theirs)| ours.1 == theirs.1 && is_same_file(ours.0, theirs.0))
    }

    /// Whether both entries name the same models, for their leaves too.
    pub fn has_models_of(&self, other: &Self) -> bool {
        let is_in = |entry: &Self, (file, node): (&str, Option<&str>)| {
            entry.models().any(|own| own.1 == node && is_same_file(own.0, file))
        };
        self.models().all(|model| is_in(other, model))
            && other.models().all(|model| is_in(self, model))
    }

    /// Whether this addition refers to the same piece as `entry`.
    pub fn amends(&self, entry: &Self) -> bool {
        self.has_model_of(entry)
            && self.width() == entry.width()
            && (self.kinds.is_empty() || self.kinds == entry.kinds)
    }

    /// Overwrites each key that `stated` has.
    pub(super) fn amend(&mut self, stated: &Self) {
        let Self { weight, offset, rotation, scale, family, tag, flame, leaf, .. } = stated.clone();
        self.weight = weight.or(self.weight);
        self.offset = offset.or(self.offset);
        self.rotation = rotation.or(self.rotation);
        self.scale = scale.or(self.scale);
        self.family = family.or(self.family.take());
        self.tag = tag.or(self.tag);
        self.flame = flame.or(self.flame);
        self.length = stated.length.or(self.length);
        self.backed = stated.backed.or(self.backed);
        self.shape = stated.shape.or(self.shape);
        self.leaf.0 = leaf.0.or(self.leaf.0.take());
        self.part.0 = stated.part.0.clone().or(self.part.0.take());
    }

    /// The error message, if the entry is not valid for this role.
    pub(super) fn fault(&self, role: Role) -> Option<&'static str> {
        let any_leaf = |wrong: fn(&LeafEntry) -> bool| self.leaves().iter().any(wrong);
        let frameless = !self.leaves().is_empty() && !any_leaf(|leaf| leaf.file.is_none());
        let faults = [
            (
                !role.takes_models(),
                "Undercroft makes these itself; a kit can have `stairs` and a `rail`",
            ),
            (
                self.family.is_some()
                    && !matches!(role, Role::Floor | Role::Wall | Role::Partition),
                "only a floor, a wall or a partition has a `family`",
            ),
            (self.part.0.is_some() && role != Role::Prop, "only a prop has a `part`"),
            (
                self.length.is_some() && !matches!(role, Role::Wall | Role::Floor),
                "only a wall or a floor has a `length`",
            ),
            (self.backed.is_some() && role != Role::Wall, "only a wall can be `backed`"),
            (self.tag.is_some() && role != Role::Prop, "only a prop has a `tag`"),
            (!self.kinds.is_empty() && role != Role::Gate, "only a gate has `kinds`"),
            (self.width.is_some() && role != Role::Gate, "only a gate has a `width`"),
            (self.shape.is_some() && role != Role::Corner, "only a corner has a `shape`"),
            (self.leaf.0.is_some() && role != Role::Gate, "only a gate has a `leaf`"),
            (
                self.flame.is_some() && !matches!(role, Role::Torch | Role::Prop),
                "only a torch or a prop has a `flame`",
            ),
            (self.file.is_none() && !frameless, "add a `file`"),
            (
                any_leaf(|leaf| leaf.file.is_none() && leaf.node.is_none()),
                "give each leaf a `node` or a `file`",
            ),
            (
                any_leaf(|leaf| {
                    leaf.slide.is_some() && (leaf.swing.is_some() || leaf.hinge.is_some())
                }),
                "a leaf has either `slide`, or `swing` and `hinge`; remove one",
            ),
        ];
        faults.into_iter().find_map(|(wrong, fault)| wrong.then_some(fault))
    }
}

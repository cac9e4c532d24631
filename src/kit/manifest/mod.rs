//! `kit.toml`: what a kit's maker states. Everything that it leaves out is fitted.

mod values;

use std::ops::RangeInclusive;

use glam::Vec3;
use serde::Deserialize;
use strum::VariantArray;

use super::{Lighting, Role, Tag};
use crate::layout::GateKind;
use values::Color;

pub(super) const FILE_NAME: &str = "kit.toml";
pub(super) const VERSION: i64 = 1;
/// Cell sizes and wall heights, in metres.
pub(super) const LENGTHS: RangeInclusive<f32> = 0.01..=1000.0;
const MAX_BYTES: usize = 1 << 20;

/// What is wrong with a manifest, and where.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .0.trim_end())]
pub struct ManifestError(pub(super) String);

/// A parsed `kit.toml`. The default one states nothing.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Manifest {
    #[serde(rename = "version")]
    _version: i64,
    pub(super) name: Option<String>,
    pub(super) root: Option<String>,
    #[serde(deserialize_with = "values::length")]
    pub(super) cell_size: Option<f32>,
    #[serde(deserialize_with = "values::length")]
    pub(super) wall_height: Option<f32>,
    pub(super) walls: Option<WallKind>,
    pub(super) light: Light,
    floor: Entries<Entry>,
    wall: Entries<Entry>,
    post: Entries<Entry>,
    gate: Entries<Entry>,
    ceiling: Entries<Entry>,
    torch: Entries<Entry>,
    key: Entries<Entry>,
    prop: Entries<Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum WallKind {
    Slabs,
    Blocks,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Light {
    torch: Option<Color>,
    ambient: Option<Color>,
    boss: Option<Color>,
    sealed: Option<Color>,
}

/// One piece. `flame` is in the model's own space, so that it follows the fit.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Entry {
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
    pub family: Option<String>,
    pub tag: Option<Tag>,
    #[serde(deserialize_with = "values::vector")]
    pub flame: Option<Vec3>,
    pub kinds: Vec<GateKind>,
    pub leaf: Entries<LeafEntry>,
}

/// A gate's moving part. `slide` and `hinge` are in the model's own space.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct LeafEntry {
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

/// One table or a list of them. `None` if the key is left out, which differs from an empty list.
#[derive(Clone, Debug, Default)]
pub(super) struct Entries<T>(pub Option<Vec<T>>);

impl Manifest {
    /// Reads the bytes of a `kit.toml`.
    pub fn parse(bytes: &[u8]) -> Result<Self, ManifestError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<i64>,
        }
        if bytes.len() > MAX_BYTES {
            return Err(ManifestError("a manifest may be at most 1 MB".into()));
        }
        let text = crate::files::decode(bytes);
        let wrong = |error: toml::de::Error| ManifestError(error.to_string());
        // The version comes first: a later one may have keys that would be called misspelt.
        let Versioned { version } = toml::from_str(&text).map_err(wrong)?;
        if let Some(version) = version.filter(|&version| version != VERSION) {
            return Err(ManifestError(format!(
                "`version` is {version}, and this Undercroft reads version {VERSION}"
            )));
        }
        let manifest: Self = toml::from_str(&text).map_err(wrong)?;
        for &role in Role::VARIANTS {
            for (index, entry) in manifest.entries(role).unwrap_or_default().iter().enumerate() {
                if let Some(fault) = entry.fault(role) {
                    return Err(ManifestError(format!("[[{role}]] number {}: {fault}", index + 1)));
                }
            }
        }
        Ok(manifest)
    }

    /// The pieces of a role, unless they are left to be chosen.
    pub(super) fn entries(&self, role: Role) -> Option<&[Entry]> {
        let Self { floor, wall, post, gate, ceiling, torch, key, prop, .. } = self;
        [floor, wall, post, gate, ceiling, torch, key, prop][role as usize].0.as_deref()
    }

    /// Gives a role its pieces, unless it has them.
    pub(super) fn fill(&mut self, role: Role, choose: impl FnOnce() -> Vec<Entry>) {
        let Self { floor, wall, post, gate, ceiling, torch, key, prop, .. } = self;
        [floor, wall, post, gate, ceiling, torch, key, prop][role as usize]
            .0
            .get_or_insert_with(choose);
    }
}

impl Entry {
    pub fn leaves(&self) -> &[LeafEntry] {
        self.leaf.0.as_deref().unwrap_or_default()
    }

    /// What makes no sense in this role.
    fn fault(&self, role: Role) -> Option<&'static str> {
        let any_leaf = |wrong: fn(&LeafEntry) -> bool| self.leaves().iter().any(wrong);
        let frameless = !self.leaves().is_empty() && !any_leaf(|leaf| leaf.file.is_none());
        let faults = [
            (self.family.is_some() && role != Role::Floor, "only a floor has a `family`"),
            (self.tag.is_some() && role != Role::Prop, "only a prop has a `tag`"),
            (!self.kinds.is_empty() && role != Role::Gate, "only a gate has `kinds`"),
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

impl Light {
    pub fn lighting(self) -> Lighting {
        let usual = Lighting::default();
        let or = |stated: Option<Color>, usual| stated.map_or(usual, |color| color.0);
        Lighting {
            torch: or(self.torch, usual.torch),
            ambient: or(self.ambient, usual.ambient),
            boss: or(self.boss, usual.boss),
            sealed: or(self.sealed, usual.sealed),
        }
    }
}

//! Parses `kit.toml`, the manifest. Whatever it does not state is chosen or measured.

mod amend;
mod entry;
mod values;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use glam::{Affine3A, Vec3};
use serde::Deserialize;
use strum::VariantArray;

use super::limits::MAX_MANIFEST_BYTES;
use super::{Fit, Lighting, Role};
use crate::files;
use crate::terms::{Arrangement, Decor, PurposeRule, TagRule};
use amend::Exclusion;
pub(super) use entry::{Entry, LeafEntry, PartEntry};
use values::Color;

pub(super) const FILE_NAME: &str = "kit.toml";
/// The version that is written. Every version from 1 up to this one is read in the same way.
pub(super) const VERSION: i64 = 3;
/// The allowed range of cell sizes and wall heights, in metres.
pub(super) const LENGTHS: RangeInclusive<f32> = 0.01..=1000.0;

/// What is wrong with a manifest, and where.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .0.trim_end())]
pub struct ManifestError(pub(super) String);

/// A parsed `kit.toml`. The default one states nothing.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Manifest {
    /// Only here so that the key is accepted. [`parse`](Self::parse) checks its value.
    #[serde(rename = "version")]
    _version: Option<i64>,
    pub(super) name: Option<String>,
    pub(super) root: Option<String>,
    #[serde(deserialize_with = "values::length")]
    pub(super) cell_size: Option<f32>,
    #[serde(deserialize_with = "values::length")]
    pub(super) wall_height: Option<f32>,
    pub(super) walls: Option<WallKind>,
    pub(super) up: Option<Up>,
    /// Whether unlit materials stay unlit.
    pub(super) unlit: bool,
    pub(super) light: Light,
    leave_out: Vec<Exclusion>,
    add: BTreeMap<Role, Entries<Entry>>,
    floor: Entries<Entry>,
    wall: Entries<Entry>,
    post: Entries<Entry>,
    gate: Entries<Entry>,
    ceiling: Entries<Entry>,
    torch: Entries<Entry>,
    key: Entries<Entry>,
    prop: Entries<Entry>,
    partition: Entries<Entry>,
    window: Entries<Entry>,
    corner: Entries<Entry>,
    stairs: Entries<Entry>,
    rail: Entries<Entry>,
    purpose: Entries<PurposeRule>,
    arrangement: Entries<Arrangement>,
    tag: Entries<TagRule>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum WallKind {
    Slabs,
    Blocks,
}

/// The axis that is up in a kit's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(super) enum Up {
    #[default]
    Y,
    Z,
    #[serde(rename = "-z")]
    #[strum(serialize = "-z")]
    MinusZ,
}

impl Up {
    /// The turn that brings this axis to Y.
    pub fn to_y(self) -> Affine3A {
        let degrees = match self {
            Self::Y => 0.0,
            Self::Z => -90.0,
            Self::MinusZ => 90.0,
        };
        Fit::turn(Vec3::X * degrees)
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Light {
    torch: Option<Color>,
    ambient: Option<Color>,
    boss: Option<Color>,
    sealed: Option<Color>,
}

/// One table or a list of them. `None` if the key is left out, which differs from an empty list.
#[derive(Clone, Debug)]
pub(super) struct Entries<T>(pub Option<Vec<T>>);

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl Manifest {
    /// Reads the bytes of a `kit.toml`.
    pub fn parse(bytes: &[u8]) -> Result<Self, ManifestError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<i64>,
        }
        files::check_size(bytes.len() as u64, MAX_MANIFEST_BYTES)
            .map_err(|error| ManifestError(error.to_string()))?;
        let text = files::decode(bytes);
        let wrong = |error: toml::de::Error| {
            let lookalike = files::explain_lookalike(&text, error.span());
            ManifestError(lookalike.unwrap_or_else(|| error.to_string()))
        };
        // Check the version first: a newer file may have keys that would be reported as misspelt.
        let Versioned { version } = toml::from_str(&text).map_err(wrong)?;
        let version = version.unwrap_or(VERSION);
        if !(1..=VERSION).contains(&version) {
            return Err(ManifestError(format!(
                "`version` is {version}, and this Undercroft reads versions 1 to {VERSION}"
            )));
        }
        let mut manifest: Self = toml::from_str(&text).map_err(wrong)?;
        for &role in Role::VARIANTS {
            let stated = manifest.list(role).0.clone();
            check(role, "", stated.as_deref().unwrap_or_default())?;
            check(role, "add.", manifest.additions(role))?;
            if let Some(entries) = stated {
                manifest.set(role, entries);
            }
        }
        manifest.decor().check().map_err(ManifestError)?;
        Ok(manifest)
    }

    pub(super) fn decor(&self) -> Decor {
        Decor {
            purposes: self.purpose.0.clone().unwrap_or_default(),
            arrangements: self.arrangement.0.clone().unwrap_or_default(),
            tags: self.tag.0.clone().unwrap_or_default(),
        }
    }

    /// The entries of a role, with its additions. `None` if they are left to be chosen.
    pub(super) fn entries(&self, role: Role) -> Option<&[Entry]> {
        self.list(role).0.as_deref()
    }

    /// Whether it leaves any role to be chosen from the folder. Partitions are never chosen.
    pub(super) fn is_open(&self) -> bool {
        Role::VARIANTS.iter().any(|&role| role != Role::Partition && self.entries(role).is_none())
    }

    /// Sets a role's entries to the result of `choose`, unless it already has them.
    pub(super) fn fill(&mut self, role: Role, choose: impl FnOnce() -> Vec<Entry>) {
        if self.entries(role).is_none() {
            self.set(role, choose());
        }
    }

    /// Sets a role's entries, and applies its additions.
    pub(super) fn set(&mut self, role: Role, entries: Vec<Entry>) {
        let entries = self.with_additions(role, entries);
        let list = match role {
            Role::Floor => &mut self.floor,
            Role::Wall => &mut self.wall,
            Role::Post => &mut self.post,
            Role::Gate => &mut self.gate,
            Role::Ceiling => &mut self.ceiling,
            Role::Torch => &mut self.torch,
            Role::Key => &mut self.key,
            Role::Prop => &mut self.prop,
            Role::Partition => &mut self.partition,
            Role::Window => &mut self.window,
            Role::Corner => &mut self.corner,
            Role::Stairs => &mut self.stairs,
            Role::Rail => &mut self.rail,
            Role::Steps | Role::Riser | Role::Portal | Role::Water => return,
        };
        list.0 = Some(entries);
    }

    fn list(&self, role: Role) -> &Entries<Entry> {
        static NONE: Entries<Entry> = Entries(Some(Vec::new()));
        match role {
            Role::Floor => &self.floor,
            Role::Wall => &self.wall,
            Role::Post => &self.post,
            Role::Gate => &self.gate,
            Role::Ceiling => &self.ceiling,
            Role::Torch => &self.torch,
            Role::Key => &self.key,
            Role::Prop => &self.prop,
            Role::Partition => &self.partition,
            Role::Window => &self.window,
            Role::Corner => &self.corner,
            Role::Stairs => &self.stairs,
            Role::Rail => &self.rail,
            Role::Steps | Role::Riser | Role::Portal | Role::Water => &NONE,
        }
    }

    /// The file and the node of every model that it names for a piece, a leaf or a part.
    pub(super) fn models(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        self.all_entries().flat_map(Entry::models)
    }

    /// Whether it turns, scales or moves any piece. That would go wrong if the kit were turned or
    /// scaled as a whole.
    pub(super) fn states_a_fit(&self) -> bool {
        self.all_entries().any(|entry| entry.rotation.or(entry.scale).or(entry.offset).is_some())
    }

    fn all_entries(&self) -> impl Iterator<Item = &Entry> {
        let named = |&role: &Role| self.entries(role).unwrap_or(self.additions(role));
        Role::VARIANTS.iter().flat_map(named)
    }
}

fn check(role: Role, prefix: &str, entries: &[Entry]) -> Result<(), ManifestError> {
    for (number, entry) in (1..).zip(entries) {
        if let Some(fault) = entry.fault(role) {
            return Err(ManifestError(format!("[[{prefix}{role}]] number {number}: {fault}")));
        }
    }
    Ok(())
}

impl Light {
    pub fn lighting(self, is_modern: bool) -> Lighting {
        /// Lamps are a warm white, where flames are orange.
        const LAMP: Vec3 = Vec3::new(1.0, 0.8, 0.58);
        let flames = Lighting::default();
        let usual = if is_modern { Lighting { torch: LAMP, ..flames } } else { flames };
        let or = |stated: Option<Color>, usual| stated.map_or(usual, |color| color.0);
        Lighting {
            torch: or(self.torch, usual.torch),
            ambient: or(self.ambient, usual.ambient),
            boss: or(self.boss, usual.boss),
            sealed: or(self.sealed, usual.sealed),
        }
    }
}

//! What a node's name says, and how it is made unique.

use std::collections::BTreeSet;

/// The names that the nodes of one file have taken.
#[derive(Default)]
pub(super) struct UniqueNames(BTreeSet<String>);

impl UniqueNames {
    /// A manifest finds a node by its name, which a file may leave out or repeat.
    pub fn claim(&mut self, name: String, index: usize) -> String {
        let is_unique = !name.is_empty() && self.0.insert(name.clone());
        if is_unique { name } else { format!("{name}#{index}") }
    }
}

/// How coarse a mesh is. Of a file's meshes, only those with the finest detail are drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Detail {
    /// A level of detail (LOD). The finest is 0.
    Level(usize),
    Collision,
}

impl Detail {
    pub const FULL: Self = Self::Level(0);

    /// What a node's name says, by the conventions of Unreal, Godot and Unity. Editors number their
    /// copies: `wall-colonly.001`, `Collider (2)`.
    pub fn of(name: &str) -> Self {
        let name = name.to_lowercase();
        let unnumbered = name.trim_end_matches(|c: char| !c.is_alphabetic());
        let marked = |end: &&str| {
            let rest = unnumbered.strip_suffix(end).map(|it| it.trim_end_matches(['_', '-', ' ']));
            rest.is_some_and(|rest| !rest.ends_with("no") && !rest.ends_with("with"))
        };
        let is_collision = ["ucx_", "ubx_", "ucp_", "usp_"].iter().any(|it| name.starts_with(it))
            || ["colonly", "occonly", "-navmesh", "collision", "collider"].iter().any(marked);
        if is_collision { Self::Collision } else { Self::Level(split_lod(&name).1) }
    }

    /// The detail that is drawn, in a file whose meshes have `all` of these.
    pub fn drawn(all: impl Iterator<Item = Self>) -> Self {
        all.filter(|&detail| detail != Self::Collision).min().unwrap_or(Self::FULL)
    }
}

/// A name without its level of detail, and that level: `Wall_LOD2` gives "wall" and 2.
pub(in crate::kit) fn split_lod(name: &str) -> (String, usize) {
    let name = name.to_lowercase();
    let words = name.split(|c: char| !c.is_alphanumeric());
    let level = |word: &str| word.strip_prefix("lod")?.parse::<u8>().ok();
    let others = Vec::from_iter(words.clone().filter(|word| level(word).is_none()));
    (others.join(" "), words.filter_map(level).max().unwrap_or(0).into())
}

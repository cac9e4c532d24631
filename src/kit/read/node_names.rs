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

/// Whether a node's name marks it as a collision mesh or a lower LOD, by the conventions of Unreal,
/// Godot and Unity. Editors number their copies: `wall-colonly.001`, `Collider (2)`.
pub(super) fn is_unseen(name: &str) -> bool {
    let name = name.to_lowercase();
    let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).collect();
    let level = |word: &&str| word.strip_prefix("lod")?.parse::<u8>().ok();
    let unnumbered = name.trim_end_matches(|c: char| !c.is_alphabetic());
    let marked = |end: &&str| {
        let rest = unnumbered.strip_suffix(end).map(|rest| rest.trim_end_matches(['_', '-', ' ']));
        rest.is_some_and(|rest| !rest.ends_with("no") && !rest.ends_with("with"))
    };
    words.iter().filter_map(level).any(|level| level > 0)
        || ["ucx_", "ubx_", "ucp_", "usp_"].iter().any(|start| name.starts_with(start))
        || ["colonly", "occonly", "-navmesh", "collision", "collider"].iter().any(marked)
}

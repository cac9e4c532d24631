//! The manifest's `add` and `leave_out` keys, which adjust what is chosen without stating a role.

use serde::Deserialize;
use toml_edit::{InlineTable, Value};

use super::{Entry, Manifest};
use crate::kit::model::is_same_file;
use crate::kit::{ModelId, Role};

/// One item of `leave_out`.
#[derive(Clone, Debug, Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "expected a file such as \"barrel.glb\", or { file = \"props.glb\", node = \"Barrel\" }"
)]
pub(in crate::kit) enum Exclusion {
    /// A file with all its nodes, or the name of a model.
    Named(String),
    Model {
        file: String,
        node: Option<String>,
    },
}

impl Exclusion {
    pub fn covers(&self, model: &ModelId) -> bool {
        match self {
            Self::Named(name) => {
                is_same_file(name, &model.file) || name.eq_ignore_ascii_case(model.name())
            }
            Self::Model { file, node: None } => is_same_file(file, &model.file),
            Self::Model { file, node } => model.is(file, node.as_deref()),
        }
    }

    pub fn in_toml(&self) -> Value {
        match self {
            Self::Named(file) | Self::Model { file, node: None } => file.into(),
            Self::Model { file, node: Some(node) } => {
                InlineTable::from_iter([("file", file), ("node", node)]).into()
            }
        }
    }
}

impl ModelId {
    /// This model, as an item of `leave_out`.
    pub(in crate::kit) fn in_toml(&self) -> Value {
        Exclusion::Model { file: self.file.clone(), node: self.node.clone() }.in_toml()
    }
}

impl Manifest {
    /// The models that must not be chosen. One that an entry names is still used.
    pub(in crate::kit) fn excluded(&self) -> &[Exclusion] {
        &self.leave_out
    }

    pub(in crate::kit) fn excludes(&self, model: &ModelId) -> bool {
        self.leave_out.iter().any(|item| item.covers(model))
    }

    /// The `[[add.ROLE]]` entries of a role.
    pub(in crate::kit) fn additions(&self, role: Role) -> &[Entry] {
        self.add.get(&role).and_then(|added| added.0.as_deref()).unwrap_or_default()
    }

    /// Applies a role's additions to `entries`. Each updates the entry with the same model, or else
    /// is appended. An added gate takes its `kinds` away from the other gates that are as wide or wider.
    pub(super) fn with_additions(&self, role: Role, mut entries: Vec<Entry>) -> Vec<Entry> {
        let additions = self.additions(role);
        entries.retain_mut(|entry| {
            if entry.kinds.is_empty() || additions.iter().any(|added| added.amends(entry)) {
                return true;
            }
            let rivals =
                Vec::from_iter(additions.iter().filter(|gate| gate.width() <= entry.width()));
            entry.kinds.retain(|kind| !rivals.iter().any(|added| added.kinds.contains(kind)));
            !entry.kinds.is_empty()
        });
        for added in additions {
            match entries.iter_mut().find(|entry| added.amends(entry)) {
                Some(entry) => entry.amend(added),
                None => entries.push(added.clone()),
            }
        }
        entries
    }
}

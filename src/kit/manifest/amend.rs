//! `add` and `leave_out`: changes to what is chosen, which leave the rest of a role automatic.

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
pub(in crate::kit) enum Unwanted {
    /// A file with all that is in it, or the name of a model.
    Named(String),
    Model {
        file: String,
        node: Option<String>,
    },
}

impl Unwanted {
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
    /// As an item of `leave_out`.
    pub(in crate::kit) fn in_toml(&self) -> Value {
        Unwanted::Model { file: self.file.clone(), node: self.node.clone() }.in_toml()
    }
}

impl Manifest {
    /// What must not be chosen. A model that an entry names is used all the same.
    pub(in crate::kit) fn unwanted(&self) -> &[Unwanted] {
        &self.leave_out
    }

    /// The pieces that join whatever else a role gets.
    pub(in crate::kit) fn additions(&self, role: Role) -> &[Entry] {
        self.add.get(&role).and_then(|added| added.0.as_deref()).unwrap_or_default()
    }

    /// An addition amends the entry that has its model, or else follows the others. A gate that is
    /// added for some kinds takes those from the others of its width.
    pub(super) fn with_additions(&self, role: Role, mut entries: Vec<Entry>) -> Vec<Entry> {
        let additions = self.additions(role);
        entries.retain_mut(|entry| {
            if entry.kinds.is_empty() || additions.iter().any(|added| added.amends(entry)) {
                return true;
            }
            let rivals = Vec::from_iter(additions.iter().filter(|it| it.width() == entry.width()));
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

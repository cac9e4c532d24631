//! The `[[room]]` and `[[link]]` tables, just as a designer writes them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::terms::{GateKind, Names, RoomRole, in_any_case};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StatedRoom {
    pub name: String,
    #[serde(default, deserialize_with = "in_any_case", skip_serializing_if = "Option::is_none")]
    pub role: Option<RoomRole>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub purpose: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<Names>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kit: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<String>,
    #[serde(default, deserialize_with = "in_any_case", skip_serializing_if = "Option::is_none")]
    pub water: Option<Water>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mirror: Option<bool>,
    /// For each letter of the shape that is a prop, its tag.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub props: BTreeMap<String, String>,
    /// For each letter of the shape that is a marker, its name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub markers: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct StatedLink {
    pub from: String,
    pub to: String,
    #[serde(default, deserialize_with = "in_any_case", skip_serializing_if = "Option::is_none")]
    pub gate: Option<StatedGate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<u32>,
    #[serde(alias = "oneway", skip_serializing_if = "Option::is_none")]
    pub one_way: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum StatedGate {
    #[serde(alias = "open")]
    None,
    Door,
    Locked,
    Boss,
    Secret,
    Portcullis,
}

/// How much of a room is under water.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Water {
    None,
    Pool,
    #[serde(alias = "flood")]
    Flooded,
}

impl StatedRoom {
    /// Whether its shape has a `/` that stands for a slanted wall.
    pub fn has_slash(&self) -> bool {
        self.shape.as_ref().is_some_and(|shape| shape.contains('/'))
            && !self.props.contains_key("/")
            && !self.markers.contains_key("/")
    }

    pub fn keys(&self) -> &[String] {
        self.key.as_deref().unwrap_or_default()
    }
}

impl StatedGate {
    pub fn kind(self) -> Option<GateKind> {
        match self {
            Self::None => None,
            Self::Door => Some(GateKind::Door),
            Self::Locked => Some(GateKind::Locked),
            Self::Boss => Some(GateKind::Boss),
            Self::Secret => Some(GateKind::Secret),
            Self::Portcullis => Some(GateKind::Portcullis),
        }
    }
}

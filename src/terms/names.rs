//! A value in a file that is one name or a list of them.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "it must be a name in quotes, or a list of those")]
pub(crate) enum Names {
    One(String),
    Many(Vec<String>),
}

impl Deref for Names {
    type Target = [String];

    fn deref(&self) -> &[String] {
        match self {
            Self::One(name) => std::slice::from_ref(name),
            Self::Many(names) => names,
        }
    }
}

//! The errors of importing a map.

use std::io;

use serde::de::DeserializeOwned;

use crate::layout::{BuildError, JsonError, SizeError};

/// Why a map could not be read. The message names the file, the place in it, and what to change.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {fault}")]
pub struct ImportError {
    pub(super) file: String,
    pub(super) fault: Fault,
}

impl ImportError {
    /// If this is a Tiled map whose floor must be named, its tile layers: the choices for
    /// [`Options::floor_layer`](super::Options::floor_layer). Otherwise empty.
    pub fn layers(&self) -> &[String] {
        match &self.fault {
            Fault::WhichFloor { layers, .. } => layers,
            _ => &[],
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error(transparent)]
    Level(#[from] JsonError),
    #[error(transparent)]
    Build(#[from] BuildError),
    #[error("the map has no floor")]
    NoFloor,
    #[error("{question}")]
    WhichFloor { question: String, layers: Vec<String> },
    /// The file is invalid or ambiguous.
    #[error("{0}")]
    Malformed(String),
}

/// A [`Fault::Malformed`], from the arguments of `format!`.
macro_rules! malformed {
    ($($words:tt)*) => { Fault::Malformed(format!($($words)*)) };
}
pub(super) use malformed;

/// Parses JSON. An error names the field.
pub(super) fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text))
        .map_err(|error| malformed!("{error}"))
}

/// The first few `names`, quoted, and a count of the rest.
pub(super) fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const MAX_NAMED: usize = 24;
    let mut names = names.into_iter();
    let named: Vec<_> = names.by_ref().take(MAX_NAMED).map(|name| format!("{name:?}")).collect();
    match names.count() {
        0 => named.join(", "),
        others => format!("{} and {others} more", named.join(", ")),
    }
}

/// `argument`, quoted for a shell if it needs to be.
pub(super) fn shell_quoted(argument: &str) -> String {
    if !argument.is_empty() && argument.chars().all(char::is_alphanumeric) {
        return argument.to_owned();
    }
    format!("'{}'", argument.replace('\'', r"'\''"))
}

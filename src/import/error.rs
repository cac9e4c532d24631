//! Why a map could not be read.

use std::io;

use serde::de::DeserializeOwned;

use crate::layout::{JsonError, SizeError};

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
    Layout(#[from] JsonError),
    #[error("the map has no floor")]
    NoFloor,
    #[error(
        "line {line}, column {column}: {character:?} is not in the legend. Remove the line if it \
         is no part of the map, or say what each of {unknown:?} means, as in --legend \
         'floor={character}' or --legend 'rock={character}'"
    )]
    Character { line: usize, column: usize, character: char, unknown: String },
    #[error("{question}")]
    WhichFloor { question: String, layers: Vec<String> },
    /// The file breaks the rules of its format.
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

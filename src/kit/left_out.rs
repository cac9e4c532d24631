//! The models that a kit does not use.

use super::ModelId;

/// A model in a kit's folder from which no piece was made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LeftOut {
    /// Which model it is.
    pub model: ModelId,
    /// Why, as a clause: "it is 0.5 cells long".
    pub reason: String,
}

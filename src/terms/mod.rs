//! Basic types that recipes, layouts and kits share, and helpers for matching names. Each public
//! type is re-exported by the module that it belongs with.

mod arrangement;
mod cell;
mod decor;
pub(crate) mod lock_graph;
mod names;
mod play;
mod purpose;
mod purpose_rule;
mod tag;

use std::fmt::Display;

pub(crate) use arrangement::{Arrangement, Place};
pub use cell::{Cell, Facing, Region, Side};
pub(crate) use decor::{Decor, MAX_NESTING, PropShape, TagRule};
pub(crate) use names::Names;
pub use play::{GateKind, RoomRole};
pub use purpose::Purpose;
pub use purpose_rule::Light;
pub(crate) use purpose_rule::PurposeRule;
use serde::de::{Deserialize, DeserializeOwned, Deserializer, IntoDeserializer};
use strum::VariantArray;
pub use tag::Tag;

/// The Jaro similarity, from 0 to 1, at which a known name is suggested for an unknown one.
const MIN_SIMILARITY: f64 = 0.8;

/// Whether two names are equal, ignoring case, spaces, hyphens and underscores.
pub(crate) fn is_same_name(a: &str, b: &str) -> bool {
    // Most names differ in their first letter, which is quick to see.
    match (a.as_bytes().first(), b.as_bytes().first()) {
        (Some(a @ b'a'..=b'z'), Some(b @ b'a'..=b'z')) if a != b => false,
        _ => a == b || letters(a).eq(letters(b)),
    }
}

pub(crate) fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| !" -_".contains(*c)).flat_map(char::to_lowercase)
}

/// The index of `name` in `names`: an exact match, or else the only [`is_same_name`] match.
pub(crate) fn place_of_name<'a>(
    name: &str,
    names: impl Iterator<Item = &'a String> + Clone,
) -> Option<usize> {
    let mut alike = names.clone().enumerate().filter(|(_, own)| is_same_name(own, name));
    let only_one = || Some(alike.next().filter(|_| alike.next().is_none())?.0);
    names.clone().position(|own| own == name).or_else(only_one)
}

/// Deserializes an optional enum with lower-case variant names, ignoring the case of the input.
pub(crate) fn in_any_case<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    let word = Option::<String>::deserialize(deserializer)?;
    word.map(|word| T::deserialize(word.trim().to_lowercase().into_deserializer())).transpose()
}

fn variant_named<T: VariantArray + Into<&'static str> + Copy>(name: &str) -> Option<T> {
    T::VARIANTS.iter().copied().find(|&variant| is_same_name(variant.into(), name))
}

/// A "; did you mean" suffix with the closest `known` name, or nothing if none is close.
pub(crate) fn did_you_mean(unknown: &str, known: impl IntoIterator<Item: Display>) -> String {
    let similarity = |name: &str| strsim::jaro(&name.to_lowercase(), &unknown.to_lowercase());
    let names = known.into_iter().map(|name| name.to_string());
    let best = names.max_by(|a, b| similarity(a).total_cmp(&similarity(b)));
    let best = best.filter(|name| similarity(name) >= MIN_SIMILARITY);
    best.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}

pub(crate) fn list(names: impl IntoIterator<Item: Display>) -> String {
    Vec::from_iter(names.into_iter().map(|name| name.to_string())).join(", ")
}

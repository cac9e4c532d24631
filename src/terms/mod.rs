//! The words that recipes, layouts and kits share. Each is public under the module that it is most
//! at home in.

mod cell;
mod decor;
pub(crate) mod lock_graph;
mod play;
mod purpose;
mod tag;

use std::fmt::Display;

pub use cell::{Cell, Facing, Region, Side};
pub(crate) use decor::{Decor, PurposeRule, TagRule};
pub use play::{GateKind, RoomRole};
pub use purpose::Purpose;
use serde::de::{Deserialize, DeserializeOwned, Deserializer, IntoDeserializer};
use strum::VariantArray;
pub use tag::Tag;

/// How alike a known name must be to an unknown one, from 0 to 1, to be offered in its place.
const LOOKS_MISSPELT: f64 = 0.8;

/// Whether two names differ only in case, or in what stands between their words.
pub(crate) fn is_same_name(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b))
}

pub(crate) fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|it| !" -_".contains(*it)).flat_map(char::to_lowercase)
}

/// The place among `names` of `name` itself or, failing that, of the only one that is the same name.
pub(crate) fn place_of_name<'a>(
    name: &str,
    names: impl Iterator<Item = &'a String> + Clone,
) -> Option<usize> {
    let mut alike = names.clone().enumerate().filter(|(_, own)| is_same_name(own, name));
    let only_one = || Some(alike.next().filter(|_| alike.next().is_none())?.0);
    names.clone().position(|own| own == name).or_else(only_one)
}

/// Reads a word that may be left out, in any case, as an enum whose own names are in lower case.
pub(crate) fn in_any_case<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    let word = Option::<String>::deserialize(deserializer)?;
    word.map(|word| T::deserialize(word.trim().to_lowercase().into_deserializer())).transpose()
}

fn variant_named<T: VariantArray + Display + Copy>(name: &str) -> Option<T> {
    T::VARIANTS.iter().copied().find(|it| is_same_name(&it.to_string(), name))
}

/// The end of a sentence about an `unknown` name, which offers the likeliest of those `known`.
pub(crate) fn did_you_mean(unknown: &str, known: impl IntoIterator<Item: Display>) -> String {
    let likeness = |name: &str| strsim::jaro(&name.to_lowercase(), &unknown.to_lowercase());
    let names = known.into_iter().map(|name| name.to_string());
    let best = names.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let best = best.filter(|name| likeness(name) >= LOOKS_MISSPELT);
    best.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}

pub(crate) fn list(names: impl IntoIterator<Item: Display>) -> String {
    Vec::from_iter(names.into_iter().map(|name| name.to_string())).join(", ")
}

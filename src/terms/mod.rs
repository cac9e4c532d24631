//! The words that recipes, layouts and kits share. Each is public under the module that it is most
//! at home in.

mod cell;
mod decor;
mod play;
mod purpose;
mod tag;

use std::fmt::Display;

pub use cell::{Cell, Facing, Region, Side};
pub(crate) use decor::{Decor, PurposeRule, TagRule};
pub use play::{GateKind, RoomRole};
pub use purpose::Purpose;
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

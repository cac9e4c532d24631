//! Parses a manifest's values. Each is checked as it is read, so that an error has a line number.

use std::fmt;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use glam::Vec3;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Entries, LENGTHS};
use crate::color::from_srgb;
use crate::layout::MAX_GATE_WIDTH;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Color(pub Vec3);

impl TryFrom<String> for Color {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let digits = text.trim().trim_start_matches('#');
        let number = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6);
        let [_, r, g, b] = number.ok_or("expected a colour such as \"#ffb45a\"")?.to_be_bytes();
        Ok(Self(from_srgb([r, g, b])))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    // Not an untagged enum, which would hide which key is wrong, and on which line.
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct OneOrMany<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for OneOrMany<T> {
            type Value = Vec<T>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a table such as { file = \"model.glb\" }, or a list of them")
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Vec<T>, A::Error> {
                Ok(vec![T::deserialize(MapAccessDeserializer::new(map))?])
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Vec<T>, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(list))
            }
        }
        input.deserialize_any(OneOrMany(PhantomData)).map(|entries| Self(Some(entries)))
    }
}

type Field<'de, T, D> = Result<Option<T>, <D as Deserializer<'de>>::Error>;

fn number<'de, D: Deserializer<'de>>(input: D, range: RangeInclusive<f32>) -> Field<'de, f32, D> {
    let (min, max) = (range.start(), range.end());
    match f32::deserialize(input) {
        Ok(number) if range.contains(&number) => Ok(Some(number)),
        _ => Err(D::Error::custom(format!("expected a number from {min} to {max}"))),
    }
}

pub(super) fn length<'de, D: Deserializer<'de>>(input: D) -> Field<'de, f32, D> {
    number(input, LENGTHS)
}

/// A length in a model's own units, which may be anything from millimetres up.
pub(super) fn model_length<'de, D: Deserializer<'de>>(input: D) -> Field<'de, f32, D> {
    number(input, 0.001..=1e6)
}

pub(super) fn weight<'de, D: Deserializer<'de>>(input: D) -> Field<'de, f32, D> {
    number(input, 0.0..=1e6)
}

pub(super) fn width<'de, D: Deserializer<'de>>(input: D) -> Field<'de, u8, D> {
    let cells = u8::deserialize(input).ok().filter(|cells| (1..=MAX_GATE_WIDTH).contains(cells));
    let wrong =
        || D::Error::custom(format!("expected a number of cells from 1 to {MAX_GATE_WIDTH}"));
    cells.map(Some).ok_or_else(wrong)
}

pub(super) fn swing<'de, D: Deserializer<'de>>(input: D) -> Field<'de, f32, D> {
    number(input, -180.0..=180.0)
}

/// Parses three numbers, or one number that `spread` turns into three.
fn triple<'de, D: Deserializer<'de>>(
    input: D,
    spread: fn(f32) -> Option<Vec3>,
    expected: &str,
) -> Field<'de, Vec3, D> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Numbers {
        One(f32),
        Three([f32; 3]),
    }
    let triple = match Numbers::deserialize(input) {
        Ok(Numbers::One(number)) => spread(number),
        Ok(Numbers::Three(numbers)) => Some(numbers.into()),
        Err(_) => None,
    };
    let sane = triple.filter(|triple| triple.abs().cmple(Vec3::splat(1e6)).all());
    sane.map(Some)
        .ok_or_else(|| D::Error::custom(format!("expected {expected}, each within a million")))
}

pub(super) fn vector<'de, D: Deserializer<'de>>(input: D) -> Field<'de, Vec3, D> {
    triple(input, |_| None, "three numbers [x, y, z]")
}

pub(super) fn rotation<'de, D: Deserializer<'de>>(input: D) -> Field<'de, Vec3, D> {
    triple(input, |degrees| Some(Vec3::new(0.0, degrees, 0.0)), "degrees about Y, or [x, y, z]")
}

pub(super) fn scale<'de, D: Deserializer<'de>>(input: D) -> Field<'de, Vec3, D> {
    match triple(input, |factor| Some(Vec3::splat(factor)), "one factor, or [x, y, z]")? {
        Some(scale) if scale.abs().min_element() < 1e-6 => {
            Err(D::Error::custom("a scale of 0 would flatten the piece"))
        }
        scale => Ok(scale),
    }
}

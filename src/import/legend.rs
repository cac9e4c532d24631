//! What each character of a text map stands for.

use std::collections::BTreeMap;
use std::str::FromStr;

use strum::VariantNames;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(super) enum Meaning {
    #[strum(to_string = "rock", serialize = "wall")]
    Rock,
    Floor,
    /// Floor where it is walled in, and rock where it runs out to the edge of the map.
    Inside,
    Door,
    Locked,
    Secret,
    Column,
    Start,
    Boss,
}

/// What each character of a text map stands for.
///
/// By default `#` is rock, `.` floor, `+` a door, `<` or `@` the start, and `>` the boss room.
/// Parsing changes the characters that are named and keeps the others:
///
/// ```
/// let nethack: undercroft::import::Legend = "rock=-| ,floor=#".parse()?;
/// # Ok::<(), undercroft::import::LegendError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend(BTreeMap<char, Meaning>);

/// A legend that is not written as `MEANING=CHARACTERS`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "write a legend as MEANING=CHARACTERS, such as 'rock=-|,floor=.#'; the meanings are {}",
    Meaning::VARIANTS.join(", ")
)]
#[non_exhaustive]
pub struct LegendError;

impl Legend {
    pub(super) fn meaning(&self, character: char) -> Option<Meaning> {
        self.0.get(&character).copied()
    }
}

impl Default for Legend {
    fn default() -> Self {
        use Meaning::{Boss, Door, Floor, Rock, Start};
        Self(
            [('#', Rock), ('.', Floor), ('+', Door), ('<', Start), ('@', Start), ('>', Boss)]
                .into(),
        )
    }
}

impl FromStr for Legend {
    type Err = LegendError;

    fn from_str(text: &str) -> Result<Self, LegendError> {
        let mut legend = Self::default();
        let mut current = None;
        for part in text.split(',') {
            let entry = part.split_once('=');
            match entry.map(|(name, characters)| (name.trim(), name.trim().parse(), characters)) {
                Some((_, Ok(meaning), characters)) => {
                    current = Some(meaning);
                    legend.0.extend(characters.chars().map(|character| (character, meaning)));
                }
                Some((name, Err(_), _)) if is_word(name) => return Err(LegendError),
                // No meaning follows this comma, so it is one of the map's characters.
                _ => {
                    let meaning = current.ok_or(LegendError)?;
                    legend
                        .0
                        .extend(part.chars().chain([',']).map(|character| (character, meaning)));
                }
            }
        }
        Ok(legend)
    }
}

fn is_word(name: &str) -> bool {
    name.len() > 2 && name.bytes().all(|byte| byte.is_ascii_alphabetic())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_and_equals_signs_can_be_characters() {
        let legend: Legend = "floor=,~,wall==, door=o".parse().unwrap();
        let meanings = [',', '~', '=', 'o', '#', ' '].map(|character| legend.meaning(character));
        use Meaning::{Door, Floor, Rock};
        assert_eq!(meanings, [Some(Floor), Some(Floor), Some(Rock), Some(Door), Some(Rock), None]);
    }

    #[test]
    fn a_misspelt_meaning_is_refused() {
        for text in ["flor=.", "rock=#,flor=.", "#=rock", ""] {
            assert_eq!(text.parse::<Legend>(), Err(LegendError), "{text}");
        }
    }
}

//! What each character of a text map stands for.

use std::str::FromStr;

use strum::{Display, EnumString, VariantNames};

use crate::import::relief::read_arrow;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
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
/// Parsing changes the characters that are named and keeps the others. In a spreadsheet, an entry
/// such as `floor=12` names a whole field, and a space the empty one.
///
/// ```
/// let nethack: undercroft::import::Legend = "rock=-| ,floor=#".parse()?;
/// # Ok::<(), undercroft::import::LegendError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend {
    /// A later entry overrides an earlier one.
    entries: Vec<(Meaning, String)>,
}

/// A legend that is not written as `MEANING=CHARACTERS`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "write a legend as MEANING=CHARACTERS, such as 'rock=-|,floor=.#'; the meanings are {}",
    Meaning::VARIANTS.join(", ")
)]
#[non_exhaustive]
pub struct LegendError;

impl Meaning {
    /// What `symbol` means unless a legend says otherwise.
    pub fn by_default(symbol: &str) -> Option<Self> {
        match symbol {
            "#" => Some(Self::Rock),
            "." => Some(Self::Floor),
            "+" => Some(Self::Door),
            "<" | "@" => Some(Self::Start),
            ">" => Some(Self::Boss),
            _ => symbol.parse().ok().and_then(read_arrow).map(|_| Self::Floor),
        }
    }
}

impl Legend {
    /// Whether an entry has `character` in it.
    pub(super) fn names(&self, character: char) -> bool {
        self.entries.iter().any(|(_, text)| text.contains(character))
    }

    /// What one character means, by an entry or by default.
    pub(super) fn meaning(&self, character: char) -> Option<Meaning> {
        let named = self.entries.iter().rfind(|(_, text)| text.contains(character));
        named.map(|entry| entry.0).or(Meaning::by_default(character.encode_utf8(&mut [0; 4])))
    }

    /// The meaning that the entries give to each of a map's `symbols`.
    pub(super) fn meanings(&self, symbols: &[String]) -> Vec<Option<Meaning>> {
        let mut meanings = vec![None; symbols.len()];
        for (meaning, text) in &self.entries {
            let is_whole = symbols.contains(text);
            for (symbol, slot) in symbols.iter().zip(&mut meanings) {
                let is_part =
                    symbol.parse::<char>().is_ok_and(|character| text.contains(character));
                if symbol == text || (is_part && !is_whole) {
                    *slot = Some(*meaning);
                }
            }
        }
        meanings
    }
}

/// The text of a legend that gives each symbol its meaning.
pub(super) fn legend_text<'a>(symbols: impl Iterator<Item = (&'a str, Meaning)>) -> String {
    let symbols = Vec::from_iter(symbols);
    // In a spreadsheet, joined characters could be mistaken for the name of a whole field.
    let can_join = symbols.iter().all(|(symbol, _)| symbol.chars().count() == 1);
    let mut entries: Vec<(Meaning, String)> = Vec::new();
    for (symbol, meaning) in symbols {
        match entries.iter_mut().find(|entry| entry.0 == meaning && can_join) {
            Some((_, text)) => *text += symbol,
            None => entries.push((meaning, symbol.to_owned())),
        }
    }
    Vec::from_iter(entries.iter().map(|(meaning, text)| format!("{meaning}={text}"))).join(",")
}

impl FromStr for Legend {
    type Err = LegendError;

    fn from_str(text: &str) -> Result<Self, LegendError> {
        let mut entries: Vec<(Meaning, String)> = Vec::new();
        for part in text.split(',') {
            let entry = part.split_once('=');
            match entry.map(|(name, characters)| (name.trim(), name.trim().parse(), characters)) {
                Some((_, Ok(meaning), characters)) => entries.push((meaning, characters.into())),
                Some((name, Err(_), _)) if is_word(name) => return Err(LegendError),
                // No meaning follows this comma, so it is one of the map's characters.
                _ => entries.last_mut().ok_or(LegendError)?.1.extend([",", part]),
            }
        }
        Ok(Self { entries })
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
        let meanings = legend.meanings(&[",", "~", "=", "o", " "].map(String::from));
        use Meaning::{Door, Floor, Rock};
        assert_eq!(meanings, [Some(Floor), Some(Floor), Some(Rock), Some(Door), None]);
    }

    #[test]
    fn a_misspelt_meaning_is_refused() {
        for text in ["flor=.", "rock=#,flor=.", "#=rock", ""] {
            assert_eq!(text.parse::<Legend>(), Err(LegendError), "{text}");
        }
    }
}

//! What a model's name says about it, however it is spelt: `SM_Env_WallCorner02`, `wall-corner`.

use heck::ToSnakeCase;

use super::Tag;

/// The words for each tag. Where a name has several, the first tag here wins.
const TAGS: [(Tag, &str); 14] = [
    (Tag::Stairs, "stair staircase stairway step"),
    (Tag::Rubble, "rubble debris rock boulder stones bone ruin pebble"),
    (Tag::Hanging, "banner flag tapestry shield painting picture poster curtain trophy"),
    (
        Tag::Shrine,
        "altar shrine statue throne idol sarcophagus tomb coffin fountain obelisk pedestal reactor",
    ),
    (Tag::Table, "table desk workbench counter"),
    (
        Tag::Shelf,
        "shelf shelves bookcase bookshelf rack cabinet cupboard wardrobe dresser locker console computer terminal",
    ),
    (Tag::Seat, "chair stool bench seat armchair sofa couch"),
    (Tag::Bed, "bed bunk cot bedroll"),
    (Tag::Treasure, "chest treasure coin loot hoard"),
    (
        Tag::Storage,
        "barrel crate box boxes keg sack bag trunk cask container cargo urn vase basket",
    ),
    (
        Tag::Light,
        "brazier candle candelabra candlestick lamp lantern campfire firepit firebowl woodfire",
    ),
    (Tag::Pillar, "pillar column"),
    (Tag::Rug, "rug carpet"),
    (
        Tag::Clutter,
        "bottle plate mug cup goblet chalice book potion jar jug pot bowl scroll skull bucket food",
    ),
];

/// The lower-case words of a name, without its numbers.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Words(Vec<String>);

impl Words {
    pub fn of(name: &str) -> Self {
        let name = name.to_snake_case();
        Self(
            name.split(|c: char| !c.is_alphabetic())
                .filter(|word| word.len() > 1)
                .map(Into::into)
                .collect(),
        )
    }

    /// Whether it has any of these space-separated words, or its plural.
    pub fn any(&self, wanted: &str) -> bool {
        let is =
            |word: &str, wanted: &str| word == wanted || word.strip_suffix('s') == Some(wanted);
        wanted.split(' ').any(|wanted| self.0.iter().any(|word| is(word, wanted)))
    }

    /// The kind of prop that it names.
    pub fn tag(&self) -> Option<Tag> {
        TAGS.iter().find(|(_, words)| self.any(words)).map(|&(tag, _)| tag)
    }
}

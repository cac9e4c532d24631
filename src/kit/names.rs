//! Splits a model's name into words, and lists the words that suggest each role or prop tag.
//! `SM_Env_WallCorner02` and `wall-corner` both give "wall" and "corner".

use heck::ToSnakeCase;

use super::Tag;
use super::synonyms::in_english;

pub(super) const FLOOR: &str = "floor flooring ground tile platform";
pub(super) const WALL: &str = "wall";
pub(super) const POST: &str = "pillar column post";
pub(super) const GATE: &str = "door doorway gate gated gateway gatehouse arch archway portal portcullis bars opening entrance passage";
pub(super) const CORNER: &str = "corner bend split tsplit tee junction cross crossing intersection";
pub(super) const WINDOW: &str = "window";
pub(super) const STAIRS: &str = "stair staircase stairway step";
pub(super) const RAIL: &str =
    "rail railing handrail guardrail barrier balustrade banister fence parapet";
pub(super) const CEILING: &str = "ceiling roof";
pub(super) const TORCH: &str = "torch torches sconce";
pub(super) const FIREPLACE: &str = "hearth fireplace forge furnace";
pub(super) const KEY: &str = "key keycard";
const ROLES: [&str; 7] = [FLOOR, WALL, POST, GATE, CEILING, TORCH, KEY];

/// Words for something less than a whole, straight floor or wall.
pub(super) const PARTIAL: &str = "half quarter low short narrow corner end endcap cap top edge side split tsplit \
                                  crossing curve curved round diagonal sloped triangle";
/// Words for a decorated variant, which is used only occasionally.
pub(super) const ACCENT: &str = "detail decorated decorative deco broken crack cracked damaged ruined worn moss mossy \
                                 weed overgrown rocks rocky stony rubble dirty blood drain vent";
/// Words for the artist's own placeholder, in a kit that may also have finished art.
pub(super) const BLOCKOUT: &str = "primitive prototype placeholder blockout greybox graybox";
pub(super) const MATERIAL: &str =
    "stone brick wood wooden plank metal steel concrete marble plaster cave dirt glass";
const COLOUR: &str =
    "red green blue yellow orange purple pink brown beige white grey gray black dark";
/// Words that tell nothing of how a model looks.
const FILLER: &str = "sm env bld prop mesh model modular plain basic standard default simple normal straight \
                      full var variant alt glb gltf col";
const SIZE: &str = "large big medium small extralarge";

/// The words for each tag. Where a name has several, the first tag here wins.
const TAGS: [(Tag, &str); 14] = [
    (Tag::Stairs, STAIRS),
    (Tag::Rubble, "rubble debris rock boulder stones bone ruin pebble"),
    (Tag::Hanging, "banner flag tapestry shield painting picture poster curtain trophy"),
    (
        Tag::Shrine,
        "altar shrine statue throne idol sarcophagus tomb coffin fountain obelisk pedestal reactor \
         gravestone tombstone headstone",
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

/// More words, which mean a prop only if the geometry agrees: a `wall_screen` is still a wall.
const HINTS: [(Tag, &str); 8] = [
    (Tag::Storage, "cauldron canister bale vessel minecart trashcan dumpster amphora"),
    (Tag::Seat, "pew"),
    (Tag::Treasure, "gold ingot"),
    (Tag::Hanging, "hanging mirror pictureframe portrait sign screen clock"),
    (Tag::Shelf, "fridge stove oven server generator fireplace"),
    (Tag::Shrine, "monument gargoyle totem"),
    (Tag::Light, "candelabrum candleholder lamppost lightpost streetlight bonfire fire torch"),
    (Tag::Clutter, "trophy pumpkin tankard flask laptop helmet plant"),
];
/// Words for the props that only some purposes have. Such a prop gets no weight, so it is placed only
/// where a tag asks for it by name. Any other noun wins: a `weapon_rack` is a rack.
const SPECIAL: [(Tag, &str); 5] = [
    (Tag::Shelf, "forge furnace hearth cage"),
    (Tag::Shrine, "well anvil grindstone armour armor dummy target lectern globe stocks pillory"),
    (Tag::Storage, "trough"),
    (Tag::Rubble, "skeleton mushroom crystal stalagmite nest"),
    (Tag::Hanging, "cobweb spiderweb web chain shackle keyring weapon sword tools pans herbs map"),
];
/// Words that alone mean a heap of rubble.
const HEAPS: &str = "bricks planks ribcage";

/// What a piece's name says beyond its tag, for use in furnishing rooms.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Traits {
    /// A shrine for a throne room, not for a chapel.
    pub is_throne: bool,
    /// A shelf for a library.
    pub has_books: bool,
    /// A chest, and not loose treasure.
    pub is_chest: bool,
    /// How well it suits the floor of a cave: 2 for earth, 1 for bare rock, and otherwise 0.
    pub natural: u8,
    /// The last word of its name, which is where kits put the colour of a banner or a rug.
    pub colour: Option<String>,
}

impl Traits {
    pub fn of(name: &str) -> Self {
        // Anywhere in the name, so that `bookcase` and `treasurechest` count.
        let lower = name.to_lowercase();
        let words = Words::of(name);
        let is_earth = words.any("earth dirt soil sand mud gravel cave");
        Self {
            natural: if is_earth { 2 } else { words.any("rock rocks rocky").into() },
            is_throne: lower.contains("throne"),
            has_books: lower.contains("book"),
            is_chest: lower.contains("chest"),
            colour: words.0.last().cloned(),
        }
    }
}

/// The lower-case words of a name, without its numbers.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Words(Vec<String>);

impl Words {
    pub fn of(name: &str) -> Self {
        let name = name.to_snake_case();
        let words = name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let words = words.flat_map(in_english).flat_map(split_compound);
        Self(words.filter(|word| word.len() > 1).map(Into::into).collect())
    }

    /// Whether it names any role or tag.
    pub fn has_known_word(&self) -> bool {
        ROLES.iter().any(|role| self.any(role)) || self.tag().is_some()
    }

    /// Whether it names many things, as a folder or a file of them would.
    pub fn is_group(&self) -> bool {
        self.any("walls floors doors gates pillars columns torches props")
    }

    /// The words that set it apart from the plainest model of its role.
    pub fn details(&self) -> impl Iterator<Item = &str> {
        let is_detail =
            |word: &&str| ![FLOOR, WALL, FILLER].iter().any(|list| is_among(word, list));
        self.0.iter().map(String::as_str).filter(is_detail)
    }

    /// Its words for a material or a colour.
    pub fn style(&self) -> String {
        [MATERIAL, COLOUR].map(|list| self.shared(list)).concat().join(" ")
    }

    /// The words for its material or colour that `main` lacks, such as `wood dark`.
    pub fn style_beyond(&self, main: &Self) -> String {
        let is_style =
            |word: &&str| !main.any(word) && !is_among(word, ACCENT) && !is_among(word, SIZE);
        self.details().filter(is_style).collect::<Vec<_>>().join(" ")
    }

    /// The words of the space-separated list `wanted` that the name has.
    pub fn shared<'a>(&self, wanted: &'a str) -> Vec<&'a str> {
        wanted.split(' ').filter(|word| self.any(word)).collect()
    }

    /// Whether the name has any word of the space-separated list `wanted`, or its plural.
    pub fn any(&self, wanted: &str) -> bool {
        self.0.iter().any(|word| is_among(word, wanted))
    }

    /// The kind of prop that it names.
    pub fn tag(&self) -> Option<Tag> {
        TAGS.iter().find(|(_, words)| self.any(words)).map(|&(tag, _)| tag)
    }

    /// Every kind of prop that it may name, in the order of its words: a `chair_desk` is a chair.
    /// Rubble and clutter come last, since they often only qualify: `bone_throne`, `book_shelf`.
    pub fn tags(&self) -> Vec<Tag> {
        let is_special = self.is_special();
        let special = self.iter().filter(|_| is_special).flat_map(special_tags_of);
        let mut tags: Vec<_> = special.chain(self.iter().flat_map(tags_of)).collect();
        tags.sort_by_key(|&tag| is_qualifier(tag));
        tags
    }

    /// Whether it names one of the props that only some purposes have. A `skull_cage` does, but a
    /// `forge_table` or a `crystal_bottle` does not.
    pub fn is_special(&self) -> bool {
        let usual = || self.iter().flat_map(tags_of);
        self.iter().flat_map(special_tags_of).any(|tag| match tag {
            Tag::Rubble | Tag::Hanging => usual().next().is_none(),
            _ => usual().all(is_qualifier),
        })
    }

    /// Its first word that names a prop.
    pub fn noun(&self) -> Option<&str> {
        match self.is_special() {
            true => self.iter().find(|word| special_tags_of(word).next().is_some()),
            false => self.iter().find(|word| tags_of(word).next().is_some()),
        }
    }

    /// The words after the [`noun`](Self::noun).
    pub fn after_noun(&self) -> Self {
        let noun = self.noun();
        let from_noun = self.0.iter().skip_while(|word| Some(word.as_str()) != noun);
        Self(from_noun.skip(1).cloned().collect())
    }

    pub fn last(&self) -> Self {
        Self(self.0.last().cloned().into_iter().collect())
    }

    /// Its words, except those of the space-separated list `unwanted`.
    pub fn without(&self, unwanted: &str) -> Self {
        Self(self.0.iter().filter(|word| !is_among(word, unwanted)).cloned().collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub fn without_last(&self) -> Self {
        Self(self.0[..self.0.len().saturating_sub(1)].to_vec())
    }
}

fn tags_of(word: &str) -> impl Iterator<Item = Tag> {
    let lists = TAGS.iter().chain(&HINTS).chain(&[(Tag::Rubble, HEAPS)]);
    lists.filter(|(_, words)| is_among(word, words)).map(|&(tag, _)| tag)
}

fn special_tags_of(word: &str) -> impl Iterator<Item = Tag> {
    SPECIAL.iter().filter(|(_, words)| is_among(word, words)).map(|&(tag, _)| tag)
}

/// Whether the words of this tag often only qualify another noun.
fn is_qualifier(tag: Tag) -> bool {
    matches!(tag, Tag::Rubble | Tag::Clutter)
}

/// Whether this is the name of a group of props that an artist has arranged. `arrangements` is a
/// set of such groups.
pub(super) fn is_arrangement(name: &str) -> bool {
    let name = name.to_snake_case();
    let first = name.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    first.starts_with("arrangement") && first != "arrangements"
}

/// The likeliest tag for a prop of this name.
pub(super) fn tag_in_name(name: &str) -> Option<Tag> {
    let of_words = || Words::of(name).tags().first().copied();
    is_arrangement(name).then_some(Tag::Arrangement).or_else(of_words)
}

fn is_among(word: &str, list: &str) -> bool {
    let singular = word.strip_suffix('s').unwrap_or(word);
    list.contains(singular) && list.split(' ').any(|listed| listed == word || listed == singular)
}

/// Splits `stonewall` or `doorframe` into two words. Any other word is paired with an empty one.
fn split_compound(word: &str) -> [&str; 2] {
    let split = |core: &'static str| {
        let rest = word.strip_prefix(core).map(|rest| [core, rest]);
        rest.or(word.strip_suffix(core).map(|rest| [rest, core]))
            .filter(|_| word.len() > core.len() + 2)
    };
    let cores = [
        "wall", "floor", "door", "window", "torch", "chest", "barrel", "crate", "counter",
        "kitchen",
    ];
    let parts = cores.into_iter().find_map(split);
    parts.filter(|_| !is_among(word, GATE) && !is_among(word, FLOOR)).unwrap_or([word, ""])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_a_name_give_the_same_words() {
        for name in
            ["WallCorner02", "wall-corner", "WALL_CORNER.001", "wallcorner", "Wall Corner A"]
        {
            assert_eq!(Words::of(name), Words::of("wall_corner"), "{name}");
        }
    }

    #[test]
    fn other_languages_give_the_english_words() {
        for name in ["Mur_Fenêtre", "pared-ventana", "WandFenster01", "стена окно", "Wall_Win"]
        {
            assert_eq!(Words::of(name), Words::of("wall_window"), "{name}");
        }
        assert!(Words::of("Steinmauer").any(WALL) && Words::of("石の壁01").any(WALL));
    }

    #[test]
    fn traits_are_found_however_a_name_is_spelt() {
        assert!(Traits::of("SM_TreasureCHEST").is_chest && Traits::of("bookcase").has_books);
        assert!(Traits::of("old-throne").is_throne && !Traits::of("altar").is_throne);
        for name in ["banner_red", "RugRed02", "flag red B.001"] {
            assert_eq!(Traits::of(name).colour.as_deref(), Some("red"), "{name}");
        }
    }

    #[test]
    fn tags_come_from_whole_words() {
        assert_eq!(Words::of("SM_Prop_Crates_01").tag(), Some(Tag::Storage));
        assert_eq!(Words::of("shelf_small_candles").tag(), Some(Tag::Shelf));
        assert_eq!(Words::of("vegetable").tag(), None);
    }
}

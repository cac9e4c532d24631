//! Interprets the names that people give to Tiled layers, tiles and objects.

use heck::ToSnakeCase;

use super::model::Properties;
use crate::import::gates::more_special;
use crate::layout::GateKind;

/// The words of a name such as `playerSpawn2`, in lower case and without their numbers.
fn words(name: &str) -> Vec<String> {
    let name = start_of(name).to_snake_case();
    let words = name.split(|c: char| !c.is_alphabetic());
    words.filter(|word| !word.is_empty()).map(Into::into).collect()
}

/// A bounded prefix of `name`, since a layer's name is read again for each of its objects.
fn start_of(name: &str) -> &str {
    &name[..name.floor_char_boundary(128)]
}

/// Whether any of `words`, or its singular, is in the space-separated `list`.
fn any_in(words: &[String], list: &str) -> bool {
    words.iter().any(|word| is_in(word, list))
}

fn is_in(word: &str, list: &str) -> bool {
    list.split(' ').any(|entry| word == entry || word.strip_suffix('s') == Some(entry))
}

/// What a layer is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LayerKind {
    /// What can be walked on. Like a collision layer, it counts while hidden.
    Walkable,
    Floor,
    /// The floor, if no layer is named as floor.
    Base,
    /// Stairs, bridges and paths, which add to the floor.
    Way,
    Wall,
    /// What cannot be walked on. It is not meant to be seen, so it counts while hidden.
    Collision,
    Door,
    Decoration,
    Unknown,
}

impl LayerKind {
    pub fn of(name: &str) -> Self {
        let (words, whole) = (words(name), start_of(name).to_lowercase());
        let has = |list: &str| any_in(&words, list);
        let holds = |stems: &str| stems.split(' ').any(|stem| whole.contains(stem));
        let is_denied = has("no non not") || holds("noncoll nocoll");
        let is_blocking =
            holds("colli colis kollis obstac obstruct impass unwalk nowalk nonwalk 碰撞")
                || has("blocked blocking blocker solid barrier boundary boundaries");
        let is_walkable = has("walkable passable");
        let is_ground = has("ground") || (holds("ground") && !holds("foreground background"));
        if (is_blocking && !is_denied) || (is_walkable && is_denied) {
            Self::Collision
        } else if is_walkable {
            Self::Walkable
        } else if holds("decor detail shadow")
            || has("deco decal prop item furniture light clutter")
        {
            Self::Decoration
        } else if holds("wall 墙 壁") || has("mur muro pared parede paredes wand wände стены")
        {
            Self::Wall
        } else if holds("floor 地面 地板 床")
            || is_ground
            || has("sol suelo piso boden chao chão пол")
        {
            Self::Floor
        } else if has("door gate doorway") {
            Self::Door
        } else if has("stair staircase step bridge path road corridor hallway passage ladder") {
            Self::Way
        } else if holds("foreground")
            || has("fringe overlay overhead over above roof ceiling front fg")
        {
            Self::Decoration
        } else if holds("background") || has("base terrain bottom below back bg grass land room") {
            Self::Base
        } else {
            Self::Unknown
        }
    }
}

/// What the class, name or properties of a tile or an object say that it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Floor,
    /// In the way, but perhaps only furniture. It is a wall if the map shows no others.
    Obstacle,
    Wall,
    Door(GateKind),
    Start,
    Boss,
}

impl Class {
    /// The class that is called exactly `name`.
    pub fn called(name: &str) -> Option<Self> {
        match name.trim().to_ascii_lowercase().as_str() {
            "floor" | "ground" | "walkable" => Some(Self::Floor),
            "wall" | "solid" | "collides" => Some(Self::Wall),
            "door" | "gate" => Some(Self::Door(GateKind::Door)),
            "locked" => Some(Self::Door(GateKind::Locked)),
            "secret" => Some(Self::Door(GateKind::Secret)),
            "start" | "player" => Some(Self::Start),
            "boss" => Some(Self::Boss),
            _ => None,
        }
    }

    /// The class that a longer name such as `LockedDoor` or `player_spawn` stands for.
    pub fn described_by(name: &str) -> Option<Self> {
        let words = words(name);
        let has = |list: &str| any_in(&words, list);
        let is_only =
            |list: &str| words.iter().all(|word| is_in(word, list) || is_in(word, PLACES));
        if has("door gate portcullis") && !has("key switch lever button trigger spawn") {
            let kinds = [
                ("secret hidden", GateKind::Secret),
                ("locked", GateKind::Locked),
                ("portcullis", GateKind::Portcullis),
            ];
            let kind = kinds.into_iter().find(|(list, _)| has(list));
            Some(Self::Door(kind.map_or(GateKind::Door, |(_, kind)| kind)))
        } else if has(STARTS) && is_only(STARTS) {
            Some(Self::Start)
        } else if has("boss") && is_only("boss room start final") {
            Some(Self::Boss)
        } else {
            matches!(LayerKind::of(name), LayerKind::Wall | LayerKind::Collision)
                .then_some(Self::Obstacle)
        }
    }

    /// Whether it marks something on the floor: a door, the start or the boss.
    pub fn is_mark(self) -> bool {
        matches!(self, Self::Door(_) | Self::Start | Self::Boss)
    }

    /// The class of a tile.
    pub fn of_tile(class: &str, properties: &Properties) -> Option<Self> {
        let true_ones = properties.that_are(true).map(|name| {
            // `hasDoor` or `startsFight` would describe something else.
            Self::called(name).or(Self::described_by(name).filter(|&class| class == Self::Obstacle))
        });
        let is_unwalkable =
            properties.that_are(false).any(|name| any_in(&words(name), "walkable passable"));
        let named = [
            Self::called(class).or(Self::described_by(class)),
            is_unwalkable.then_some(Self::Obstacle),
        ];
        true_ones.chain(named).flatten().reduce(Self::and)
    }

    /// Combines two classes of one thing. A door that collides is a door.
    pub fn and(self, other: Self) -> Self {
        if let (Self::Door(a), Self::Door(b)) = (self, other) {
            return Self::Door(more_special(a, b));
        }
        std::cmp::max_by_key(self, other, |class| match class {
            Self::Obstacle => 0,
            Self::Floor => 1,
            Self::Wall => 2,
            Self::Door(_) => 3,
            Self::Start => 4,
            Self::Boss => 5,
        })
    }
}

const STARTS: &str = "player hero start starting playerspawn playerstart startpoint startpos";
/// Words that say only that something is a place.
const PLACES: &str =
    "spawn spawner spawnpoint entrance entry point position pos location marker info p";

/// Whether `name` says that something appears or enters here, but not what.
pub(super) fn is_generic_spawn(name: &str) -> bool {
    let words = words(name);
    any_in(&words, "spawn spawnpoint entrance entry")
        && words.iter().all(|word| is_in(word, PLACES))
}

/// Whether `name` refers to enemies, NPCs or items.
pub(super) fn is_non_player(name: &str) -> bool {
    any_in(&words(name), "enemy enemies monster mob npc item")
}

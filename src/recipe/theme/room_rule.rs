//! A theme's `[[room]]` table: one kind of room, how many there are, and where they may be.

use serde::Deserialize;

use crate::terms::{Decor, Names, RoomRole, in_any_case, is_same_name, letters};

/// What `windows` may name besides purposes: every neighbour, and corridors.
const ANY: &str = "any";
const PASSAGE: &str = "passage";

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RoomRule {
    pub purpose: String,
    #[serde(default, deserialize_with = "in_any_case")]
    role: Option<RoomRole>,
    #[serde(default = "usual_count")]
    pub(super) count: Span,
    pub cells: Option<Span>,
    /// In percent of the depth of the deepest room.
    pub depth: Option<Span>,
    #[serde(default, deserialize_with = "in_any_case")]
    pub way: Option<Way>,
    /// One passage leads from it to a room with one of these purposes.
    #[serde(default, deserialize_with = "names")]
    pub beside: Vec<String>,
    /// Every way to it leads through a room with one of these purposes.
    #[serde(default, deserialize_with = "names")]
    pub past: Vec<String>,
    /// The shapes that suit it. The boss room is built in one of them.
    #[serde(default, rename = "shape", deserialize_with = "shapes")]
    pub shapes: Vec<RoomShape>,
    /// The percentages of such rooms that are flooded, and of the others that have a pool.
    #[serde(default)]
    pub flood: u32,
    #[serde(default)]
    pub pool: u32,
    /// The purposes of the neighbours that it has windows onto.
    #[serde(default, deserialize_with = "names")]
    windows: Vec<String>,
    #[serde(default, deserialize_with = "names")]
    pub names: Vec<String>,
    #[serde(default, deserialize_with = "names")]
    pub notes: Vec<String>,
}

/// Where a room is, in relation to the way from the entrance to the boss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Way {
    /// On a shortest way.
    On,
    Off,
    #[serde(rename = "dead end", alias = "dead-end", alias = "dead_end")]
    DeadEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RoomShape {
    Round,
    Octagon,
    Apse,
}

/// A range of whole numbers, with both its ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "StatedSpan")]
pub(crate) struct Span {
    pub min: u32,
    pub max: u32,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a whole number, or the least and the most, as in [1, 3]")]
enum StatedSpan {
    Exactly(u32),
    Between(u32, u32),
}

impl From<StatedSpan> for Span {
    fn from(stated: StatedSpan) -> Self {
        match stated {
            StatedSpan::Exactly(only) => Self { min: only, max: only },
            StatedSpan::Between(min, max) => Self { min, max },
        }
    }
}

impl Span {
    pub fn contains(self, number: u32) -> bool {
        (self.min..=self.max).contains(&number)
    }
}

fn usual_count() -> Span {
    Span { min: 0, max: 2 }
}

fn names<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    Ok(Names::deserialize(deserializer)?.to_vec())
}

fn shapes<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<RoomShape>, D::Error> {
    use serde::de::IntoDeserializer;
    let shape = |name: &String| {
        RoomShape::deserialize(String::from_iter(letters(name)).into_deserializer())
    };
    names(deserializer)?.iter().map(shape).collect()
}

impl RoomRule {
    /// A few plain rooms of this purpose, anywhere.
    pub fn anywhere(purpose: String) -> Self {
        Self { purpose, count: usual_count(), ..Self::default() }
    }

    pub fn role(&self) -> RoomRole {
        self.role.unwrap_or(RoomRole::Plain)
    }

    pub fn may_be_wet(&self) -> bool {
        self.pool > 0 || self.flood > 0
    }

    pub fn is_always_wet(&self) -> bool {
        self.pool == 100 || self.flood == 100
    }

    pub fn has_windows(&self) -> bool {
        !self.windows.is_empty()
    }

    /// Whether it has windows onto a room of this purpose or, with `None`, onto a corridor.
    pub fn looks_onto(&self, purpose: Option<&str>) -> bool {
        let neighbour = purpose.unwrap_or(PASSAGE);
        self.windows.iter().any(|own| is_same_name(own, ANY) || is_same_name(own, neighbour))
    }

    /// Checks the numbers, and gives each purpose that it names its defined spelling.
    pub(super) fn resolve(&mut self, decor: &Decor) -> Result<(), String> {
        for name in [&mut self.purpose].into_iter().chain(&mut self.beside).chain(&mut self.past) {
            *name = decor.purpose_name(name)?;
        }
        let is_purpose = |name: &&String| !is_same_name(name, ANY) && !is_same_name(name, PASSAGE);
        for name in self.windows.iter().filter(is_purpose) {
            decor.purpose_name(name).map_err(|why| format!("`windows`: {why}"))?;
        }
        for (key, span) in
            [("count", Some(self.count)), ("cells", self.cells), ("depth", self.depth)]
        {
            if let Some(Span { min, max }) = span.filter(|span| span.min > span.max) {
                return Err(format!("`{key}` is [{min}, {max}], but the least comes first"));
            }
        }
        let depth = self.depth.map_or(0, |depth| depth.max);
        for (key, percent) in [("depth", depth), ("pool", self.pool), ("flood", self.flood)] {
            if percent > 100 {
                return Err(format!("`{key}` is {percent}, but it is a percentage, up to 100"));
            }
        }
        if matches!(self.role(), RoomRole::Start | RoomRole::Boss) {
            let is_placed = self.cells.is_some() || self.depth.is_some() || self.way.is_some();
            if is_placed || !self.beside.is_empty() || !self.past.is_empty() {
                return Err(format!(
                    "the generator places the {} room, so leave out `cells`, `depth`, `way`, `beside` and `past`",
                    self.role()
                ));
            }
            self.count = Span { min: 0, max: 1 };
        }
        Ok(())
    }
}

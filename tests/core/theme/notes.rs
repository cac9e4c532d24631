//! Every sentence of every note is read back, and what it claims is looked for on the map.

use std::collections::{BTreeMap, BTreeSet};

use undercroft::edit::{Edit, History, reroll};
use undercroft::glam::Vec2;
use undercroft::layout::{Gate, GateKind, KeyId, Region, Room, Side, Slope};
use undercroft::recipe::Theme;
use undercroft::{Facing, Layout, Level};

use super::{BUILT_IN, Sample, generated, purpose, words};

/// How far from a circle a round wall may stray, in cells.
const OFF_CIRCLE: f32 = 0.25;

type Slots<'a> = BTreeMap<&'a str, &'a str>;

/// What stands in each slot of `pattern`, if `text` is that pattern.
fn read<'a>(pattern: &'a str, text: &'a str) -> Option<Slots<'a>> {
    let Some((before, rest)) = pattern.split_once('{') else {
        return (pattern == text).then(Slots::new);
    };
    let (text, (slot, after)) = (text.strip_prefix(before)?, rest.split_once('}')?);
    (1..=text.len()).find_map(|end| {
        let mut slots = read(after, text.get(end..)?)?;
        slots.insert(slot, &text[..end]);
        Some(slots)
    })
}

/// A sentence's slots, and the room that it is about.
struct Claim<'a> {
    layout: &'a Layout,
    level: &'a Level,
    room: &'a Room,
    slots: Slots<'a>,
}

impl Claim<'_> {
    fn is_true(&self, fact: &str) -> bool {
        let Self { level, room, .. } = *self;
        let wet = room.cells.iter().filter(|cell| level.water().contains(cell)).count();
        let has_stairs = |slope| {
            let mut flights = level.flights().iter();
            flights.any(|flight| flight.slope == slope && room.cells.contains(&flight.landing))
        };
        let is_secret = |gate: &Gate| gate.kind == GateKind::Secret;
        let leads_to_place = |gate: &Gate| self.leads_to_place(level, gate);
        match fact {
            "round" => self.is_round(None),
            "apse" => self.is_round(Some(self.side())),
            "octagon" => self.wall_directions().len() == 8,
            "dais" => {
                let along = |cell: &&undercroft::Cell| {
                    let (dx, dy) = self.side().delta();
                    cell.x * dx + cell.y * dy
                };
                let ends =
                    [room.cells.iter().max_by_key(along), room.cells.iter().min_by_key(along)];
                let [near, far] = ends.map(|end| {
                    let row = room.cells.iter().filter(|cell| along(cell) == along(&end.unwrap()));
                    row.map(|&cell| level.floor_height(cell)).max().unwrap()
                });
                near > 0 && far <= 0
            }
            "pool" => 0 < wet && wet < room.cells.len(),
            "flooded" => wet == room.cells.len(),
            "entrance" => level
                .entrance()
                .is_some_and(|wall| wall.facing == self.side() && room.cells.contains(&wall.cell)),
            "stairs-up" => has_stairs(Slope::Up),
            "stairs-down" => has_stairs(Slope::Down),
            "loose-key" => self.holds_key(level, room),
            "key" => {
                let opens_place = |level: &Level| {
                    let mut own = level.gates().iter().filter(|gate| gate.key == Some(self.key()));
                    own.any(|gate| self.leads_to_place(level, gate))
                };
                self.holds_key(level, room) && self.layout.iter().any(opens_place)
            }
            "lock" => {
                let has_key = |level: &Level| {
                    let mut places = level.rooms().iter().filter(|room| self.is_place(room));
                    places.any(|place| self.holds_key(level, place))
                };
                self.gates_ahead().iter().any(|gate| gate.key == Some(self.key()))
                    && self.layout.iter().any(has_key)
            }
            "secret" => self.gates_in_wall().any(|gate| is_secret(gate) && leads_to_place(gate)),
            "secret-exit" => self.gates_in_wall().any(is_secret),
            "secret-passage" => {
                self.gates_ahead().iter().any(|gate| is_secret(gate) && leads_to_place(gate))
            }
            other => panic!("nothing checks the fact `{other}`"),
        }
    }

    fn side(&self) -> Facing {
        Facing::ALL.into_iter().find(|side| side.to_string() == self.slots["side"]).unwrap()
    }

    fn key(&self) -> KeyId {
        let is_named = |level: &Level, id| level.key_name(id) == Some(self.slots["key"]);
        let named = self.layout.iter().flat_map(|level| {
            level.keys().iter().map(|key| key.id).filter(move |&id| is_named(level, id))
        });
        let [only] = Vec::from_iter(named)[..] else { panic!("no one key has that name") };
        only
    }

    fn holds_key(&self, level: &Level, room: &Room) -> bool {
        level.keys().iter().any(|key| key.id == self.key() && room.cells.contains(&key.cell))
    }

    fn is_place(&self, room: &Room) -> bool {
        room.name().unwrap_or(purpose(room)) == self.slots["place"]
    }

    fn leads_to_place(&self, level: &Level, gate: &Gate) -> bool {
        beyond(level, gate.side()).1.iter().any(|room| self.is_place(room))
    }

    /// The sides at the edge of the room.
    fn edges(&self) -> impl Iterator<Item = Side> {
        let sides = self.room.cells.iter().flat_map(|cell| cell.sides());
        sides.filter(|side| !self.room.cells.contains(&side.beyond()))
    }

    fn gates_in_wall(&self) -> impl Iterator<Item = &Gate> {
        let wall = self.edges().filter(|side| side.facing == self.side());
        wall.filter_map(|side| self.level.gate_on(side))
    }

    /// The gates that one meets on leaving by the claim's side, up to the next room.
    fn gates_ahead(&self) -> Vec<Gate> {
        let ways = self.edges().filter(|&way| way.facing == self.side() && is_way(self.level, way));
        ways.flat_map(|way| beyond(self.level, way).0).collect()
    }

    /// Whether its whole wall is on one circle or, with an `end`, the wall there on a half circle.
    fn is_round(&self, end: Option<Facing>) -> bool {
        let points = Vec::from_iter(self.edges().flat_map(|side| self.level.wall_ends(side)));
        let bounds = Region::around(self.room.cells.iter().copied()).unwrap();
        let size = Vec2::new(bounds.width() as f32, bounds.height() as f32);
        let middle = Vec2::new(bounds.min.x as f32, bounds.min.y as f32) + size / 2.0;
        let (dx, dy) = end.map_or((0, 0), Facing::delta);
        let ahead = Vec2::new(dx as f32, dy as f32);
        let radius = if dx == 0 { size.x } else { size.y } / 2.0;
        let centre = middle + ahead * (size / 2.0 - radius);
        let mut curved = points.iter().filter(|&&point| (point - centre).dot(ahead) >= 0.0);
        curved.all(|point| (point.distance(centre) - radius).abs() < OFF_CIRCLE)
    }

    fn wall_directions(&self) -> BTreeSet<[i32; 2]> {
        let along = self.edges().map(|side| self.level.wall_ends(side)).map(|[from, to]| to - from);
        along.map(|along| (along.normalize() * 10.0).round().as_ivec2().to_array()).collect()
    }
}

fn is_way(level: &Level, side: Side) -> bool {
    level.can_cross(side) || level.gate_on(side).is_some()
}

/// The gates and the first rooms that one comes to by crossing `side`.
fn beyond(level: &Level, side: Side) -> (Vec<Gate>, Vec<&Room>) {
    let (mut gates, mut rooms) = (Vec::new(), Vec::new());
    let (mut pending, mut seen) = (vec![side], BTreeSet::from([side.cell]));
    while let Some(way) = pending.pop() {
        gates.extend(level.gate_on(way).copied());
        if let Some(room) = level.room_at(way.beyond()) {
            rooms.push(room);
        } else if seen.insert(way.beyond()) {
            let onward = way.beyond().sides().into_iter();
            pending.extend(onward.filter(|&next| is_way(level, next) && next != way.flipped()));
        }
    }
    (gates, rooms)
}

/// Checks each sentence, and returns how often each fact was told.
fn assert_notes_are_true(sample: &Sample, layout: &Layout) -> BTreeMap<String, usize> {
    static SHARED: std::sync::LazyLock<toml::Table> =
        std::sync::LazyLock::new(|| Theme::SHARED_WORDS.parse().unwrap());
    let (facts, mut told) = (&SHARED["facts"], BTreeMap::new());
    let notes = layout.iter().flat_map(|level| level.notes().iter().map(move |note| (level, note)));
    for (level, note) in notes {
        let room = level.room_at(note.cell).unwrap();
        for sentence in note.text.split_inclusive(". ").map(str::trim) {
            let claim = facts.as_table().unwrap().keys().find_map(|fact| {
                let slots = words(facts, fact).into_iter().find_map(|own| read(own, sentence))?;
                Some((fact, Claim { layout, level, room, slots }))
            });
            if let Some((fact, claim)) = claim {
                assert!(claim.is_true(fact), "room {}: {sentence}", room.id.0 + 1);
                *told.entry(fact.clone()).or_default() += 1;
            } else {
                let mut rules = sample.rules().iter();
                let rule = rules.find(|rule| words(rule, "purpose") == [purpose(room)]).unwrap();
                let is_its_own =
                    words(rule, "notes").iter().any(|own| read(own, sentence).is_some());
                assert!(is_its_own, "`{sentence}` is not about a {}", purpose(room));
            }
        }
    }
    told
}

#[test]
fn every_claim_is_true_and_every_key_secret_and_entrance_is_told() {
    let seen = std::cell::RefCell::new(BTreeSet::new());
    for sample in BUILT_IN.iter() {
        sample.each(|layout| {
            let told = assert_notes_are_true(sample, layout);
            let count = |facts: &[&str]| facts.iter().filter_map(|&fact| told.get(fact)).sum();
            let secrets = layout.gates().iter().filter(|gate| gate.kind == GateKind::Secret);
            let counts: [usize; 3] = [
                &["entrance"][..],
                &["key", "loose-key"],
                &["secret", "secret-passage", "secret-exit"],
            ]
            .map(count);
            assert_eq!(counts, [1, layout.keys().len(), secrets.count()]);
            seen.borrow_mut().extend(told.into_keys());
        });
    }
    for fact in ["round", "octagon", "apse", "dais", "pool", "flooded", "lock", "secret"] {
        assert!(seen.borrow().contains(fact), "no note told of `{fact}`");
    }
}

#[test]
fn notes_are_true_on_several_levels() {
    for sample in BUILT_IN.iter() {
        for seed in 0..3 {
            let name = &sample.file["name"];
            let layout =
                generated(&format!("theme = {name}\nlevels = 2\nlocks = 3\nseed = {seed}"));
            let told = assert_notes_are_true(sample, &layout);
            assert!(told.contains_key("key"), "{name} {seed}: {told:?}");
        }
    }
}

#[test]
fn notes_are_true_after_a_reroll_round_a_pinned_room() {
    for sample in BUILT_IN.iter() {
        let mut layout = sample.dungeons[1].clone();
        let room = layout.rooms()[0].clone();
        let mut details = room.details().clone();
        details.is_pinned = true;
        History::default().apply(&mut layout, Edit::Describe(room.id, details)).unwrap();
        let mut recipe = layout.recipe().unwrap().clone();
        recipe.seed = 2;
        let rerolled = reroll(&layout, &recipe).unwrap();
        assert_eq!(rerolled.room_at(room.center).unwrap().name(), room.name());
        assert!(!assert_notes_are_true(sample, &rerolled).is_empty());
    }
}

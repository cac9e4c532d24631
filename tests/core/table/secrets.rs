//! A players' map is one that could have come from a dungeon with no secrets.

use std::collections::{BTreeMap, BTreeSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use strum::VariantArray;
use undercroft::export::{self, ExportError, Format, Options};
use undercroft::generate::generate;
use undercroft::layout::{Boundary, Gate, GateKind, LayoutBuilder, Region, RoomRole, Side, Stairs};
use undercroft::recipe::{Generator, Setting};
use undercroft::{Cell, Facing, Kit, Layout, Level, Recipe, import};

use super::{crypt, dungeon, for_players, json, small};

/// The rock round a dungeon, for secrets to be dug in.
const MARGIN: i32 = 14;

fn ways_from(layout: &Level, cell: Cell) -> usize {
    let is_way = |to: &&Facing| {
        matches!(layout.boundary(cell.side(**to)), Boundary::Open | Boundary::Gate(_))
    };
    Facing::ALL.iter().filter(is_way).count()
}

/// A copy of a level with plain doors, to which secrets can be added.
struct Site {
    builder: LayoutBuilder,
    floor: BTreeSet<Cell>,
    /// The cells that a passage may leave from: any but the tip of a dead end.
    origins: Vec<Cell>,
    inside: Region,
}

impl Site {
    fn of(level: &Level) -> Self {
        let moved = |cell: Cell| cell.offset(MARGIN, MARGIN);
        let side = |side: Side| moved(side.cell).side(side.facing);
        let [width, height] =
            [level.width(), level.height()].map(|length| length + 2 * MARGIN as u32);
        let mut builder = LayoutBuilder::new(width, height).unwrap();
        let floor = BTreeSet::from_iter(level.floor_cells().map(moved));
        builder.floor(floor.iter().copied()).unwrap();
        level
            .partitions()
            .for_each(|partition| builder.partition(side(partition.side), partition.kind).unwrap());
        for room in level.rooms() {
            builder.room(room.role, room.cells.iter().copied().map(moved)).unwrap();
        }
        for gate in level.gates() {
            builder.gate(Gate::new(side(gate.side()), GateKind::Door, None)).unwrap();
        }
        let origins =
            level.floor_cells().filter(|&cell| ways_from(level, cell) > 1).map(moved).collect();
        let inside =
            Region::between(Cell::new(2, 2), Cell::new(width as i32 - 3, height as i32 - 3));
        Self { builder, floor, origins, inside }
    }

    /// Digs a winding passage that touches no other floor, and gives its steps.
    fn dig(&mut self, rng: &mut ChaCha8Rng) -> Vec<Side> {
        loop {
            let (mut at, mut steps) = (*self.origins.choose(rng).unwrap(), Vec::new());
            let mut facing = *Facing::ALL.choose(rng).unwrap();
            for _ in 0..rng.random_range(2..14) {
                let next = at.step(facing);
                let is_alone = next
                    .neighbours()
                    .iter()
                    .all(|beside| *beside == at || !self.floor.contains(beside));
                if !is_alone || !self.inside.contains(next) || !self.floor.insert(next) {
                    break;
                }
                self.builder.floor([next]).unwrap();
                steps.push(at.side(facing));
                at = next;
                facing = *[facing, facing, facing.left(), facing.right()].choose(rng).unwrap();
            }
            if !steps.is_empty() {
                return steps;
            }
        }
    }

    /// Adds a passage with a secret door somewhere along it, and a vault at its end.
    fn add_vault(&mut self, rng: &mut ChaCha8Rng) {
        let steps = self.dig(rng);
        self.builder.gate(Gate::new(*steps.choose(rng).unwrap(), GateKind::Secret, None)).unwrap();
        self.builder.room(RoomRole::Treasure, [steps[steps.len() - 1].beyond()]).unwrap();
    }

    /// Adds a passage to stairs, whose secret door is on the other level, above or below.
    fn with_secret_level(mut self, rng: &mut ChaCha8Rng) -> Layout {
        let (last, flight) = loop {
            let before = (self.builder.clone(), self.floor.clone());
            let last = *self.dig(rng).last().unwrap();
            let ahead =
                std::iter::successors(Some(last.beyond()), |cell| Some(cell.step(last.facing)));
            let flight = Vec::from_iter(ahead.take(5));
            if flight[1..]
                .iter()
                .all(|cell| self.inside.contains(*cell) && !self.floor.contains(cell))
            {
                break (last, flight);
            }
            (self.builder, self.floor) = before;
        };
        let own = self.builder.build().unwrap();
        let mut other = LayoutBuilder::new(own.width(), own.height()).unwrap();
        other.floor([flight[3], flight[4]]).unwrap();
        other.room(RoomRole::Treasure, [flight[4]]).unwrap();
        other.gate(Gate::new(flight[3].side(last.facing), GateKind::Secret, None)).unwrap();
        let (mut layouts, mut ends) = ([own, other.build().unwrap()], [flight[0], flight[3]]);
        if rng.random() {
            layouts.reverse();
            ends.reverse();
        }
        let mut layout = Layout::of(layouts.map(|level| level[0].clone())).unwrap();
        layout.add_stairs(Stairs::new(ends[0].on(0), ends[1].on(1))).unwrap();
        layout
    }
}

#[test]
fn secrets_that_are_added_to_a_dungeon_change_no_byte_of_the_players_files() {
    let mut rng = ChaCha8Rng::seed_from_u64(27);
    for case in 0..60 {
        let mut recipe = Recipe::new(Generator::VARIANTS[case % Generator::VARIANTS.len()]);
        recipe.seed = case as u64;
        let source = generate(&recipe).unwrap();
        let plain = Site::of(&source[0]).builder.build().unwrap();
        let mut site = Site::of(&source[0]);
        (0..rng.random_range(1..8)).for_each(|_| site.add_vault(&mut rng));
        let secret = match case % 2 {
            0 => site.builder.build().unwrap(),
            _ => site.with_secret_level(&mut rng),
        };
        let pictures = [Format::Uvtt, Format::Foundry, Format::Png, Format::Pdf]
            .into_iter()
            .filter(|_| case < 6);
        for format in
            [Format::Text, Format::Json, Format::Tmx, Format::Svg].into_iter().chain(pictures)
        {
            let file =
                |layout: &Layout| export::to_bytes(format, layout, None, &for_players()).unwrap();
            assert!(file(&plain) == file(&secret), "case {case} as {format}");
        }
        for format in [Format::Pdf, Format::Uvtt].into_iter().filter(|_| case < 4) {
            let preview = |layout| {
                export::preview("a".as_ref(), format, layout, None, &for_players()).unwrap()
            };
            assert!(preview(&plain) == preview(&secret), "case {case} previewed as {format}");
        }
    }
}

#[test]
fn a_generated_dungeon_leaves_them_no_dead_end_no_margin_and_no_empty_level() {
    let dead_ends = |levels: &Layout| {
        let is_one = |layout: &Level, cell| {
            layout.room_at(cell).is_none()
                && layout.flight_at(cell).is_none()
                && ways_from(layout, cell) < 2
        };
        levels
            .iter()
            .map(|level| level.floor_cells().filter(|&cell| is_one(level, cell)).count())
            .sum::<usize>()
    };
    let wide = |seed| {
        let rooms = r#"[{ name = "a", role = "start", size = "5x5" }, { name = "b", role = "boss" }, { name = "c", size = "5x5" }]"#;
        let links =
            r#"[{ from = "a", to = "b" }, { from = "a", to = "c", gate = "secret", width = 2 }]"#;
        let text = format!("version = 2\nseed = {seed}\nroom = {rooms}\nlink = {links}");
        generate(&Recipe::from_toml(text.as_bytes()).unwrap()).unwrap()
    };
    let generated = Generator::VARIANTS
        .iter()
        .flat_map(|&generator| (0..20).map(move |seed| dungeon(generator, seed)));
    let mut with_secrets = 0;
    for levels in generated.chain((0..10).map(crypt)).chain((0..10).map(wide)) {
        with_secrets += usize::from(levels.iter().flat_map(Level::gates).any(Gate::is_secret));
        let file = export::to_bytes(Format::Json, &levels, None, &for_players()).unwrap();
        let (written, seen) = (Layout::from_json(file).unwrap(), levels.for_players());
        assert!(dead_ends(&seen) <= dead_ends(&levels), "{:?}", levels.recipe());
        assert!(seen.iter().all(|level| !level.rooms().is_empty()));
        let mut open = seen.clone();
        open.set_all_gates_open(true);
        let reached = open.reachable_from(levels.start().unwrap());
        assert!(seen.iter().enumerate().all(|(index, level)| {
            level.floor_cells().all(|cell| reached.contains(cell.on(index)))
        }));
        let floor = Region::around(written.iter().flat_map(Level::floor_cells)).unwrap();
        assert_eq!(floor.grown(1), written[0].region());
    }
    assert!(with_secrets > 40, "{with_secrets}");
}

#[test]
fn stairs_that_stand_in_a_room_and_lead_only_to_a_secret_leave_its_floor_whole() {
    let hall = Region::between(Cell::new(1, 1), Cell::new(5, 5));
    let [mut upper, mut lower] = [(); 2].map(|()| LayoutBuilder::new(8, 7).unwrap());
    upper.floor(hall.cells()).unwrap();
    upper.room(RoomRole::Start, hall.cells()).unwrap();
    lower.floor([Cell::new(5, 3), Cell::new(6, 3)]).unwrap();
    lower.room(RoomRole::Treasure, [Cell::new(6, 3)]).unwrap();
    lower.gate(Gate::new(Cell::new(5, 3).side(Facing::East), GateKind::Secret, None)).unwrap();
    let mut layout =
        Layout::of([upper, lower].map(|builder| builder.build().unwrap()[0].clone())).unwrap();
    layout.add_stairs(Stairs::new(Cell::new(2, 3).on(0), Cell::new(5, 3).on(1))).unwrap();

    let seen = layout.for_players();
    assert_eq!((seen.count(), seen[0].flights().len(), seen[0].rooms()[0].cells.len()), (1, 0, 25));
    let mut options = for_players();
    options.level = Some(1);
    let refusal = export::to_bytes(Format::Svg, &layout, None, &options);
    assert!(matches!(refusal, Err(ExportError::SecretLevel(1))));
}

fn text_map(rows: &[&str]) -> Layout {
    let mut options = import::Options::default();
    options.legend = "secret=S".parse().unwrap();
    import::read("map", rows.join("\n").as_bytes(), &options).unwrap().layout
}

/// A hall, a vault down a passage with a secret door in it, and the boss to the south.
fn hall_with(passage: &str) -> Layout {
    let vault = format!("#.<.{passage}...#");
    let [rock, rooms] = ["############", "#...####...#"];
    text_map(&[rock, rooms, &vault, rooms, "##+#########", "#...########", "#.>.########", rock])
}

#[test]
fn on_the_masters_battle_map_a_secret_door_is_in_line_with_an_unbroken_wall() {
    const CELL: u32 = 40;
    let mut options = small();
    options.pixels_per_cell = Some(CELL);
    // The hall and its east wall.
    let picture = |file: &Value| {
        let png = BASE64_STANDARD.decode(file["image"].as_str().unwrap()).unwrap();
        image::load_from_memory(&png).unwrap().crop_imm(0, 0, 4 * CELL + CELL / 16, 4 * CELL)
    };
    let without = picture(&json(Format::Uvtt, &hall_with("####"), &options));
    for passage in ["S...", "..S.", "...S"] {
        let layout = hall_with(passage);
        let file = json(Format::Uvtt, &layout, &options);
        assert!(picture(&file) == without, "{passage}");
        assert_eq!(file["portals"].as_array().unwrap().len(), 1, "only the boss has a door");
        let wall = [json!({ "x": 8, "y": 4 }), json!({ "x": 8, "y": 6 })];
        let mut lines =
            file["line_of_sight"].as_array().unwrap().iter().map(|line| line.as_array().unwrap());
        assert!(lines.any(|line| line.len() == 2 && wall.iter().all(|end| line.contains(end))));
        assert!(export::warnings(Format::Uvtt, &layout, None, &options)[0].ends_with("8,4 to 8,6"));

        let scene = json(Format::Foundry, &layout, &options);
        let secret = scene["walls"].as_array().unwrap().iter().filter(|wall| wall["door"] == 2);
        assert_eq!(Vec::from_iter(secret.map(|wall| &wall["c"])), [&json!([160, 80, 160, 120])]);
    }
}

#[test]
fn a_secret_boss_gate_stays_secret_or_the_export_says_that_it_cannot() {
    let thin =
        import::text("thin walls\n+-+-+-+-+\n|< .|. .|\n+   +   +\n|. .S. >|\n+-+-+-+-+").unwrap();
    let thick = text_map(&["#########", "#...#...#", "#.<.S.>.#", "#...#...#", "#########"]);
    for (layout, is_thin) in [(thin, true), (thick, false)] {
        let floor = |layout: &Layout| layout.for_players()[0].floor_cells().count();
        for format in [Format::Json, Format::Tmx, Format::Uvtt, Format::Text] {
            let file = export::to_bytes(format, &layout, None, &small()).unwrap();
            let back = import::read("map", &file, &Default::default()).unwrap().layout;
            let is_told = export::warnings(format, &layout, None, &small())
                .concat()
                .contains("drops secret doors");
            assert_eq!(is_told, format == Format::Text && !is_thin, "{format}");
            assert!(is_told || floor(&back) == floor(&layout), "{format}");
        }
    }
}

#[test]
fn a_map_that_is_mostly_secret_gets_a_warning() {
    let layout = text_map(&["#########", "#..#....#", "#<.S..>.#", "#..#....#", "#########"]);
    let warnings = export::warnings(Format::Svg, &layout, None, &for_players());
    assert_eq!(
        warnings,
        ["most of the map is behind secret doors: the players see 6 of its 19 cells"]
    );
    assert_eq!(export::warnings(Format::Svg, &hall_with("S..."), None, &for_players()), [""; 0]);
}

/// The floors and the furniture of each room of a file, by the room's shape and its place among
/// the others, in cells from its centre.
fn looks(file: &Value) -> BTreeMap<[i64; 2], Vec<String>> {
    let (layout, cell_size) =
        (Layout::from_json(file.to_string()).unwrap(), file["kit"]["cell_size"].as_f64().unwrap());
    let first = layout.rooms()[0].center;
    let mut looks = BTreeMap::<_, Vec<_>>::new();
    for piece in file["pieces"].as_array().unwrap() {
        let cell: Cell = serde_json::from_value(piece["cell"].clone()).unwrap();
        let model = &file["models"][piece["model"].as_u64().unwrap() as usize];
        let Some(room) = layout.room_at(cell) else { continue };
        let off = |axis: usize, middle: i32| {
            piece["translation"][axis].as_f64().unwrap() / cell_size - f64::from(middle)
        };
        assert!(piece["role"] != "floor" || off(0, cell.x).hypot(off(2, cell.y)) < 0.01);
        if piece["role"] == "floor" || piece["role"] == "prop" {
            let place = [room.center.x - first.x, room.center.y - first.y].map(i64::from);
            looks.entry(place).or_default().push(format!(
                "{} {} {}",
                cell.x - room.center.x,
                cell.y - room.center.y,
                model["name"]
            ));
        }
    }
    looks.values_mut().for_each(|look| look.sort());
    looks
}

#[test]
fn their_rooms_have_the_masters_floors_and_furniture_but_their_file_has_no_seed() {
    let (mut same, mut all) = (0, 0);
    for (seed, kit) in (123_450..123_459).zip(Kit::BUILT_IN.iter().cycle()) {
        let mut recipe = Recipe::new([Generator::Rooms, Generator::Keep][seed as usize % 2]);
        recipe.seed = seed;
        recipe.set(Setting::Locks, Some(1)).unwrap();
        // A secret door has furniture kept clear of it, which the players must not see.
        let plain = generate(&recipe).unwrap().to_json().replace("\"secret\"", "\"door\"");
        let (layout, kit) = (Layout::from_json(plain).unwrap(), Kit::built_in(kit).unwrap());
        let file = |options: &Options| {
            export::to_bytes(Format::Json, &layout, Some(&kit), options).unwrap()
        };
        let [masters, theirs] = [Options::default(), for_players()].map(|options| file(&options));
        assert!(!String::from_utf8_lossy(&theirs).contains(&format!("\"{seed}\"")));
        let [masters, theirs] =
            [masters, theirs].map(|bytes| looks(&serde_json::from_slice(&bytes).unwrap()));
        for (room, look) in &masters {
            let lost = Vec::from_iter(look.iter().filter(|prop| !theirs[room].contains(prop)));
            let new = Vec::from_iter(theirs[room].iter().filter(|prop| !look.contains(prop)));
            // A key's stand goes with it.
            assert!(lost.len() <= 1 && new.is_empty(), "{seed} {room:?}: {lost:?} became {new:?}");
            (same, all) = (same + usize::from(lost.is_empty()), all + 1);
        }
    }
    assert!(all > 80 && all - same <= 9, "{same} of {all}");
}

//! Dressing: it leaves every path open, overlaps nothing, and can be assembled a part at a time.

use std::collections::{BTreeSet, HashSet};

use undercroft::assembly::{Options, Placed, Purpose};
use undercroft::edit::{Edit, History};
use undercroft::generate::generate;
use undercroft::glam::{IVec2, Vec3Swizzles};
use undercroft::kit::{Bounds, Role, Tag};
use undercroft::layout::{Facing, GateKind, Region};
use undercroft::recipe::{Generator, Recipe, Setting};
use undercroft::{Assembly, Cell, Kit, Layout};

use crate::support::optional_samples;

fn kits() -> Vec<Kit> {
    let built_in = ["stone", "mine", "outpost", "cave"].map(|name| Kit::open(name).unwrap());
    let folders =
        optional_samples(&["kits/kaykit-dungeon", "kits/kenney-mini-dungeon"]).into_iter();
    built_in.into_iter().chain(folders.map(|folder| Kit::open(folder).unwrap())).collect()
}

/// Square dungeons, in which bounding boxes are exact, and a hall too large to be one plot.
fn layouts() -> Vec<Layout> {
    let generated = [Generator::Rooms, Generator::Lines, Generator::Keep].map(|generator| {
        let mut recipe = Recipe::new(generator);
        (recipe.seed, recipe.width, recipe.height) = (5, 48, 40);
        recipe.set(Setting::Locks, Some(1)).unwrap();
        generate(&recipe).unwrap()
    });
    generated.into_iter().chain([hall(35)]).collect()
}

fn hall(side: usize) -> Layout {
    let (rock, row) = (format!("#{}#\n", "#".repeat(side)), format!("#{}#\n", ".".repeat(side)));
    undercroft::import::text(&format!("{rock}{}{rock}", row.repeat(side))).unwrap()
}

fn with_props(density: f32) -> Options {
    let mut options = Options::default();
    options.props = density;
    options
}

/// Runs `test` on every kit with every layout.
fn on_each(density: f32, test: impl Fn(&Layout, &Kit, &[Placed])) {
    let layouts = layouts();
    for kit in kits() {
        for layout in &layouts {
            test(layout, &kit, Assembly::new(layout, &kit, with_props(density)).pieces());
        }
    }
}

fn bounds(kit: &Kit, placed: &Placed) -> Bounds {
    kit.piece(placed.piece).bounds.transformed(placed.transform())
}

fn in_role(pieces: &[Placed], role: Role) -> impl Iterator<Item = &Placed> + Clone {
    pieces.iter().filter(move |placed| placed.role == role)
}

#[test]
fn no_prop_overlaps_another_or_the_shell() {
    on_each(2.0, |_, kit, pieces| {
        let solid = pieces.iter().filter(|placed| placed.role != Role::Floor);
        let solid: Vec<_> = solid.map(|placed| (placed, bounds(kit, placed))).collect();
        assert!(in_role(pieces, Role::Prop).count() > 20, "{} is bare", kit.name());
        for (prop, a) in solid.iter().filter(|(placed, _)| placed.role == Role::Prop) {
            for (other, b) in solid.iter().filter(|(other, _)| !std::ptr::eq(*other, *prop)) {
                // A hanging lies inside the box of its wall's trim.
                let hangs_on_it =
                    prop.facing.is_some() && matches!(other.role, Role::Wall | Role::Corner);
                let leads_to_it = other.role == Role::Portal;
                let depth = (a.max.min(b.max) - a.min.max(b.min)).min_element();
                assert!(
                    depth < 1e-4 || hangs_on_it || leads_to_it,
                    "{}: {prop:?} is in {other:?}",
                    kit.name()
                );
            }
        }
    });
}

/// The cells that a square body a quarter of a cell wide can walk into from the start.
fn cells_entered(layout: &Layout, kit: &Kit, pieces: &[Placed]) -> BTreeSet<Cell> {
    const STEPS: f32 = 10.0;
    let step = kit.cell_size() / STEPS;
    let mut closed = HashSet::new();
    let in_the_way = |placed: &&Placed| match placed.role {
        Role::Wall | Role::Post | Role::Corner => true,
        Role::Prop => placed.facing.is_none() && kit.piece(placed.piece).tag != Some(Tag::Rug),
        _ => false,
    };
    for solid in pieces.iter().filter(in_the_way).map(|placed| bounds(kit, placed)) {
        let from = (solid.min.xz() / step - 0.125 * STEPS).ceil().as_ivec2();
        let to = (solid.max.xz() / step + 0.125 * STEPS).floor().as_ivec2();
        closed.extend((from.y..=to.y).flat_map(|y| (from.x..=to.x).map(move |x| IVec2::new(x, y))));
    }
    let start = layout.start().unwrap().cell;
    let (mut open, mut cells) =
        (vec![IVec2::new(start.x, start.y) * STEPS as i32], BTreeSet::new());
    while let Some(point) = open.pop() {
        let cell = Cell::from_world((point.as_vec2() * step).extend(0.0).xzy(), kit.cell_size());
        if layout.is_floor(cell) && closed.insert(point) {
            cells.insert(cell);
            open.extend([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|way| point + way));
        }
    }
    cells
}

#[test]
fn a_body_gets_into_every_floor_cell() {
    on_each(2.0, |layout, kit, pieces| {
        let entered = cells_entered(layout, kit, pieces);
        assert_eq!(
            layout.floor_cells().find(|cell| !entered.contains(cell)),
            None,
            "{}",
            kit.name()
        );
    });
}

#[test]
fn each_region_is_its_share_of_the_whole() {
    on_each(1.0, |layout, kit, whole| {
        for corner in layout.region().cells().filter(|cell| cell.x % 13 == 0 && cell.y % 11 == 0) {
            let region = Region::between(corner, corner.offset(12, 10));
            let share = whole.iter().filter(|placed| region.contains(placed.cell));
            let alone = Assembly::of_region(layout, kit, Options::default(), region);
            assert!(share.eq(alone.pieces()), "{} in {region:?}", kit.name());
        }
    });
}

#[test]
fn without_props_every_room_is_still_lit_and_every_lock_shown() {
    on_each(0.0, |layout, kit, pieces| {
        let is_light = |placed: &Placed| kit.piece(placed.piece).flame.is_some();
        assert!(in_role(pieces, Role::Prop).all(is_light));
        let lit = pieces.iter().filter(|placed| is_light(placed));
        let lit: BTreeSet<_> =
            lit.filter_map(|placed| Some(layout.room_at(placed.cell)?.id)).collect();
        assert_eq!(lit.len(), layout.rooms().len(), "{}", kit.name());

        assert!(layout.rooms().len() == 1 || !layout.keys().is_empty());
        for key in layout.keys() {
            let shown = in_role(pieces, Role::Key).filter(|placed| placed.key == Some(key.id));
            let lying: Vec<_> = shown.clone().filter(|placed| placed.facing.is_none()).collect();
            assert!(matches!(lying[..], [only] if only.cell == key.cell));
            assert!(shown.clone().all(|mark| mark.piece == lying[0].piece));
            let gates = layout
                .gates()
                .iter()
                .filter(|gate| gate.key == Some(key.id) && gate.kind != GateKind::Secret);
            let marks = gates.filter(|gate| gate.is_first()).flat_map(|gate| [gate.side(); 2]);
            assert_eq!(Vec::from_iter(shown.filter_map(Placed::side)), Vec::from_iter(marks));
        }
    });
}

#[test]
fn kit_and_density_change_the_props_but_not_the_layout_or_the_shell() {
    let layout = &layouts()[0];
    for kit in kits() {
        let assemblies =
            [0.0, 0.4, 1.0, 2.0].map(|density| Assembly::new(layout, &kit, with_props(density)));
        let counts =
            assemblies.each_ref().map(|assembly| in_role(assembly.pieces(), Role::Prop).count());
        assert!(counts.is_sorted_by(|fewer, more| fewer < more), "{}: {counts:?}", kit.name());
        for role in [Role::Floor, Role::Wall, Role::Post, Role::Gate] {
            assert!(
                in_role(assemblies[0].pieces(), role).eq(in_role(assemblies[3].pieces(), role))
            );
        }
    }
    assert_eq!(layout, &layouts()[0]);
}

#[test]
fn rooms_hold_what_their_purpose_calls_for() {
    let (kit, layout) =
        (Kit::open("stone").unwrap(), generate(&Recipe::new(Generator::Rooms)).unwrap());
    let assembly = Assembly::new(&layout, &kit, Options::default());
    let mut seen = HashSet::new();
    for room in layout.rooms().iter().filter(|room| room.cells.len() >= 20) {
        let purpose = Purpose::of(&layout, &kit, room);
        let wanted = match purpose {
            Purpose::Entrance => Tag::Stairs,
            Purpose::BossHall | Purpose::Shrine => Tag::Shrine,
            Purpose::Treasury => Tag::Treasure,
            Purpose::StoreRoom => Tag::Storage,
            Purpose::Barracks => Tag::Bed,
            Purpose::DiningHall => Tag::Seat,
            Purpose::Library => Tag::Shelf,
            _ => continue,
        };
        let mut inside =
            assembly.pieces().iter().filter(|placed| room.cells.contains(&placed.cell));
        assert!(
            inside.any(|placed| kit.piece(placed.piece).tag == Some(wanted)),
            "{purpose} at {}",
            room.center
        );
        seen.insert(purpose);
    }
    assert!(seen.len() >= 4, "{seen:?}");
}

#[test]
fn columns_stand_where_the_map_has_them_and_go_with_their_floor() {
    let columns = [Cell::new(2, 2), Cell::new(5, 4)];
    let mut json: serde_json::Value = serde_json::from_str(&hall(6).to_json()).unwrap();
    json["columns"] = serde_json::json!(columns);
    let mut layout = Layout::from_json(json.to_string()).unwrap();
    for kit in kits() {
        let assembly = Assembly::new(&layout, &kit, with_props(0.0));
        let props = in_role(assembly.pieces(), Role::Prop).map(|placed| placed.translation);
        assert!(props.eq(columns.map(|cell| cell.to_world(kit.cell_size()))), "{}", kit.name());
    }
    History::default().apply(&mut layout, Edit::Erase(vec![columns[0]])).unwrap();
    assert_eq!(layout.columns(), &columns[1..]);
}

#[test]
fn a_room_with_columns_gets_no_other_pillars() {
    let mut options = undercroft::import::Options::default();
    options.legend = "column=O".parse().unwrap();
    // The second boss room is too large to be one plot.
    for side in [9, 27] {
        let mut rows = vec![format!("####{}", ".".repeat(side)); side];
        rows[1].replace_range(..5, "<..+>");
        for row in [3, 6] {
            rows[row].replace_range(6..11, "O...O");
        }
        let map = rows.join("\n");
        let layout = undercroft::import::read("map", map.as_bytes(), &options).unwrap().layout;
        let boss = layout.boss_room().unwrap();
        for kit in Kit::BUILT_IN.iter().map(|name| Kit::built_in(name).unwrap()) {
            let assembly = Assembly::new(&layout, &kit, Options::default());
            let pillars = assembly.pieces().iter().filter(|placed| {
                kit.piece(placed.piece).tag == Some(Tag::Pillar)
                    && boss.cells.contains(&placed.cell)
            });
            let mut cells = Vec::from_iter(pillars.map(|pillar| pillar.cell));
            cells.sort_unstable();
            assert_eq!(layout.columns().len(), 4);
            assert_eq!(cells, layout.columns(), "{}", kit.name());
        }
    }
}

#[test]
fn the_stairs_of_a_watabou_map_stand_in_its_entrance_and_leave_the_start_free() {
    let rect = |x, y, w, h| serde_json::json!({ "x": x, "y": y, "w": w, "h": h });
    // The entrance is at the origin: south of the room, east of it, and at the end of a passage.
    for (rects, inward) in [
        (vec![rect(-2, -5, 5, 5), rect(0, 0, 1, 1)], Facing::North),
        (vec![rect(-5, -1, 5, 4), rect(0, 0, 1, 1)], Facing::West),
        (vec![rect(-2, 3, 5, 5), rect(0, 0, 1, 3)], Facing::South),
    ] {
        let map = serde_json::json!({ "rects": rects, "doors": [{ "x": 0, "y": 0, "type": 3 }] });
        let imported =
            undercroft::import::read("map.json", map.to_string().as_bytes(), &Default::default());
        let layout = imported.unwrap().layout;
        let start = layout.start().unwrap().cell;
        for kit in Kit::BUILT_IN.iter().map(|name| Kit::built_in(name).unwrap()) {
            let assembly = Assembly::new(&layout, &kit, Options::default());
            let is_stairs = |placed: &&Placed| kit.piece(placed.piece).tag == Some(Tag::Stairs);
            let stairs: Vec<_> = assembly.pieces().iter().filter(is_stairs).collect();
            assert_eq!(
                Vec::from_iter(stairs.iter().map(|placed| (placed.cell, placed.yaw))),
                [(start, inward.yaw())]
            );
            let (middle, Bounds { min, max }) =
                (start.to_world(kit.cell_size()), bounds(&kit, stairs[0]));
            assert!(middle.distance(middle.clamp(min, max)) > 0.1 * kit.cell_size());
        }
    }
}

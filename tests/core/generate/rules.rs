//! What must hold of every generated layout, each worked out from the cells alone.

use std::collections::{BTreeSet, HashSet};

use undercroft::generate::generate;
use undercroft::layout::{GateKind, LayoutBuilder, Metric, PartitionKind, RoomRole, Side};
use undercroft::recipe::{Generator, Setting};
use undercroft::{Cell, Facing, Layout, Recipe};

use super::solver::{collect_keys, explore};

pub fn generate_and_check(recipe: &Recipe) {
    let layout = generate(recipe).unwrap_or_else(|error| panic!("{error}\n{}", recipe.to_toml()));
    check(recipe, &layout);
}

pub fn check(recipe: &Recipe, layout: &Layout) {
    the_builder_accepts_every_part(layout);
    let checked = std::panic::catch_unwind(|| {
        assert_eq!(layout.problems(), []);
        assert!(Layout::from_json(layout.to_json()).unwrap() == *layout, "it reads back changed");
        walls_follow_the_rule(layout);
        floor_is_connected_within_a_margin(layout);
        if recipe.generator == Generator::Keep {
            rooms_are_walled_off_but_for_their_doors(layout);
        } else if recipe.effective(Setting::BossGateWidth) == 1 {
            every_way_in_is_a_flanked_doorway(layout);
            gates_stand_alone_in_doorways(layout);
        }
        only_boss_gates_are_wide(recipe, layout);
        boss_gates_cut_off_only_the_boss_room(layout);
        treasure_is_off_the_critical_path(layout);
        locks_are_cuts_and_can_be_opened(layout);
        counts_are_exact(recipe, layout);
    });
    assert!(checked.is_ok(), "with the recipe\n{}", recipe.to_toml());
}

fn sides(layout: &Layout) -> impl Iterator<Item = Side> {
    let rows = (0..layout.height() as i32)
        .flat_map(|y| (0..layout.width() as i32).map(move |x| Cell::new(x, y)));
    let facings = [Facing::North, Facing::East, Facing::South, Facing::West];
    rows.filter(|&cell| layout.is_floor(cell))
        .flat_map(move |cell| facings.map(|facing| cell.side(facing)))
}

fn the_builder_accepts_every_part(layout: &Layout) {
    let mut builder = LayoutBuilder::new(layout.width(), layout.height()).unwrap();
    builder.floor(layout.floor_cells()).unwrap();
    for room in layout.rooms() {
        assert_eq!(builder.room(room.role, room.cells.clone()), Ok(room.id));
    }
    layout
        .partitions()
        .for_each(|partition| builder.partition(partition.side, partition.kind).unwrap());
    layout.keys().iter().for_each(|key| builder.key(key.id, key.cell).unwrap());
    layout.gates().iter().for_each(|&gate| builder.gate(gate).unwrap());
    let built = builder.build().unwrap();
    assert!(built.rooms() == layout.rooms() && built.gates() == layout.gates());
}

fn walls_follow_the_rule(layout: &Layout) {
    let thin: BTreeSet<_> = layout.partitions().map(|partition| partition.side).collect();
    assert!(thin.iter().all(|side| matches!(side.facing, Facing::East | Facing::South)));
    let expected: Vec<_> = sides(layout)
        .filter(|side| !layout.is_floor(side.beyond()) || thin.contains(side))
        .collect();
    assert_eq!(layout.wall_edges(), expected);
}

fn floor_is_connected_within_a_margin(layout: &Layout) {
    assert_eq!(explore(layout, |_| false).len(), layout.floor_cells().count());
    assert!(layout.floor_cells().all(|cell| layout.region().grown(-1).contains(cell)));
}

fn every_way_in_is_a_flanked_doorway(layout: &Layout) {
    let room = |cell| layout.room_at(cell).map(|room| room.id);
    let ways: BTreeSet<_> = sides(layout)
        .filter(|way| room(way.beyond()).is_some_and(|id| Some(id) != room(way.cell)))
        .collect();
    let doorways = layout.doorways();
    assert_eq!(doorways.iter().map(|doorway| doorway.side()).collect::<BTreeSet<_>>(), ways);
    for doorway in doorways {
        let flanks =
            [doorway.facing.left(), doorway.facing.right()].map(|to| doorway.cell.step(to));
        assert!(!flanks.iter().any(|&flank| layout.is_floor(flank)), "{doorway:?}");
        assert!(room(doorway.cell).is_none() && doorway.leads_to.is_some(), "{doorway:?}");
    }
    // No floor meets other floor only at a corner, where a diagonal step could slip through.
    for side in sides(layout).filter(|side| !layout.is_floor(side.beyond())) {
        let (beside, across) =
            (side.cell.step(side.facing.right()), side.beyond().step(side.facing.right()));
        assert!(layout.is_floor(beside) || !layout.is_floor(across), "a pinch at {side}");
    }
}

fn rooms_are_walled_off_but_for_their_doors(layout: &Layout) {
    let room = |cell| layout.room_at(cell).map(|room| (room.id, room.role));
    let mut joined = BTreeSet::new();
    for side in sides(layout).filter(|side| layout.is_floor(side.beyond())) {
        let (here, there) = (room(side.cell), room(side.beyond()));
        if layout.partition_on(side).is_some() {
            assert!(here != there || here.is_none(), "a wall within a room, at {side}");
        } else if let (Some(here), Some(there)) = (here, there)
            && here != there
            && layout.gate_on(side).is_none_or(|gate| gate.is_first())
        {
            assert!(joined.insert((here.0, there.0)), "a second way, at {side}");
        }
        let is_hidden = |(id, role)| {
            let mut ways = layout.ways_into(layout.room(id).unwrap());
            role == RoomRole::Boss
                || ways.all(|way| {
                    layout.gate_on(way).is_some_and(|gate| gate.kind == GateKind::Secret)
                })
        };
        let is_window = layout.partition_on(side) == Some(PartitionKind::Window);
        assert!(
            !is_window || !here.is_some_and(is_hidden),
            "a window gives a room away, at {side}"
        );
    }
}

fn only_boss_gates_are_wide(recipe: &Recipe, layout: &Layout) {
    for gate in layout.gates() {
        let width =
            if gate.kind == GateKind::Boss { recipe.effective(Setting::BossGateWidth) } else { 1 };
        assert_eq!(u32::from(gate.width()), width, "{gate:?}");
        assert!(
            gate.sides()
                .all(|side| layout.gate_on(side).is_some_and(|other| other.kind == gate.kind))
        );
    }
}

fn gates_stand_alone_in_doorways(layout: &Layout) {
    let cells: HashSet<_> = layout.gates().iter().map(|gate| gate.cell).collect();
    assert_eq!(cells.len(), layout.gates().len());
    for gate in layout.gates() {
        assert!(
            layout.room_at(gate.cell).is_none() && layout.room_at(gate.side().beyond()).is_some()
        );
        assert!(!gate.cell.neighbours().iter().any(|next| cells.contains(next)), "{gate:?}");
        assert_eq!(gate.open, gate.key.is_none() && gate.kind != GateKind::Secret);
    }
}

fn boss_gates_cut_off_only_the_boss_room(layout: &Layout) {
    let outside = explore(layout, |gate| gate.kind == GateKind::Boss);
    let cut_off: Vec<_> = layout.floor_cells().filter(|cell| !outside.contains(cell)).collect();
    assert_eq!(cut_off, layout.boss_room().unwrap().cells);
}

fn treasure_is_off_the_critical_path(layout: &Layout) {
    let roles: Vec<_> =
        layout.critical_path().iter().map(|&id| layout.room(id).unwrap().role).collect();
    let [RoomRole::Start, between @ .., RoomRole::Boss] = &roles[..] else { panic!("{roles:?}") };
    assert_eq!(
        [layout.rooms()[0].role, layout.rooms().last().unwrap().role],
        [RoomRole::Start, RoomRole::Boss]
    );
    assert!(between.iter().all(|&role| role == RoomRole::Plain), "{roles:?}");
}

fn locks_are_cuts_and_can_be_opened(layout: &Layout) {
    assert_eq!(collect_keys(layout), layout.keys().iter().map(|key| key.id).collect::<Vec<_>>());
    for key in layout.keys() {
        // Even with every other gate open, nothing leads round this lock.
        let outside = explore(layout, |gate| gate.key == Some(key.id));
        let mut gates = layout.gates().iter().filter(|gate| gate.key == Some(key.id)).peekable();
        assert!(gates.peek().is_some(), "{key:?} opens nothing");
        assert!(
            gates.all(
                |gate| outside.contains(&gate.cell) && !outside.contains(&gate.side().beyond())
            )
        );
    }
}

fn counts_are_exact(recipe: &Recipe, layout: &Layout) {
    let metrics = layout.metrics();
    let passages = layout.doorways().len() as u32 / 2;
    if recipe.effective(Setting::BossGateWidth) == 1 && recipe.generator != Generator::Keep {
        assert_eq!(metrics[Metric::Loops], passages + 1 - metrics[Metric::Rooms]);
    }
    for (setting, metric) in [
        (Setting::Rooms, Metric::Rooms),
        (Setting::Loops, Metric::Loops),
        (Setting::Locks, Metric::Locks),
    ] {
        assert!(recipe.get(setting).is_none_or(|asked| asked == metrics[metric]), "{setting}");
    }
}

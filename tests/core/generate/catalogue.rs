//! The seed catalogue: a few released layouts, drawn so that a failure shows what moved. The
//! snapshots never change. New behaviour comes under a new setting.

use undercroft::generate::generate;
use undercroft::layout::{GateKind, RoomRole};
use undercroft::recipe::{Generator, Setting};
use undercroft::{Cell, Layout, Recipe};

const LEGEND: &str =
    "< start  > boss  $ treasure  + door  L locked  B boss gate  S secret  a-z keys";

fn symbol(layout: &Layout, cell: Cell) -> char {
    let gate = layout.gates().iter().find(|gate| gate.cell == cell).map(|gate| gate.kind);
    let key = layout.keys().iter().find(|key| key.cell == cell);
    let role = layout.room_at(cell).filter(|room| room.center == cell).map(|room| room.role);
    match (gate, key, role) {
        (Some(GateKind::Locked), ..) => 'L',
        (Some(GateKind::Boss), ..) => 'B',
        (Some(GateKind::Secret), ..) => 'S',
        (Some(_), ..) => '+',
        (_, Some(key), _) => char::from(b'a' + key.id.0 as u8),
        (.., Some(RoomRole::Start)) => '<',
        (.., Some(RoomRole::Boss)) => '>',
        (.., Some(RoomRole::Treasure)) => '$',
        _ if layout.is_floor(cell) => '.',
        _ => '#',
    }
}

fn entry(generator: Generator, seed: u64, locks: Option<u32>) -> String {
    let mut recipe = Recipe::new(generator);
    recipe.seed = seed;
    recipe.set(Setting::Locks, locks).unwrap();
    let layout = generate(&recipe).unwrap();
    let row = |y| {
        (0..layout.width() as i32).map(|x| symbol(&layout, Cell::new(x, y))).collect::<String>()
            + "\n"
    };
    let keys = recipe.to_toml();
    let (_version, keys) = keys.split_once('\n').unwrap();
    keys.to_owned() + &(0..layout.height() as i32).map(row).collect::<String>()
}

#[test]
fn seeds_give_the_same_dungeons_as_ever() {
    for generator in [Generator::Rooms, Generator::Lines, Generator::Caves] {
        let entries = [(1, None), (2, Some(1)), (u64::MAX, Some(3))]
            .map(|(seed, locks)| entry(generator, seed, locks));
        insta::assert_snapshot!(
            generator.to_string(),
            format!("{LEGEND}\n\n{}", entries.join("\n"))
        );
    }
}

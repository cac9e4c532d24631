//! A flow's title, story, water and portcullis, and a flow with a theme.

use undercroft::kit::Role;
use undercroft::layout::{GateKind, Region};
use undercroft::{Assembly, Kit, Layout, Level, Recipe};

use super::purpose;
use crate::flow::laid_out;

const MOAT: &str = r#"
title = "The <Moat> & {Co}"
story = "It rained."
room = [
  { name = "bank" },
  { name = "moat", size = "5x4", water = "Flooded" },
  { name = "bath", size = "6x6", water = "pool" },
  { name = "ford", shape = """
    .....
    .~~..
    .....""" },
]
link = [
  { from = "bank", to = "moat", gate = "portcullis" },
  { from = "bank", to = "bath" },
  { from = "bank", to = "ford" },
]
"#;

/// The number of cells of a room that are under water, and of all its cells.
fn wet(layout: &Layout, name: &str) -> [usize; 2] {
    let found = |level: &Level| {
        let cells = &level.room_named(name)?.cells;
        Some([cells.iter().filter(|cell| level.water().contains(cell)).count(), cells.len()])
    };
    layout.iter().find_map(found).unwrap()
}

#[test]
fn a_flow_has_its_words_its_water_and_its_portcullis() {
    for seed in 0..20 {
        let layout = laid_out(MOAT, seed);
        assert_eq!(
            (layout.title(), layout.story()),
            (Some("The <Moat> & {Co}"), Some("It rained."))
        );
        let wet = ["bank", "moat", "bath", "ford"].map(|name| wet(&layout, name)[0]);
        assert_eq!(wet, [0, 20, 16, 2], "seed {seed}");
        assert!(layout.water().iter().all(|&cell| layout.floor_height(cell) == -1));
        let [gate] = layout.gates() else { panic!("{:?}", layout.gates()) };
        assert_eq!(gate.kind, GateKind::Portcullis);
        assert!(!layout.can_cross(gate.side()) && layout.can_see_across(gate.side()));
        assert!(Layout::from_json(layout.to_json()).unwrap() == layout);
    }
}

#[test]
fn the_drowned_temple_has_a_flooded_hall_a_round_sanctum_cells_tombs_and_a_sea_cave() {
    let (_, text) = Recipe::PRESETS.iter().find(|(name, _)| *name == "drowned-temple").unwrap();
    for seed in 0..10 {
        let layout = laid_out(text, seed);
        let find =
            |name| layout.iter().find_map(|level| Some((level, level.room_named(name)?))).unwrap();
        let [under_water, all] = wet(&layout, "flooded hall");
        assert_eq!(under_water, all, "seed {seed}");
        let (level, sanctum) = find("sanctum");
        let sides = sanctum.cells.iter().flat_map(|cell| cell.sides());
        let walls =
            sides.filter(|&side| level.is_wall_edge(side)).map(|side| level.wall_ends(side));
        assert!(walls.filter(|[from, to]| from.x != to.x && from.y != to.y).count() >= 16);
        assert_eq!(["cells", "tombs"].map(|name| purpose(find(name).1)), ["cell block", "crypt"]);
        let (level, cave) = find("sea cave");
        assert!(level.is_cave(cave.center) && wet(&layout, "sea cave")[0] > 0, "seed {seed}");
        let kit = Kit::built_in("stone").unwrap();
        let around = Region::around(cave.cells.iter().copied()).unwrap();
        let pieces = Assembly::of_region(level, &kit, Default::default(), around);
        let mut portals = pieces.pieces().iter().filter(|placed| placed.role == Role::Portal);
        assert!(portals.any(|portal| cave.cells.contains(&portal.cell)), "seed {seed}");
        assert!(layout.entrance().is_some(), "seed {seed}");
        assert_eq!(layout.title(), Some("The Drowned Temple"));
    }
}

//! What is guessed of a Universal VTT map: its doors, floor, grid, columns, entrance and levels.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use undercroft::import::{self, Imported};
use undercroft::kit::Role;
use undercroft::layout::{PartitionKind, Region};
use undercroft::{Assembly, Cell, Kit, Level};

use super::{assert_warns, read};

type Line = Vec<[f32; 2]>;

/// A file whose picture is 24 cells by 20.
#[derive(Clone, Default)]
struct Map {
    origin: [f32; 2],
    walls: Vec<Line>,
    objects: Vec<Line>,
    /// Each with whether it is closed.
    portals: Vec<(Line, bool)>,
}

impl Map {
    fn of(walls: impl Into<Vec<Line>>) -> Self {
        Self { walls: walls.into(), ..Self::default() }
    }

    /// Two rooms, with a wall between them at x = 8.
    fn house() -> Self {
        Self::of([rectangle([2.0, 2.0], [14.0, 9.0]), vec![[8.0, 2.0], [8.0, 9.0]]])
    }

    /// Adds a portal that runs south from `x`, `y`.
    fn portal(mut self, [x, y]: [f32; 2], width: f32, is_closed: bool) -> Self {
        self.portals.push((vec![[x, y], [x, y + width]], is_closed));
        self
    }

    fn json(&self) -> String {
        let point = |[x, y]: &[f32; 2]| json!({ "x": x, "y": y });
        let line = |line: &Line| Value::from_iter(line.iter().map(point));
        let portal =
            |(ends, closed): &(Line, bool)| json!({ "bounds": line(ends), "closed": closed });
        let file = json!({
            "resolution": { "map_origin": point(&self.origin), "map_size": point(&[24.0, 20.0]) },
            "line_of_sight": Value::from_iter(self.walls.iter().map(line)),
            "objects_line_of_sight": Value::from_iter(self.objects.iter().map(line)),
            "portals": Value::from_iter(self.portals.iter().map(portal)),
        });
        file.to_string()
    }

    fn read(&self) -> Imported {
        read(self.json())
    }
}

fn rectangle([west, north]: [f32; 2], [east, south]: [f32; 2]) -> Line {
    vec![[west, north], [east, north], [east, south], [west, south], [west, north]]
}

fn circle([x, y]: [f32; 2], radius: f32) -> Line {
    let turns = (0..=24u8).map(|nth| f32::from(nth % 24) * std::f32::consts::TAU / 24.0);
    turns.map(|turn| [x + radius * turn.cos(), y + radius * turn.sin()]).collect()
}

/// The floor cells, the gates and the windows.
fn counts(map: &Imported) -> (usize, usize, usize) {
    let windows =
        map.layout.partitions().filter(|partition| partition.kind == PartitionKind::Window);
    (map.layout.floor_cells().count(), map.layout.gates().len(), windows.count())
}

#[test]
fn an_open_portal_is_a_door_only_if_it_is_wide_enough_and_the_only_way_in() {
    let open = Map::house().portal([8.0, 3.0], 1.0, false);
    assert_eq!(counts(&open.read()), (84, 1, 0));
    assert_eq!(
        open.read().warnings,
        ["open portals that are the only way in are taken as doors: 1"]
    );
    assert_eq!(counts(&open.clone().portal([8.0, 6.0], 1.0, true).read()), (84, 1, 1));
    assert_eq!(counts(&Map::house().portal([8.0, 3.1], 0.8, false).read()), (84, 0, 1));

    let front = open.portal([2.0, 4.0], 1.0, false);
    assert_eq!(counts(&front.read()), (85, 2, 0));
    assert_eq!(counts(&front.portal([14.0, 4.0], 1.0, false).read()), (84, 1, 0));
}

#[test]
fn a_narrow_closed_portal_is_a_window_unless_it_must_be_a_door() {
    let house = Map::house().portal([8.0, 3.0], 1.0, true);
    let shut = house.portal([8.0, 6.1], 0.78, true).portal([2.0, 4.1], 0.78, true).read();
    assert_eq!(counts(&shut), (84, 1, 1));
    assert_warns(&shut, "narrower than a door are taken as windows: 2");

    let small_doors = Map::house().portal([8.0, 3.2], 0.5, true).portal([2.0, 4.2], 0.5, true);
    assert_eq!(counts(&small_doors.read()), (85, 2, 0));
}

#[test]
fn doubtful_and_lost_floor_is_told_of() {
    let yard = rectangle([1.0, 1.0], [20.0, 15.0]);
    let fence = vec![[2.0, 17.0], [22.0, 17.0]];
    for (walls, words) in [
        (
            vec![yard.clone(), rectangle([5.0, 6.0], [8.0, 11.0])],
            "15 cells that are walled in with no door are taken as rock, beginning at (5, 6)",
        ),
        (
            vec![yard.clone(), rectangle([26.0, 1.0], [30.0, 5.0])],
            "past the edge of the picture are cut off: 4",
        ),
        (vec![], "it has no walls"),
        (vec![fence.clone()], "its walls close nothing in"),
        (vec![rectangle([2.0, 2.0], [8.0, 8.0]), fence], "45% of its walls close in no floor"),
        (vec![rectangle([2.0, 2.0], [5.0, 5.0])], "only 9 of its 480 cells"),
    ] {
        assert_warns(&Map::of(walls).read(), words);
    }
    let pillared = Map::of([yard, rectangle([5.0, 6.0], [6.0, 7.0])]).read();
    assert!(
        pillared.warnings.iter().all(|warning| warning.contains("boss")),
        "{:?}",
        pillared.warnings
    );
}

#[test]
fn a_nook_that_a_wall_cuts_off_is_rock() {
    let nook = vec![[14.0, 4.0], [15.0, 4.0], [15.0, 6.0], [14.0, 6.0]];
    let map = Map::of([rectangle([2.0, 2.0], [14.0, 9.0]), nook]).read();
    assert_eq!((counts(&map).0, map.layout.problems().len()), (84, 0));
    assert_warns(&map, "2 cells that are walled in");
}

#[test]
fn walls_that_share_a_shifted_grid_go_back_to_it() {
    for origin in [[0.5, 0.5], [-0.5, 0.0], [0.25, -1.4], [0.0, 0.7]] {
        let map = Map { origin, ..Map::house().portal([8.0, 3.0], 1.0, true) }.read();
        assert_eq!((counts(&map), map.layout.partitions().count()), ((84, 1, 0), 6), "{origin:?}");
        assert_eq!(map.warnings, [""; 0], "{origin:?}");
    }
}

#[test]
fn small_compact_outlines_are_columns_and_furniture_is_not() {
    let mut hall = Map::of([rectangle([2.0, 2.0], [14.0, 12.0]), circle([8.5, 10.0], 0.3)]);
    hall.objects =
        vec![circle([5.0, 5.0], 0.4), circle([11.0, 5.0], 0.4), rectangle([7.0, 6.0], [8.0, 7.0])];
    let columns = [[5, 5], [10, 5], [7, 6], [8, 9]].map(Cell::from);
    let map = hall.read();
    assert_eq!((map.layout.columns(), counts(&map).0), (&columns[..], 120));
    assert!(!columns.contains(&map.layout.start().unwrap().cell));
    assert!(
        map.warnings.iter().all(|warning| !warning.contains("not shown")),
        "{:?}",
        map.warnings
    );

    hall.objects.extend([rectangle([3.0, 8.0], [4.0, 10.0]), circle([20.0, 5.0], 0.4)]);
    assert_eq!(hall.read().layout.columns(), columns);
    assert_warns(&hall.read(), "not shown: the outlines of objects");
}

#[test]
fn a_hall_is_closed_at_its_mouth_however_wide_and_whatever_sticks_out() {
    for (width, south) in [(6.0, 14.0), (6.0, 20.0), (15.0, 14.0), (15.0, 20.0)] {
        let east = 4.0 + width;
        let hall = vec![[4.0, south], [4.0, 2.0], [east, 2.0], [east, south]];
        let spurs = [(4.0, 2.0), (east, east + 2.0)]
            .map(|(from, to)| vec![[from, south - 3.0], [to, south - 3.0]]);
        for walls in [vec![hall.clone()], [&[hall][..], &spurs].concat()] {
            let map = Map::of(walls).read();
            assert_eq!(counts(&map).0, (width * (south - 2.0)) as usize, "{width} to {south}");
            assert_warns(&map, "gaps in its outer walls are closed: 1");
            assert_eq!(map.layout.start().unwrap().cell.y, south as i32 - 1);
        }
    }
}

#[test]
fn the_rock_between_two_passages_that_end_side_by_side_stays_rock() {
    for south in [17.0, 20.0] {
        let outer = vec![[4.0, south], [4.0, 4.0], [14.0, 4.0], [14.0, south]];
        let inner = vec![[8.0, south], [8.0, south - 8.0], [10.0, south - 8.0], [10.0, south]];
        assert_eq!(counts(&Map::of([outer, inner]).read()).0, 10 * (south as usize - 4) - 16);
    }
}

#[test]
fn the_start_is_at_the_way_in_from_outside() {
    let house = Map::house().portal([8.0, 3.0], 1.0, true).portal([14.0, 5.0], 1.0, true);
    let layout = house.read().layout;
    assert_eq!(layout.start(), Some(Cell::new(14, 5).on(0)));
    assert!(layout.boss_room().unwrap().center.x < 8);
    assert_eq!(layout.problems(), []);

    // The wider door is the main one, and a shed's door does not count.
    let mut estate = house.portal([2.0, 4.0], 2.0, true).portal([17.0, 12.0], 3.0, true);
    estate.walls.push(rectangle([17.0, 11.0], [20.0, 16.0]));
    assert_eq!(estate.read().layout.start().unwrap().cell.x, 1);

    let cropped = Map::of([rectangle([3.0, 5.0], [30.0, 7.0])]).read().layout;
    assert_eq!(cropped.start().unwrap().cell.x, 23);
    let hut = Map::of([rectangle([3.0, 3.0], [9.0, 9.0])]).portal([3.0, 5.0], 1.0, true);
    assert!(hut.read().layout.boss_room().is_none());
}

#[test]
fn the_way_in_is_built_at_an_entrance_of_any_width() {
    let kit = Kit::built_in("stone").unwrap();
    let hall = vec![[4.0, 14.0], [4.0, 2.0], [15.0, 2.0], [15.0, 14.0]];
    let hut = |width| Map::of([rectangle([3.0, 3.0], [9.0, 9.0])]).portal([3.0, 4.0], width, true);
    for map in [Map::of([hall]), hut(1.0), hut(2.0), hut(3.0)] {
        let layout = map.read().layout;
        let assembly = Assembly::new(&layout, &kit, Default::default());
        let portal = assembly.pieces().iter().find(|placed| placed.role == Role::Portal).unwrap();
        assert!(Region::from(layout.start().unwrap().cell).grown(1).contains(portal.cell));
    }
}

fn stacked(maps: &[Map]) -> import::Imported {
    let folder = tempfile::tempdir().unwrap();
    let paths = Vec::from_iter((0..maps.len()).map(|nth| folder.path().join(nth.to_string())));
    paths.iter().zip(maps).for_each(|(path, map)| std::fs::write(path, map.json()).unwrap());
    import::stack(&paths, &Default::default()).unwrap()
}

#[test]
fn floors_of_one_size_and_origin_stay_in_line() {
    let tower = Map::of([rectangle([0.0, 0.0], [7.0, 8.0])]);
    let house = Map::house().portal([8.0, 3.0], 1.0, true);
    let ground = house.clone().portal([2.0, 4.0], 1.0, true);
    let all = stacked(&[tower.clone(), house.clone(), ground.clone()]);
    let east_and_south = |level: &Level| Region::around(level.floor_cells()).unwrap().max;
    // The tower touches the border, so all get one line of rock there.
    let corners = [[7, 8], [14, 9], [14, 9]].map(Cell::from);
    assert_eq!(Vec::from_iter(all.layout.iter().map(east_and_south)), corners);
    assert_eq!((all.layout.stairs().count(), all.layout.problems().len()), (2, 0));
    assert!(all.warnings.iter().all(|warning| !warning.contains("moved")), "{:?}", all.warnings);

    let elsewhere = stacked(&[house, Map { origin: [-3.0, -3.0], ..ground }]);
    assert_eq!(elsewhere.layout.stairs().count(), 1, "{:?}", elsewhere.warnings);
    assert!(elsewhere.warnings.iter().all(|warning| !warning.contains("in line")));
}

#[test]
fn scribble_gives_a_layout_that_can_be_saved_and_opened() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    for case in 0..40 {
        let mut point = || [0; 2].map(|_| f32::from(rng.random_range(-6i8..54)) / 2.0);
        let mut map =
            Map::of(Vec::from_iter((0..case % 9).map(|_| vec![point(), point(), point()])));
        map.objects = Vec::from_iter((0..6).map(|_| circle(point(), 0.5)));
        let map = (0..case % 7).fold(map, |map, nth| map.portal(point(), 1.0, nth % 2 == 0));
        let layout = map.read().layout;
        assert_eq!(read(layout.to_json()).layout, layout, "{case}");
    }
}

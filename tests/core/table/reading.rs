//! Reading Universal VTT that other programs wrote.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use undercroft::glam::Vec2;
use undercroft::import::{self, ImportError, Imported};
use undercroft::layout::PartitionKind::{Wall, Window};
use undercroft::layout::Steps;
use undercroft::{Cell, Layout};

use crate::support::sample;

fn line(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Value {
    points.into_iter().map(Into::into).map(|at: Vec2| json!({ "x": at.x, "y": at.y })).collect()
}

fn file(walls: Vec<Value>, doors: Vec<Value>) -> Value {
    let doors =
        Vec::from_iter(doors.iter().map(|bounds| json!({ "bounds": bounds, "closed": true })));
    let resolution = json!({ "map_size": { "x": 30, "y": 30 } });
    json!({ "format": 0.3, "resolution": resolution, "line_of_sight": walls, "portals": doors })
}

fn read(file: &Value) -> Result<Imported, ImportError> {
    import::read("map", file.to_string().as_bytes(), &Default::default())
}

fn square(min: f32, max: f32) -> Value {
    line([[min, min], [max, min], [max, max], [min, max], [min, min]])
}

fn is_joined(layout: &Layout, ends: [Vec2; 2]) -> bool {
    let [from, to] = ends.map(|at| Cell::from(at.as_ivec2().to_array()));
    assert!(layout.is_floor(from) && layout.is_floor(to));
    layout.shortest_path(from, to, Steps::Orthogonal).is_some()
}

#[test]
fn walls_doors_and_windows_stand_on_sides_and_a_slanting_wall_slants() {
    let map =
        import::open("tests/fixtures/maps/uvtt.dd2vtt".as_ref(), &Default::default()).unwrap();
    let partitions =
        map.layout.partitions().map(|partition| (partition.side.cell.y, partition.kind));
    assert_eq!(Vec::from_iter(partitions), [(1, Wall), (3, Wall), (4, Window)]);
    assert_eq!((map.layout.floor_cells().count(), map.layout.gates().len()), (31, 1));
    assert!(map.warnings.is_empty() && !map.layout.is_square());
}

#[test]
fn a_pillar_is_rock_a_gap_is_closed_and_open_ground_is_floor() {
    let floor = |walls| read(&file(walls, vec![])).unwrap().layout.floor_cells().count();
    assert_eq!(floor(vec![square(2.0, 12.0), square(5.0, 8.0)]), 91);
    assert_eq!(
        floor(vec![line([
            [8.0, 2.0],
            [12.0, 2.0],
            [12.0, 12.0],
            [2.0, 12.0],
            [2.0, 2.0],
            [5.0, 2.0]
        ])]),
        100
    );
    assert_eq!(floor(vec![line([[2.0, 2.0], [8.0, 2.0]])]), 900);
}

#[test]
fn walls_that_were_enlarged_about_the_middle_go_back_to_the_grid() {
    let enlarged = |at: f32| 15.0 + (at - 15.0) * 1.054;
    let map = read(&file(vec![square(enlarged(2.0), enlarged(21.0))], vec![])).unwrap();
    assert_eq!(map.layout.floor_cells().count(), 19 * 19);
    assert!(map.warnings.iter().all(|warning| !warning.contains("grid")), "{:?}", map.warnings);
}

/// Two rooms and a passage that is narrower than a cell, all turned by any angle.
#[test]
fn snapping_closes_no_way_and_opens_no_leak() {
    let mut rng = ChaCha8Rng::seed_from_u64(17);
    for case in 0..150 {
        let turn = Vec2::from_angle(rng.random_range(0.0..6.3));
        let middle = Vec2::new(rng.random_range(14.0..16.0), rng.random_range(14.0..16.0));
        let place = |at: [f32; 2]| middle + turn.rotate(at.into());
        let (half, long) = (rng.random_range(0.3..1.2), rng.random_range(0.2..3.0));
        let flank = |y: f32| {
            let right = [[9.0, 0.0], [9.0, 3.0], [long, 3.0], [long, half], [0.0, half]];
            let left = right.into_iter().rev().skip(1).map(|[x, y]| [-x, y]);
            line(right.into_iter().chain(left).map(|at| place([at[0], at[1] * y])))
        };
        let (outline, across) =
            (vec![flank(1.0), flank(-1.0)], line([[0.0, half], [0.0, -half]].map(place)));
        let ends = [[-6.0, 0.0], [6.0, 0.0]].map(place);
        let layout = |walls, doors| read(&file(walls, doors)).unwrap().layout;

        assert!(is_joined(&layout(outline.clone(), vec![]), ends), "{case} is closed");
        let walled = layout([outline.clone(), vec![across.clone()]].concat(), vec![]);
        assert!(!is_joined(&walled, ends), "{case} leaks");
        let mut gated = layout(outline, vec![across]);
        for is_open in [true, false] {
            gated.set_all_gates_open(is_open);
            assert_eq!(is_joined(&gated, ends), is_open, "{case} with a door");
        }
    }
}

#[test]
fn bad_files_get_a_message() {
    let with = |key: &str, value: Value| {
        let mut file = file(vec![square(2.0, 9.0)], vec![]);
        *file.pointer_mut(key).unwrap() = value;
        read(&file)
    };
    let long =
        line((0..40_000).map(|nth| [-1e30, 1e30].map(|far| if nth % 2 == 0 { far } else { 0.0 })));
    for (key, value, word) in [
        ("/resolution/map_size/x", json!(-3), "from 1 to 4096"),
        ("/resolution/map_size", json!({ "x": 4000, "y": 4000 }), "1048576 cells"),
        ("/line_of_sight/0/1/x", json!("far"), "line_of_sight[0][1].x"),
        ("/line_of_sight", json!([long, long]), "long in all"),
        ("/portals", json!([{ "bounds": [] }]), "portals[0].bounds"),
    ] {
        let message = with(key, value).unwrap_err().to_string();
        assert!(message.contains(word), "{message}");
    }
    assert!(with("/portals", json!([{ "bounds": line([[3.0, 3.0]; 2]) }])).is_ok());
}

#[test]
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn the_samples_open_with_their_counts() {
    let folder = sample("maps/uvtt");
    // The portals, and where all walls are on the grid, the enclosed cells and the walls among them.
    for (name, portals, enclosed) in [
        ("imagix-samplemap", 2, Some((64, 4))),
        ("akesari12-hobblestone", 10, None),
        ("oganm-test", 3, None),
        ("hinnful-sample-map", 19, None),
        ("hinnful-cave-map", 25, None),
        ("mbround18-safe-room", 0, Some((72, 0))),
        ("mbround18-the-litch-and-his-tomb", 5, None),
    ] {
        let map =
            import::open(&folder.join(format!("{name}.dd2vtt")), &Default::default()).unwrap();
        let count =
            |kind| map.layout.partitions().filter(|partition| partition.kind == kind).count();
        assert!(
            enclosed.is_none_or(|counts| counts == (map.layout.floor_cells().count(), count(Wall))),
            "{name}"
        );
        assert!(
            map.warnings
                .iter()
                .all(|warning| !warning.contains("no place") && !warning.starts_with("ways")),
            "{name}: {:?}",
            map.warnings
        );
        let is_the_tomb = name.ends_with("tomb");
        assert!(!is_the_tomb || map.layout.start() == Some(Cell::new(7, 12).on(0)));
        let walled = map.warnings.iter().find(|warning| warning.starts_with("windows"));
        let walled =
            walled.map_or(0, |warning| warning.rsplit(' ').next().unwrap().parse().unwrap());
        assert!(map.layout.gates().len() + count(Window) + walled >= portals, "{name}");
    }
}

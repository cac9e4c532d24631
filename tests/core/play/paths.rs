//! Paths are measured against the colliders, which they are not allowed to touch.

use undercroft::assembly::{Collider, ColliderKind};
use undercroft::glam::Vec3;
use undercroft::layout::{Place, Steps};
use undercroft::play::{KeyRing, Navigator, Path, Refusal};
use undercroft::{Assembly, Cell, Kit, Layout};

use super::{clearance, drawn, dungeon, kits, stone};
use crate::support::with_props;

fn assert_walkable(path: &Path, radius: f32, colliders: &[Collider], kit: &Kit, what: &str) {
    let is_trodden =
        |collider: &&Collider| matches!(collider.kind, ColliderKind::Floor | ColliderKind::Stairs);
    for &[from, to] in path.points.array_windows() {
        let (min, max) = (from.min(to) - kit.cell_size(), from.max(to) + kit.cell_size());
        let is_near = |collider: &&Collider| {
            collider.bounds.min.cmple(max).all() && collider.bounds.max.cmpge(min).all()
        };
        let near = Vec::from_iter(colliders.iter().filter(is_near));
        let count = (from.distance(to) / radius * 2.0).ceil().max(1.0);
        for feet in (0..=count as u32).map(|nth| from.lerp(to, nth as f32 / count)) {
            for collider in near
                .iter()
                .filter(|collider| matches!(collider.kind, ColliderKind::Wall | ColliderKind::Prop))
            {
                assert!(
                    clearance(feet, collider, kit) > 0.99 * radius,
                    "{what}: {feet} meets {collider:?}"
                );
            }
            let drop =
                |collider: &Collider| {
                    feet.distance(feet.clamp(
                        collider.bounds.min.with_y(collider.bounds.max.y),
                        collider.bounds.max,
                    ))
                };
            let ground = near.iter().copied().filter(is_trodden).map(drop).fold(f32::MAX, f32::min);
            assert!(ground < 0.2 * kit.wall_height(), "{what}: {feet} is {ground} off the ground");
        }
    }
}

fn walk_everywhere(kit: &Kit, seed: u64) {
    let (mut layout, radius) = (dungeon(seed), 0.1 * kit.cell_size());
    layout.set_all_gates_open(true);
    let colliders = Assembly::colliders(&layout, kit, Default::default(), layout.region().grown(1));
    let navigator = Navigator::new(&layout, kit, Default::default(), radius);
    let start = layout.start().unwrap();
    for (index, level) in layout.iter().enumerate() {
        let rooms = level.rooms().iter().map(|room| room.center);
        for goal in rooms.chain(level.keys().iter().map(|key| key.cell)).map(|cell| cell.on(index))
        {
            let what = format!("{}, seed {seed}, to {goal}", kit.name());
            let [from, to] = [start, goal].map(|place| layout.position_of(place, kit));
            let path = navigator.path(&layout, from, to).unwrap_or_else(|| panic!("{what}: none"));
            assert_walkable(&path, radius, &colliders, kit, &what);
            assert!(path.point_at(f32::MAX).distance(to) < kit.cell_size(), "{what}");
            let cells = layout.shortest_path(start, goal, Steps::Orthogonal).unwrap().len() as f32;
            let most = (1.4 * cells + 3.0) * kit.cell_size();
            assert!(path.length() < most, "{what}: {} m for {cells} cells", path.length());
        }
    }
}

#[test]
fn a_body_reaches_every_room_and_key_clear_of_the_colliders_and_on_the_ground() {
    for (nth, kit) in (0..).zip(kits()) {
        (0..4).for_each(|seed| walk_everywhere(&kit, 4 * nth + seed));
    }
}

#[test]
#[ignore = "slow"]
fn a_body_does_so_on_many_seeds() {
    kits().iter().for_each(|kit| (100..160).for_each(|seed| walk_everywhere(kit, seed)));
}

fn bare_path(layout: &Layout, radius: f32, from: [i32; 2], to: [i32; 2]) -> Option<Path> {
    let kit = stone();
    let [from, to] = [from, to].map(|point| layout.position_of(Cell::from(point).on(0), &kit));
    Navigator::new(layout, &kit, with_props(0.0), radius).path(layout, from, to)
}

#[test]
fn a_path_is_straight_across_a_hall_and_hugs_a_corner() {
    let hall = drawn(&format!("{0}\n{1}{0}\n", "#".repeat(12), "#..........#\n".repeat(7)));
    for to in [[10, 7], [10, 2], [2, 7], [10, 1], [7, 7], [1, 1]] {
        assert_eq!(bare_path(&hall, 0.3, [1, 1], to).unwrap().points.len(), 2, "{to:?}");
    }
    let bend = drawn("######\n#....#\n####.#\n####.#\n####.#\n######\n");
    let path = bare_path(&bend, 0.3, [1, 1], [4, 4]).unwrap();
    assert_eq!(path.points.len(), 3);
    assert!(path.length() < 6.0 * stone().cell_size() - 0.5);
    assert_eq!(path.point_at(-1.0), path.points[0]);
    assert!((path.point_at(2.0).distance(path.points[0]) - 2.0).abs() < 1e-4);
}

#[test]
fn a_stout_body_takes_the_wide_way_or_none() {
    let rows = "###########\n#...###...#\n#.........#\n#...###...#\n#...###...#\n";
    let narrow = drawn(&format!("{rows}###########\n"));
    let both = drawn(&format!("{rows}#.........#\n#.........#\n###########\n"));
    let length = |levels, radius| Some(bare_path(levels, radius, [2, 2], [8, 2])?.length());
    assert_eq!(length(&narrow, 1.6), None);
    assert!(length(&both, 1.6).unwrap() > length(&both, 0.3).unwrap() + 6.0);
}

#[test]
fn closed_gates_stop_a_path_unless_its_keys_open_them() {
    let kit = stone();
    for seed in 0..8 {
        let mut layout = dungeon(seed);
        let navigator = Navigator::new(&layout, &kit, Default::default(), 0.3);
        let at = |place: Option<Place>| layout.position_of(place.unwrap(), &kit);
        let (start, boss) = (at(layout.start()), at(layout.boss()));
        let all =
            KeyRing::from_iter(layout.iter().flat_map(|level| level.keys()).map(|key| key.id));
        assert_eq!(navigator.path(&layout, start, boss), None);
        assert_eq!(navigator.path_with_keys(&layout, start, boss, &KeyRing::default()), None);
        let gates = navigator.path_with_keys(&layout, start, boss, &all).unwrap().gates;

        layout.set_all_gates_open(false);
        for &(level, side) in &gates {
            assert_eq!(navigator.path(&layout, start, boss), None);
            layout.set_gate_open(level, side, true);
        }
        assert_eq!(navigator.path(&layout, start, boss).unwrap().gates, gates);
    }
}

#[test]
fn a_one_way_gate_opens_for_a_path_only_from_its_doorway() {
    let recipe = "version = 2\ngenerator = 'flow'\n[[room]]\nname = 'a'\nrole = 'start'\n\
        [[room]]\nname = 'b'\n[[room]]\nname = 'c'\nrole = 'boss'\n\
        [[link]]\nfrom = 'a'\nto = 'b'\none_way = true\n[[link]]\nfrom = 'b'\nto = 'c'\n";
    let recipe = undercroft::Recipe::from_toml(recipe.as_bytes()).unwrap();
    let (layout, kit) = (undercroft::generate::generate(&recipe).unwrap(), stone());
    let at = |name| layout[0].position_of(layout[0].room_named(name).unwrap().center, &kit);
    let (navigator, keys) =
        (Navigator::new(&layout, &kit, with_props(0.0), 0.3), KeyRing::default());
    assert!(navigator.path_with_keys(&layout, at("a"), at("b"), &keys).is_some());
    assert_eq!(navigator.path_with_keys(&layout, at("b"), at("a"), &keys), None);
    let gate = layout[0].gates().iter().find(|gate| gate.is_one_way).unwrap();
    let beyond = layout[0].position_of(gate.side().beyond(), &kit);
    assert_eq!(keys.try_gate(gate, beyond, &kit), Err(Refusal::WrongSide));
}

#[test]
fn nonsense_gets_no_path_and_no_panic() {
    let (layout, kit) = (dungeon(0), stone());
    let start = layout.position_of(layout.start().unwrap(), &kit);
    for radius in [f32::NAN, -1.0, 0.0, f32::INFINITY] {
        let navigator = Navigator::new(&layout, &kit, with_props(0.0), radius);
        for odd in [Vec3::NAN, Vec3::INFINITY, Vec3::MAX, Vec3::MIN, Vec3::splat(-50.0)] {
            assert_eq!(
                navigator.path(&layout, start, odd).or(navigator.path(&layout, odd, start)),
                None
            );
            assert!(!layout.can_see(start, odd, &kit));
        }
        // Nor does the dungeon that it was not made for.
        navigator.path(&drawn("###\n#.#\n###\n"), start, start);
    }
}

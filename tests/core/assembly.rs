//! The shell of an assembly, and its colliders.

use std::collections::{BTreeMap, BTreeSet};

use strum::VariantArray;
use undercroft::assembly::{Anchor, Collider, ColliderKind, Placed};
use undercroft::glam::{Vec3, Vec3Swizzles};
use undercroft::kit::{Bounds, Role};
use undercroft::layout::{GateKind, Neighbours, Region, RoomRole};
use undercroft::recipe::Generator;
use undercroft::{Assembly, Cell, Kit, Layout};

use crate::lopsided::{self, CELL, every_joint};
use crate::support::{locked_dungeon, with_props};

fn in_role(layout: &Layout, kit: &Kit, role: Role) -> Vec<Placed> {
    let assembly = Assembly::new(layout, kit, with_props(0.0));
    assembly.pieces().iter().copied().filter(|placed| placed.role == role).collect()
}

fn blocks() -> Kit {
    lopsided::misfitted("wall", &["node = 'block'"])
}

fn in_world(placed: &Placed, kit: &Kit) -> Bounds {
    kit.piece(placed.piece).bounds.transformed(placed.transform())
}

#[test]
fn each_wall_edge_has_one_slab_with_its_front_to_the_floor() {
    let layout = every_joint();
    let walls = in_role(&layout, &lopsided::kit(), Role::Wall);
    assert_eq!(Vec::from_iter(walls.iter().filter_map(Placed::side)), layout.wall_edges());
    for wall in walls {
        let half_a_cell_before = wall.transform().transform_point3(Vec3::Z * CELL / 2.0);
        let middle = Vec3::new(wall.cell.x as f32, 0.0, wall.cell.y as f32) * CELL;
        assert!(half_a_cell_before.distance(middle) < 1e-4, "{wall:?}");
    }
}

#[test]
fn each_floor_cell_has_one_floor_and_a_ceiling_only_if_asked() {
    let (layout, kit) = (every_joint(), lopsided::kit());
    let mut roofed = with_props(0.0);
    roofed.ceiling = true;
    let assembly = Assembly::new(&layout, &kit, roofed);
    for role in [Role::Floor, Role::Ceiling] {
        let tiles = assembly.pieces().iter().filter(|placed| placed.role == role);
        assert!(tiles.map(|placed| placed.cell).eq(layout.floor_cells()));
    }
    assert_eq!(in_role(&layout, &kit, Role::Ceiling), []);
}

#[test]
fn one_post_stands_where_walls_turn_or_cross_and_at_each_end_of_a_gate() {
    let kit = lopsided::kit();
    // In half cells, so that a vertex is whole numbers.
    let vertex = |point: Vec3| (point.xz() / CELL * 2.0).round().as_ivec2().to_array();
    let side_by_side = undercroft::import::text("######\n#<.+.#\n#..+>#\n######").unwrap();
    for layout in [every_joint(), side_by_side, locked_dungeon(Generator::Rooms, 1)] {
        let turns = layout.region().grown(1).cells().filter(|cell| {
            let [a, b, c, d] =
                [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| layout.is_floor(cell.offset(x, y)));
            (a != b || c != d) && (a != c || b != d)
        });
        let mut expected = BTreeSet::from_iter(turns.map(|turn| [turn.x * 2 + 1, turn.y * 2 + 1]));
        for gate in layout.gates() {
            let along = gate.facing.right().to_world() * f32::from(gate.width()) * CELL / 2.0;
            expected.extend([along, -along].map(|end| vertex(gate.middle(CELL) + end)));
        }
        let posts = in_role(&layout, &kit, Role::Post);
        let mut found = Vec::from_iter(posts.iter().map(|post| vertex(post.translation)));
        found.sort_unstable();
        assert_eq!(found, Vec::from_iter(expected));
    }
}

#[test]
fn each_piece_is_beside_its_anchor() {
    let (layout, kit) = (locked_dungeon(Generator::Rooms, 1), Kit::built_in("stone").unwrap());
    let (size, mut seen) = (kit.cell_size(), BTreeSet::new());
    for placed in Assembly::new(&layout, &kit, with_props(1.0)).pieces() {
        let (kind, point, slack) = match placed.anchor {
            Anchor::Cell(cell) => ("cell", cell.to_world(size), 0.5),
            Anchor::Wall(edge) if layout.is_wall_edge(edge) || placed.role == Role::Riser => {
                ("wall", edge.to_world(size), 0.25)
            }
            Anchor::Vertex(cell) => ("vertex", cell.to_world(size) - size / 2.0, 0.05),
            Anchor::Gate(side) => {
                ("gate", layout.gate_on(side).unwrap().side().to_world(size), 0.25)
            }
            Anchor::Key(id) => ("key", layout.keys()[id.0 as usize].cell.to_world(size), 0.0),
            other => panic!("{other:?}"),
        };
        assert!(
            (placed.translation - point).xz().abs().max_element() <= slack * size,
            "{placed:?}"
        );
        seen.insert(format!("{} on {kind}", placed.role));
    }
    assert_eq!(
        Vec::from_iter(seen).join(", "),
        "corner on vertex, floor on cell, gate on gate, key on gate, key on key, portal on cell, post on vertex, \
         prop on cell, prop on wall, riser on vertex, riser on wall, torch on wall, wall on wall"
    );
}

#[test]
fn a_post_of_any_size_covers_the_plinth_and_the_top_and_little_more() {
    for scale in ["scale = 0.3", "scale = 1", "scale = [4, 2, 4]"] {
        let kit = lopsided::misfitted("post", &[scale]);
        for post in in_role(&every_joint(), &kit, Role::Post) {
            let size = in_world(&post, &kit).size();
            assert!(size.cmpgt(Vec3::new(0.36, 2.0, 0.36)).all(), "{scale}: {size}");
            assert!(size.cmplt(Vec3::new(0.52, 2.31, 0.52)).all(), "{scale}: {size}");
        }
    }
}

#[test]
fn blocks_stand_on_the_8_neighbour_wall_tiles_with_no_posts() {
    let (layout, kit) = (every_joint(), blocks());
    let cells = Vec::from_iter(in_role(&layout, &kit, Role::Wall).iter().map(|block| block.cell));
    assert_eq!(cells, layout.wall_tiles(Neighbours::Eight));
    assert_eq!(in_role(&layout, &kit, Role::Post), []);
    for gate in in_role(&layout, &kit, Role::Gate) {
        assert_eq!(gate.translation, gate.cell.to_world(CELL));
    }
}

#[test]
fn each_gate_gets_a_piece_for_its_kind_that_faces_its_room() {
    let kit = Kit::built_in("stone").unwrap();
    let mut kinds = BTreeSet::new();
    for layout in (0..6).map(|seed| locked_dungeon(Generator::Rooms, seed)) {
        let pieces = in_role(&layout, &kit, Role::Gate);
        assert_eq!(pieces.len(), layout.gates().len());
        for (placed, gate) in pieces.iter().zip(layout.gates()) {
            assert_eq!(placed.side(), Some(gate.side()));
            let before = placed.transform().transform_point3(Vec3::Z);
            assert_eq!(Cell::from_world(before, kit.cell_size()), gate.side().beyond());
            let serves = &kit.piece(placed.piece).kinds;
            assert!(
                serves.contains(&gate.kind) || gate.kind == GateKind::Door && serves.is_empty()
            );
            kinds.insert(gate.kind);
        }
    }
    assert!(kinds.len() >= 3);
}

#[test]
fn a_room_keeps_to_one_family_of_floors_and_corridors_to_the_main_one() {
    let (layout, kit) = (locked_dungeon(Generator::Rooms, 1), Kit::built_in("stone").unwrap());
    let mut families = BTreeMap::new();
    for floor in in_role(&layout, &kit, Role::Floor) {
        let family = kit.piece(floor.piece).family.as_str();
        match layout.room_at(floor.cell).filter(|room| room.role != RoomRole::Boss) {
            Some(room) => assert_eq!(*families.entry(room.id).or_insert(family), family),
            None => assert_eq!(family, ""),
        }
    }
    assert!(BTreeSet::from_iter(families.values()).len() > 1);
}

#[test]
fn variants_are_chosen_by_weight() {
    let heavy = "[[wall]]\nfile = 'boxes.gltf'\nnode = 'wall'\nweight = 3";
    let kit = lopsided::open(&(lopsided::manifest("", &[]) + heavy));
    let layouts = (0..5).map(|seed| locked_dungeon(Generator::Rooms, seed));
    let walls = Vec::from_iter(layouts.flat_map(|layout| in_role(&layout, &kit, Role::Wall)));
    let heavy = walls.iter().filter(|wall| kit.piece(wall.piece).weight == 3.0).count();
    assert!((0.7..0.8).contains(&(heavy as f32 / walls.len() as f32)));
}

#[test]
fn regions_add_up_to_the_whole() {
    let mut options = with_props(1.0);
    options.ceiling = true;
    let sorted = |pieces: &[Placed]| {
        let mut all = Vec::from_iter(pieces.iter().map(|placed| format!("{placed:?}")));
        all.sort_unstable();
        all
    };
    for kit in [Kit::built_in("stone").unwrap(), blocks()] {
        for (&generator, step) in Generator::VARIANTS.iter().zip([3, 7, 16]) {
            let layout = locked_dungeon(generator, 3);
            let corners = layout.region().grown(step).cells();
            let mut parts = Vec::new();
            for min in corners.filter(|cell| cell.x % step == 0 && cell.y % step == 0) {
                let region = Region { min, max: min.offset(step - 1, step - 1) };
                let part = Assembly::of_region(&layout, &kit, options, region);
                assert!(part.pieces().iter().all(|placed| region.contains(placed.cell)));
                parts.extend(part.pieces());
            }
            assert_eq!(sorted(&parts), sorted(Assembly::new(&layout, &kit, options).pieces()));
        }
    }
}

fn colliders(layout: &Layout, kit: &Kit) -> Vec<Collider> {
    Assembly::colliders(layout, kit, with_props(0.0), layout.region().grown(1))
}

#[test]
fn a_bare_room_is_one_floor_box_and_four_walls() {
    let room = undercroft::import::text("#######\n#.....#\n#.....#\n#.....#\n#######").unwrap();
    for (kit, posts) in [(lopsided::kit(), 4), (blocks(), 0)] {
        let all = colliders(&room, &kit);
        let count = |kind| all.iter().filter(|collider| collider.kind == kind).count();
        assert_eq!((count(ColliderKind::Floor), count(ColliderKind::Wall)), (1, 4 + posts));
    }
}

#[test]
fn colliders_are_where_the_pieces_are() {
    let layout = every_joint();
    for kit in [lopsided::kit(), blocks()] {
        let all = colliders(&layout, &kit);
        let kinds_at = |point: Vec3| {
            let holds = |collider: &&Collider| {
                point.clamp(collider.bounds.min, collider.bounds.max) == point
            };
            Vec::from_iter(all.iter().filter(holds).map(|collider| collider.kind))
        };
        for cell in layout.region().cells() {
            let under = kinds_at(cell.to_world(CELL) - Vec3::Y * 0.01);
            assert_eq!(under, Vec::from_iter(layout.is_floor(cell).then_some(ColliderKind::Floor)));
        }
        for edge in layout.wall_edges() {
            let (side, outward) = (edge.to_world(CELL) + Vec3::Y, edge.facing.to_world());
            assert_eq!(kinds_at(side + outward * 0.05), [ColliderKind::Wall]);
            let is_doorway = layout.gates().iter().any(|gate| gate.cell == edge.cell);
            assert!(is_doorway || kinds_at(side - outward * 0.3).is_empty());
        }
        for gate in in_role(&layout, &kit, Role::Gate) {
            let at = |x, y| kinds_at(gate.transform().transform_point3(Vec3::new(x, y, 0.0)));
            assert_eq!(at(-0.45, 1.0), [ColliderKind::Gate(gate.side().unwrap())]);
            assert_eq!([at(0.45, 1.0), at(0.0, 1.8)], [[ColliderKind::Wall]; 2]);
        }
    }
}

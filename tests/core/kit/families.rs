//! Floors and walls that are alternatives go to whole rooms, and only true variants are mixed.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;
use undercroft::assembly::{Assembly, Options};
use undercroft::check::check;
use undercroft::generate::generate;
use undercroft::glam::Vec3;
use undercroft::kit::{Piece, Role};
use undercroft::layout::{GateKind, Region, RoomRole};
use undercroft::recipe::Generator;
use undercroft::{Kit, Recipe};

use super::maker::{self, Node, floor, folder, frame, glb, leaf, parts, pillar, wall};

const GREY: [f32; 3] = [0.4, 0.4, 0.4];
const RED: [f32; 3] = [0.6, 0.1, 0.1];
const GREEN: [f32; 3] = [0.1, 0.5, 0.1];

fn painted<const N: usize>(models: [(Node, &str, [f32; 3]); N]) -> Kit {
    let folder = folder([frame().with(leaf()), pillar()]);
    for (node, name, [r, g, b]) in models {
        let (mut json, buffer) = parts(&[node]);
        json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = json!([r, g, b, 1]);
        maker::write(folder.path(), &format!("{name}.glb"), glb((json, buffer)));
    }
    Kit::open(folder.path()).unwrap()
}

fn families(kit: &Kit, role: Role) -> Vec<(&str, &str)> {
    kit.in_role(role).map(|piece| (piece.name.as_str(), piece.family.as_str())).collect()
}

#[test]
fn colours_and_materials_make_families_and_cracks_make_variants() {
    let kit = painted([
        (floor(), "floor_01", GREY),
        (floor(), "floor_02", [0.42, 0.4, 0.4]),
        (floor(), "floor_03", GREEN),
        (wall(), "wall_01", GREY),
        (wall(), "wall_02", RED),
        (wall(), "wall_03_cracked", [0.5, 0.1, 0.1]),
        (wall(), "wall_niche", GREY),
        (wall(), "wall_plaster", GREY),
    ]);
    let floors = [("floor_01", ""), ("floor_02", ""), ("floor_03", "floor_03")];
    assert_eq!(families(&kit, Role::Floor), floors);
    let walls = [
        ("wall_01", ""),
        ("wall_niche", ""),
        ("wall_plaster", "plaster"),
        ("wall_02", "wall_02"),
        ("wall_03_cracked", "wall_02"),
    ];
    assert_eq!(families(&kit, Role::Wall), walls);
}

/// Whether the face of a slab that is toward +Z, times `way`, is red.
fn is_red(slab: &Piece, way: f32) -> bool {
    let in_front = |point: &Vec3| point.z * way > 0.1;
    let face = slab.meshes.iter().find(|mesh| mesh.positions.iter().any(in_front));
    face.unwrap().material.base_color.truncate() == RED.into()
}

#[test]
fn every_wall_that_is_seen_from_a_room_is_of_one_family() {
    let kit =
        painted([(floor(), "floor", GREY), (wall(), "wall", GREY), (wall(), "wall_red", RED)]);
    let mut kinds = BTreeSet::new();
    for seed in 0..3 {
        let mut recipe = Recipe::new(Generator::Keep);
        recipe.seed = seed;
        let layout = generate(&recipe).unwrap();
        let (level, whole) = (&layout[0], Assembly::new(&layout, &kit, Options::default()));
        let mut rooms = BTreeMap::new();
        for placed in whole.pieces().iter().filter(|placed| placed.role == Role::Wall) {
            let (piece, Some(side)) = (kit.piece(placed.piece), placed.side()) else { continue };
            if piece.role == Role::Window || placed.level != 0 || placed.translation.y != 0.0 {
                continue;
            }
            let alone =
                Assembly::of_region(level, &kit, Options::default(), Region::from(side.cell));
            assert!(alone.pieces().contains(placed));
            for (cell, way) in [(side.cell, 1.0), (side.beyond(), -1.0)] {
                let (room, is_red) = (level.room_at(cell), is_red(piece, way));
                let is_secret =
                    |way| level.gate_on(way).is_some_and(|it| it.kind == GateKind::Secret);
                match room.filter(|room| room.role != RoomRole::Boss) {
                    Some(room) if !level.ways_into(room).any(is_secret) => {
                        assert_eq!(*rooms.entry(room.id).or_insert(is_red), is_red, "{side:?}")
                    }
                    _ => assert!(!level.is_floor(cell) || !is_red, "{side:?}"),
                }
            }
        }
        kinds.extend(rooms.into_values());
        assert_eq!(check(&layout, &kit, Options::default()).first().map(ToString::to_string), None);
    }
    assert_eq!(kinds.len(), 2);
}

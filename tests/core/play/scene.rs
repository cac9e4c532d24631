//! A dungeon as plain data for an engine.

use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;
use undercroft::assembly::Options;
use undercroft::glam::Vec3;
use undercroft::kit::{Mesh, Role};
use undercroft::play::NavMesh;
use undercroft::recipe::Generator;
use undercroft::scene::Scene;
use undercroft::{Assembly, Layout, Recipe, generate::generate};

use super::{drawn, dungeon, stone};

fn scene(layout: &Layout) -> Scene {
    Scene::new(layout, &stone(), Options::default(), &[]).unwrap()
}

fn triangles(meshes: &[Mesh]) -> usize {
    meshes.iter().map(|mesh| mesh.indices.len() / 3).sum()
}

#[test]
fn it_draws_each_triangle_of_the_assembly_once() {
    let mut wide = Recipe::new(Generator::Rooms);
    (wide.width, wide.height) = (70, 66);
    for layout in [generate(&Recipe::default()).unwrap(), dungeon(3), generate(&wide).unwrap()] {
        let kit = stone();
        let scene = Scene::new(&layout, &kit, Options::default(), &["barrel".into()]).unwrap();
        let of_piece = |piece| triangles(&kit.piece(piece).meshes);
        let drawn = scene.squares.iter().map(|square| {
            let batches =
                square.batches.iter().map(|batch| of_piece(batch.piece) * batch.transforms.len());
            let loose = square.loose.iter().map(|loose| of_piece(loose.placed.piece));
            batches.chain(loose).sum::<usize>() + triangles(&square.merged)
        });
        let assembly = Assembly::new(&layout, &kit, Options::default());
        let wanted = assembly.pieces().iter().map(|placed| triangles(&placed.meshes(&kit)));
        assert_eq!(drawn.sum::<usize>(), wanted.sum::<usize>());
        let gates = assembly.pieces().iter().filter(|placed| placed.role == Role::Gate);
        assert_eq!(scene.gates.len(), gates.count());
        let mut loose = scene.squares.iter().flat_map(|square| &square.loose);
        assert!(loose.any(|loose| loose.replaced_for == Some(0) && loose.solid.is_some()));
    }
}

/// Whether `meshes` lead between two points, across the edges that their triangles share.
fn leads(meshes: &[&NavMesh], ends: [Vec3; 2]) -> bool {
    let all = Vec::from_iter(meshes.iter().flat_map(|mesh| {
        mesh.indices
            .as_chunks::<3>()
            .0
            .iter()
            .map(|corners| corners.map(|nth| mesh.positions[nth as usize]))
    }));
    let (mut parts, mut first_at) = (UnionFind::new(all.len()), BTreeMap::new());
    for (nth, corners) in all.iter().enumerate() {
        for side in 0..3 {
            let mut edge =
                [side, (side + 1) % 3].map(|at| corners[at].to_array().map(f32::to_bits));
            edge.sort_unstable();
            parts.union(nth, *first_at.entry(edge).or_insert(nth));
        }
    }
    let [from, to] = ends.map(|end| {
        let distance = |&nth: &usize| (all[nth].iter().sum::<Vec3>() / 3.0).distance(end);
        (0..all.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap()
    });
    parts.equiv(from, to)
}

#[test]
fn navigation_leads_to_the_boss_only_with_the_meshes_of_the_shut_gates() {
    for seed in 0..8 {
        let layout = dungeon(seed);
        let scene = scene(&layout);
        let ends = [layout.start(), layout.boss()]
            .map(|place| layout.position_of(place.unwrap(), &scene.kit));
        let meshes = |with_shut: bool| {
            let gates = scene.gates.iter().filter(|gate| gate.is_open || with_shut);
            let levels = scene.levels.iter().map(|level| &level.navmesh);
            Vec::from_iter(levels.chain(gates.map(|gate| &gate.navmesh)))
        };
        assert!(leads(&meshes(true), ends), "seed {seed}");
        assert!(!leads(&meshes(false), ends), "seed {seed}");
    }
}

#[test]
fn a_shut_gate_keeps_light_out_and_a_sealed_room_turns_red() {
    let mut layout = drawn("#########\n#<..#...#\n#...+..>#\n#...#...#\n#########");
    let scene = scene(&layout);
    let sum = |layout: &Layout, is_sealed, channel: usize| -> u64 {
        let pixels = scene.light_of(0, layout, is_sealed).rgba;
        pixels.iter().skip(channel).step_by(4).map(|&part| u64::from(part)).sum()
    };
    assert_eq!(scene.light_of(0, &layout, false), scene.squares[0].light);
    let open = sum(&layout, false, 0);
    layout.set_all_gates_open(false);
    assert!(sum(&layout, false, 0) < open);
    let redness = |is_sealed| sum(&layout, is_sealed, 0) as f64 / sum(&layout, is_sealed, 1) as f64;
    assert!(redness(true) > redness(false) * 1.05);
}

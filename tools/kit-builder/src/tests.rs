//! Keeps the committed files in step with the models, and the models within their budgets.

use std::fs;

use glam::Vec3;

use crate::model::{Dice, Paint, Shape, ball, block, cuboid, cylinder, rock};
use crate::{folder, kits};

#[test]
fn the_committed_files_are_what_the_builder_makes() {
    let advice = "run `cargo run -p kit-builder` and commit assets/kits";
    for kit in kits() {
        let folder = folder(&kit);
        for (name, bytes) in kit.files() {
            let committed = fs::read(folder.join(&name)).unwrap_or_default();
            assert!(committed == bytes, "{}/{name} is out of date: {advice}", kit.name);
        }
        let files = fs::read_dir(&folder).unwrap().count();
        assert_eq!(files, kit.pieces.len() + 1, "{} has a stray file: {advice}", kit.name);
    }
}

#[test]
fn the_kits_together_keep_to_their_size_budget() {
    let size: usize = kits().iter().flat_map(|kit| kit.files()).map(|file| file.1.len()).sum();
    assert!(size < 4_600_000, "they take {size} bytes");
}

#[test]
fn each_piece_keeps_to_its_triangle_budget() {
    let mut over = Vec::new();
    for kit in kits() {
        for piece in &kit.pieces {
            let budget = match piece.role {
                "floor" | "ceiling" => 200,
                "wall" | "post" | "corner" | "torch" | "key" => 600,
                "gate" | "window" => 3000,
                _ => 900,
            };
            let shapes = piece.leaves.iter().map(|leaf| &leaf.shape).chain([&piece.shape]);
            let count: usize = shapes.map(|shape| shape.triangles.len()).sum();
            if count >= budget {
                over.push(format!("{}/{}: {count} of {budget}", kit.name, piece.name));
            }
        }
    }
    assert!(over.is_empty(), "{over:#?}");
}

#[test]
fn floors_and_walls_are_exactly_one_cell_long() {
    for kit in kits() {
        for piece in kit.pieces.iter().filter(|piece| ["floor", "wall"].contains(&piece.role)) {
            let corners = piece.shape.triangles.iter().flat_map(|triangle| triangle.corners);
            let reach = corners.map(|corner| corner.position.x.abs()).fold(0.0, f32::max);
            assert!((reach - kit.cell_size / 2.0).abs() < 1e-4, "{}/{}", kit.name, piece.name);
        }
    }
}

#[test]
fn solids_face_outward_even_when_mirrored() {
    let paint = Paint::matt(0xffffff);
    let solids = [
        block(1.0, 1.0, 2.0, paint),
        cuboid(1.0, 1.0, 2.0, paint),
        cylinder(0.5, 1.0, 7, paint),
        ball(0.5, 6, paint).up(0.5),
        rock(1.0, 1.0, 1.0, paint, &mut Dice::new(0)),
    ];
    for triangle in solids.into_iter().sum::<Shape>().mirrored().up(-0.5).triangles {
        let [a, b, c] = triangle.corners.map(|corner| corner.position);
        let facing: Vec3 = (b - a).cross(c - a);
        assert!(facing.dot(a) > 0.0, "{triangle:?} faces inward");
        assert!(triangle.corners.iter().all(|corner| corner.normal.dot(facing) > 0.0));
    }
}

//! Draws a labelled contact sheet of a kit's pieces, each on its cell, without a GPU.

use std::sync::Arc;

use glam::{Affine3A, UVec2, Vec2, Vec3};
use image::RgbaImage;
use image::imageops::{FilterType, resize};
use rayon::prelude::*;

use super::fallback::cuboid;
use super::{Bounds, Kit, Material, Mesh, Piece, Role, Tag, Walls};
use crate::canvas::{Align, Canvas, Color, fitted};
use crate::kit::sketch::Sketch;

const COLUMNS: u32 = 7;
const PICTURE: UVec2 = UVec2::new(208, 208);
const TILE: UVec2 = UVec2::new(224, 264);
const TITLE: u32 = 48;
/// Enough for any real kit, and few enough for any picture viewer.
const MAX_TILES: usize = 420;
const PAPER: Color = [34, 37, 46];
const INK: Color = [235, 237, 242];
const FAINT: Color = [150, 157, 175];

impl Kit {
    /// A PNG of every piece as fitted, standing on its cell, with gates both closed and open.
    pub fn sheet(&self) -> Vec<u8> {
        let poses = self.pieces().iter().flat_map(|piece| {
            [(piece, 0.0)].into_iter().chain((piece.role == Role::Gate).then_some((piece, 1.0)))
        });
        let poses: Vec<_> = poses.take(MAX_TILES).collect();
        let pictures: Vec<_> =
            poses.par_iter().map(|&(piece, openness)| self.picture(piece, openness)).collect();
        let rows = (poses.len() as u32).div_ceil(COLUMNS);
        let mut canvas = Canvas::new(TILE * UVec2::new(COLUMNS, rows) + UVec2::Y * TITLE, PAPER);
        let title = format!(
            "{}: cells of {} m, walls {} m high",
            self.name(),
            self.cell_size(),
            self.wall_height()
        );
        canvas.text(&title, Vec2::new(16.0, TITLE as f32 / 2.0), 20.0, Align::Left, INK);
        for (i, ((piece, openness), picture)) in (0..).zip(poses.into_iter().zip(pictures)) {
            let corner =
                (TILE * UVec2::new(i % COLUMNS, i / COLUMNS) + UVec2::new(8, TITLE)).as_vec2();
            canvas.image(corner, picture);
            let open = if openness > 0.0 { ", open" } else { "" };
            let usage = format!("{}{open}", piece.usage());
            for (words, down, color) in [(&piece.name, 12.0, INK), (&usage, 30.0, FAINT)] {
                let at = corner + PICTURE.as_vec2() * Vec2::new(0.5, 1.0) + Vec2::Y * down;
                let label = fitted(words, 13.0, PICTURE.x as f32);
                canvas.text(&label, at, 13.0, Align::Center, color);
            }
        }
        canvas.png()
    }

    fn picture(&self, piece: &Piece, openness: f32) -> RgbaImage {
        let (half, height) = (self.cell_size() / 2.0, self.wall_height());
        let hangs = piece.role == Role::Torch || piece.tag == Some(Tag::Hanging);
        let is_block = matches!(piece.role, Role::Wall | Role::Gate)
            && piece.width == 1
            && self.walls() == Walls::Blocks;
        let on_side = (piece.role.is_slab() || piece.role == Role::Gate) && !is_block;
        let at = match piece.role {
            Role::Post | Role::Corner => Vec3::new(-half, 0.0, -half),
            Role::Key => Vec3::Y * height * 0.3,
            _ if hangs || on_side => Vec3::NEG_Z * half,
            _ => Vec3::ZERO,
        };
        // Every picture has one scale, unless its piece would not fit.
        let cell =
            Bounds { min: Vec3::new(-half, 0.0, -half * 1.2), max: Vec3::new(half, height, half) };
        let placed = Affine3A::from_translation(at);
        let posed = piece.posed(openness).flat_map(|(mesh, pose)| {
            mesh.positions.iter().map(move |&point| (placed * pose).transform_point3(point))
        });
        let risen = Bounds::around(posed.filter(|point| point.y > 0.0)).unwrap_or(cell);
        let view = cell.union(piece.bounds.transformed(placed)).union(risen);
        let up = if piece.role == Role::Ceiling { -0.6 } else { 0.6 };
        let mut sketch = Sketch::framing(PICTURE * 2, view, Vec3::new(0.45, up, 1.0));
        for mesh in self.backdrop(piece.role != Role::Floor, hangs) {
            sketch.draw(&mesh, Affine3A::IDENTITY);
        }
        // Skip a leaf that has sunk into the floor, which would hang below the cell.
        let shown = piece.posed(openness).filter(|(mesh, pose)| {
            openness == 0.0
                || mesh.positions.iter().any(|&point| pose.transform_point3(point).y > 0.0)
        });
        for (mesh, pose) in shown {
            sketch.draw(mesh, placed * pose);
        }
        resize(&sketch.lit(), PICTURE.x, PICTURE.y, FilterType::Triangle)
    }

    /// The cell's outline at the height of the floor, with or without a plain floor and wall.
    fn backdrop(&self, floor: bool, wall: bool) -> Vec<Mesh> {
        let paint = |r, g, b| {
            Arc::new(Material { base_color: Vec3::new(r, g, b).extend(1.0), ..Material::default() })
        };
        let (line, plain) = (paint(0.1, 0.55, 0.9), paint(0.05, 0.06, 0.085));
        let (half, thin) = (self.cell_size() / 2.0, self.cell_size() * 0.005);
        let corners = [(-half, -half), (half, -half), (half, half), (-half, half), (-half, -half)]
            .map(|(x, z)| Vec3::new(x, 0.0, z));
        let sides =
            corners.array_windows().map(|&[a, b]| cuboid(&line, a.min(b) - thin, a.max(b) + thin));
        let floor = floor.then(|| cuboid(&plain, corners[0].with_y(-thin), corners[2]));
        let wall = wall.then(|| {
            cuboid(&plain, corners[0] - Vec3::Z * thin, corners[1].with_y(self.wall_height()))
        });
        sides.chain(floor).chain(wall).collect()
    }
}

//! Draws the floor cells that a slanted wall has pulled out of square, which a texture cannot show.

use bevy::math::Vec2;
use bevy_egui::egui::{Color32, Mesh, Painter, pos2};
use undercroft::layout::{Cell, Level, Region};

use super::draw::Placement;

/// The corners of a cell, clockwise.
fn corners(level: &Level, cell: Cell) -> [Vec2; 4] {
    cell.sides().map(|side| level.wall_ends(side)[0])
}

pub fn is_warped(level: &Level, cell: Cell) -> bool {
    !level.is_square() && corners(level, cell).iter().any(|&corner| corner != corner.round())
}

/// The warped floor cells of `region`, in cells from the map's north-west corner.
pub fn mesh(level: &Level, region: Region, color: impl Fn(Cell) -> Color32) -> Mesh {
    let mut mesh = Mesh::default();
    for cell in level.floor_in(region).filter(|&cell| is_warped(level, cell)) {
        // A cell may be concave, but its centre is inside every side.
        let (centre, color) = (mesh.vertices.len() as u32, color(cell));
        mesh.colored_vertex(pos2(cell.x as f32 + 0.5, cell.y as f32 + 0.5), color);
        for (nth, corner) in (0..).zip(corners(level, cell)) {
            mesh.colored_vertex(pos2(corner.x, corner.y), color);
            mesh.add_triangle(centre, centre + 1 + nth, centre + 1 + (nth + 1) % 4);
        }
    }
    mesh
}

pub fn draw(painter: &Painter, placement: Placement, mesh: &Mesh) {
    let mut placed = mesh.clone();
    for vertex in &mut placed.vertices {
        vertex.pos = placement.origin + vertex.pos.to_vec2() * placement.cell;
    }
    painter.add(placed);
}

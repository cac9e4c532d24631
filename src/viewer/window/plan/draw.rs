//! Draws a level in 2D. Cells go in a texture no larger than the screen, so a huge map costs no more
//! than a small one. Lines and letters are added when the cells are large enough.

use bevy_egui::egui::{
    Align2, Color32, ColorImage, FontId, Mesh, Painter, Pos2, Rect, Stroke, StrokeKind,
    TextureHandle, TextureOptions, pos2, vec2,
};
use undercroft::layout::{
    Boundary, Cell, Level, Neighbours, PartitionKind, Region, Side, Slope, WallTileKind,
};

use super::{WallRule, slanted};
use crate::viewer::window::theme;

pub const ROCK: Color32 = Color32::from_rgb(15, 14, 24);
pub const EDGE: Color32 = Color32::from_rgb(112, 128, 178);
pub const TOP: Color32 = Color32::from_rgb(62, 68, 98);
pub const FACE: Color32 = Color32::from_rgb(112, 128, 178);
pub const NOTCH: Color32 = Color32::from_rgb(255, 96, 128);
pub const WINDOW: Color32 = Color32::from_rgb(110, 215, 255);
const PARTITION: Color32 = Color32::from_rgb(52, 58, 96);
const CORRIDOR: Color32 = Color32::from_rgb(148, 140, 128);
const EARTH: Color32 = Color32::from_rgb(150, 116, 78);
const WATER: Color32 = Color32::from_rgb(70, 130, 190);
const RAIL: Color32 = Color32::from_rgb(214, 160, 84);

/// The pixels per cell that lines, slanted cells and letters need.
const MIN_CELL_FOR_LINES: f32 = 3.0;
const MIN_CELL_FOR_SLANTS: f32 = 2.0;
const MIN_CELL_FOR_LETTERS: f32 = 12.0;

/// Where the map lies on screen.
#[derive(Clone, Copy)]
pub struct Placement {
    /// The north-west corner of cell (0, 0).
    pub origin: Pos2,
    /// The side of a cell, in pixels.
    pub cell: f32,
}

impl Placement {
    pub fn fitting(region: Region, area: Rect) -> Self {
        let shape = vec2(region.width() as f32, region.height() as f32);
        let cell = (area.size() / shape).min_elem().max(0.01);
        let middle = vec2(region.min.x as f32, region.min.y as f32) + shape / 2.0;
        Self { origin: area.center() - middle * cell, cell }
    }

    pub fn center_of(self, cell: Cell) -> Pos2 {
        self.rect_of(cell.into()).center()
    }

    /// Draws the lines between all the cells in view, if they are far enough apart.
    pub fn draw_grid(self, painter: &Painter) {
        let (view, stroke) = (painter.clip_rect(), Stroke::new(1.0, theme::UNUSED));
        if self.has_room_for_letters() {
            let (first, last) = (self.cell_at(view.min), self.cell_at(view.max));
            for x in first.x..=last.x {
                painter.vline(self.origin.x + x as f32 * self.cell, view.y_range(), stroke);
            }
            for y in first.y..=last.y {
                painter.hline(view.x_range(), self.origin.y + y as f32 * self.cell, stroke);
            }
        }
    }

    /// Draws a line just outside `region`.
    pub fn outline(self, painter: &Painter, region: Region, width: f32, color: Color32) {
        painter.rect_stroke(self.rect_of(region), 0, (width, color), StrokeKind::Outside);
    }

    /// Draws a line along a cell side, with each end moved out by `overhang`.
    fn draw_side(self, painter: &Painter, side: Side, overhang: f32, stroke: (f32, Color32)) {
        painter.line_segment(self.line_of(side, overhang), stroke);
    }

    /// As [`Self::draw_side`], along the outline of `level`.
    pub fn draw_wall(
        self,
        painter: &Painter,
        (level, side): (&Level, Side),
        overhang: f32,
        stroke: (f32, Color32),
    ) {
        let [left, right] = level.wall_ends(side).map(|end| self.position_of(end - 0.5));
        let along = (right - left).normalized();
        // Slanted walls meet at slight angles, where a full overhang would stick out.
        let overhang = if along.abs().min_elem() > 0.0 { overhang / 3.0 } else { overhang };
        painter.line_segment([left - along * overhang, right + along * overhang], stroke);
    }

    pub fn has_room_for_letters(self) -> bool {
        self.cell >= MIN_CELL_FOR_LETTERS
    }

    pub fn cell_at(self, position: Pos2) -> Cell {
        let at = ((position - self.origin) / self.cell).floor();
        Cell::new(at.x as i32, at.y as i32)
    }

    /// The screen position of a point, given in cells from the middle of cell (0, 0).
    pub fn position_of(self, point: bevy::math::Vec2) -> Pos2 {
        self.origin + vec2(point.x + 0.5, point.y + 0.5) * self.cell
    }

    pub fn rect_of(self, region: Region) -> Rect {
        let corner = |cell: Cell| self.origin + vec2(cell.x as f32, cell.y as f32) * self.cell;
        Rect::from_min_max(corner(region.min), corner(region.max.offset(1, 1)))
    }

    /// The two ends of a cell side, each moved out by `overhang`.
    pub fn line_of(self, side: Side, overhang: f32) -> [Pos2; 2] {
        let (dx, dy) = side.facing.delta();
        let out = vec2(dx as f32, dy as f32);
        let middle = self.center_of(side.cell) + out * self.cell / 2.0;
        [-1.0, 1.0].map(|end| middle + out.rot90() * end * (self.cell / 2.0 + overhang))
    }
}

/// What a plan's cells were drawn for.
#[derive(Clone, Copy, PartialEq)]
struct View {
    region: Region,
    /// How many cells a texel is across.
    stride: i32,
    rule: WallRule,
    /// Whether cells follow the outline. Wall tiles stand on square ones.
    has_slants: bool,
    revision: u64,
}

/// A plan's cached cells: a texture of the square ones, and a mesh of the others.
#[derive(Default)]
pub struct PlanTexture(Option<(View, TextureHandle, Mesh)>);

impl PlanTexture {
    pub fn draw(
        &mut self,
        painter: &Painter,
        placement: Placement,
        level: &Level,
        rule: WallRule,
        revision: u64,
    ) {
        let Rect { min, max } = painter.clip_rect();
        let in_view = Region::between(placement.cell_at(min), placement.cell_at(max));
        let Some(region) = in_view.intersection(level.region()) else { return };
        let stride = (1.0 / placement.cell).ceil() as i32;
        let has_slants = rule == WallRule::Edges && placement.cell >= MIN_CELL_FOR_SLANTS;
        let view = View { region, stride, rule, has_slants, revision };
        self.0.take_if(|(drawn, ..)| *drawn != view);
        let (_, texture, mesh) = self.0.get_or_insert_with(|| {
            let texture =
                painter.ctx().load_texture("plan", cells(level, view), TextureOptions::NEAREST);
            let mesh = || slanted::mesh(level, region.grown(1), |cell| color(level, cell, rule));
            (view, texture, has_slants.then(mesh).unwrap_or_default())
        });
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        painter.image(texture.id(), placement.rect_of(region), whole, Color32::WHITE);
        slanted::draw(painter, placement, mesh);
        if placement.cell >= MIN_CELL_FOR_LINES {
            lines(painter, placement, level, region, rule);
        }
    }
}

fn cells(level: &Level, View { region, stride, rule, has_slants, .. }: View) -> ColorImage {
    let along = |min: i32, max: i32| (min..=max).step_by(stride as usize);
    let (columns, rows) = (along(region.min.x, region.max.x), along(region.min.y, region.max.y));
    let size = [columns.clone().count(), rows.clone().count()];
    let cells = rows.flat_map(|y| columns.clone().map(move |x| Cell::new(x, y)));
    let texel = |cell| match has_slants && level.is_floor(cell) && slanted::is_warped(level, cell) {
        true => Color32::TRANSPARENT,
        false => color(level, cell, rule),
    };
    ColorImage::new(size, cells.map(texel).collect())
}

fn color(level: &Level, cell: Cell, rule: WallRule) -> Color32 {
    if level.is_floor(cell) {
        let color = level.room_at(cell).map_or(CORRIDOR, |room| theme::of_role(room.role));
        let color = color.lerp_to_gamma(EARTH, 0.3 * f32::from(level.is_cave(cell)));
        let is_wet = level.water().binary_search(&cell).is_ok();
        let color = color.lerp_to_gamma(WATER, 0.6 * f32::from(is_wet));
        let height = f32::from(level.floor_height(cell));
        let color = color
            .lerp_to_gamma(if height > 0.0 { Color32::WHITE } else { ROCK }, 0.2 * height.abs());
        // A faint checkerboard, to count cells by.
        return color.lerp_to_gamma(ROCK, 0.04 * ((cell.x + cell.y) & 1) as f32);
    }
    match (rule, level.wall_tile_kind(cell)) {
        (WallRule::Edges, _) | (_, None) => Color32::TRANSPARENT,
        (WallRule::Tiles(Neighbours::Four), _) if !level.is_wall_tile(cell, Neighbours::Four) => {
            NOTCH
        }
        (_, Some(WallTileKind::Face)) => FACE,
        _ => TOP,
    }
}

/// Steps, ledges, and flights, whose treads narrow toward the bottom.
fn relief(painter: &Painter, placement: Placement, level: &Level, region: Region) {
    const TREADS_TO_A_CELL: u8 = 4;
    for side in level.floor_in(region).flat_map(Cell::sides) {
        if level.boundary(side) == Boundary::Ledge {
            placement.draw_side(painter, side, 0.0, ((placement.cell * 0.12).max(1.0), RAIL));
        } else if level.has_steps_up(side) {
            placement.draw_side(painter, side, 0.0, (1.0, PARTITION));
        }
    }
    for flight in level.flights() {
        let (count, (dx, dy)) = (flight.length * TREADS_TO_A_CELL, flight.facing.delta());
        let run = vec2(dx as f32, dy as f32) * f32::from(flight.length) * placement.cell;
        for share in (0..count).map(|nth| (f32::from(nth) + 0.5) / f32::from(count)) {
            let depth = if flight.slope == Slope::Down { share } else { 1.0 - share };
            let ends = placement.line_of(flight.entry(), -(0.1 + 0.3 * depth) * placement.cell);
            painter.line_segment(ends.map(|end| end + run * share), Stroke::new(1.5, ROCK));
        }
    }
}

fn lines(painter: &Painter, placement: Placement, level: &Level, region: Region, rule: WallRule) {
    let width = (placement.cell * 0.22).max(1.0);
    let draw = |side: Side, overhang: f32, color: Color32| match rule {
        WallRule::Edges => placement.draw_wall(painter, (level, side), overhang, (width, color)),
        WallRule::Tiles(_) => placement.draw_side(painter, side, overhang, (width, color)),
    };
    if rule == WallRule::Edges {
        for edge in level.wall_edges_in(region).filter(|edge| !level.is_floor(edge.beyond())) {
            draw(edge, width / 2.0, EDGE);
        }
    }
    for partition in level.partitions_in(region) {
        draw(partition.side, width / 2.0, PARTITION);
    }
    for window in level.partitions_in(region).filter(|wall| wall.kind == PartitionKind::Window) {
        draw(window.side, -width, WINDOW);
    }
    if !level.is_flat() {
        relief(painter, placement, level, region);
    }
    for gate in level.gates().iter().filter(|gate| region.contains(gate.cell)) {
        let ends = gate.sides().flat_map(|side| placement.line_of(side, 0.0));
        let Rect { min: a, max: b } = Rect::from_points(&Vec::from_iter(ends));
        let stroke = Stroke::new(width * 1.5, theme::of_gate(gate));
        // An open gate is two stubs.
        let reach = if gate.open { 0.25 } else { 0.5 };
        painter.line_segment([a, a.lerp(b, reach)], stroke);
        painter.line_segment([b, b.lerp(a, reach)], stroke);
    }
    for key in level.keys().iter().filter(|key| region.contains(key.cell)) {
        let middle = placement.center_of(key.cell);
        let radius = placement.cell.max(5.0) * 0.45;
        painter.circle(middle, radius, theme::of_key(key.id), Stroke::new(1.0, ROCK));
        if placement.has_room_for_letters() {
            let font = FontId::proportional(placement.cell * 0.65);
            painter.text(middle, Align2::CENTER_CENTER, key.id.label(), font, ROCK);
        }
    }
}

//! Drawing a layout flat. Cells go in a texture no larger than the screen, so a huge map costs no
//! more than a small one; lines and letters are added when there is room for them.

use bevy_egui::egui::{
    Align2, Color32, ColorImage, FontId, Painter, Pos2, Rect, Stroke, TextureHandle,
    TextureOptions, pos2, vec2,
};
use undercroft::layout::{
    Boundary, Cell, Facing, Level, Neighbours, PartitionKind, Region, Side, Slope, WallTileKind,
};

use super::Rule;
use crate::viewer::window::panel::theme;

pub const ROCK: Color32 = Color32::from_rgb(15, 14, 24);
pub const EDGE: Color32 = Color32::from_rgb(112, 128, 178);
pub const TOP: Color32 = Color32::from_rgb(62, 68, 98);
pub const FACE: Color32 = Color32::from_rgb(112, 128, 178);
pub const NOTCH: Color32 = Color32::from_rgb(255, 96, 128);
pub const WINDOW: Color32 = Color32::from_rgb(110, 215, 255);
const PARTITION: Color32 = Color32::from_rgb(52, 58, 96);
const CORRIDOR: Color32 = Color32::from_rgb(148, 140, 128);
const WATER: Color32 = Color32::from_rgb(70, 130, 190);
const RAIL: Color32 = Color32::from_rgb(214, 160, 84);

/// Lines need this many pixels to a cell, and letters that many.
const ROOM_FOR_LINES: f32 = 3.0;
const ROOM_FOR_LETTERS: f32 = 12.0;

/// Where the map lies on screen.
#[derive(Clone, Copy)]
pub struct Placement {
    /// The north-west corner of cell (0, 0).
    pub origin: Pos2,
    /// The side of a cell.
    pub cell: f32,
}

impl Placement {
    pub fn fitting(region: Region, area: Rect) -> Self {
        let shape = vec2(region.width() as f32, region.height() as f32);
        let cell = (area.size() / shape).min_elem().max(0.01);
        Self {
            origin: area.center()
                - (vec2(region.min.x as f32, region.min.y as f32) + shape / 2.0) * cell,
            cell,
        }
    }

    pub fn has_room_for_letters(self) -> bool {
        self.cell >= ROOM_FOR_LETTERS
    }

    pub fn cell_at(self, position: Pos2) -> Cell {
        let at = ((position - self.origin) / self.cell).floor();
        Cell::new(at.x as i32, at.y as i32)
    }

    /// Of a point in cells from the middle of cell (0, 0).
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
        let middle = self.rect_of(side.cell.into()).center() + out * self.cell / 2.0;
        [-1.0, 1.0].map(|end| middle + out.rot90() * end * (self.cell / 2.0 + overhang))
    }
}

/// One plan's texture, and what it was drawn for.
#[derive(Default)]
pub struct Sheet(Option<((Region, i32, Rule, u64), TextureHandle)>);

impl Sheet {
    pub fn draw(
        &mut self,
        painter: &Painter,
        placement: Placement,
        layout: &Level,
        rule: Rule,
        revision: u64,
    ) {
        let in_view = Region::between(
            placement.cell_at(painter.clip_rect().min),
            placement.cell_at(painter.clip_rect().max),
        );
        let Some(region) = in_view.intersection(layout.region()) else { return };
        let stride = (1.0 / placement.cell).ceil() as i32;
        let wanted = (region, stride, rule, revision);
        self.0.take_if(|(drawn, _)| *drawn != wanted);
        let (_, texture) = self.0.get_or_insert_with(|| {
            (
                wanted,
                painter.ctx().load_texture(
                    "plan",
                    cells(layout, region, stride, rule),
                    TextureOptions::NEAREST,
                ),
            )
        });
        painter.image(
            texture.id(),
            placement.rect_of(region),
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        if placement.cell >= ROOM_FOR_LINES {
            lines(painter, placement, layout, region, rule);
        }
    }
}

fn cells(layout: &Level, region: Region, stride: i32, rule: Rule) -> ColorImage {
    let along = |min: i32, max: i32| (min..=max).step_by(stride as usize);
    let (columns, rows) = (along(region.min.x, region.max.x), along(region.min.y, region.max.y));
    let size = [columns.clone().count(), rows.clone().count()];
    ColorImage::new(
        size,
        rows.flat_map(|y| columns.clone().map(move |x| color(layout, Cell::new(x, y), rule)))
            .collect(),
    )
}

fn color(layout: &Level, cell: Cell, rule: Rule) -> Color32 {
    if layout.is_floor(cell) {
        let color = layout.room_at(cell).map_or(CORRIDOR, |room| theme::of_role(room.role));
        let is_wet = layout.water().binary_search(&cell).is_ok();
        let color = color.lerp_to_gamma(WATER, 0.6 * f32::from(is_wet));
        let height = f32::from(layout.floor_height(cell));
        let color = color
            .lerp_to_gamma(if height > 0.0 { Color32::WHITE } else { ROCK }, 0.2 * height.abs());
        // A faint chequer, to count cells by.
        return color.lerp_to_gamma(ROCK, 0.04 * ((cell.x + cell.y) & 1) as f32);
    }
    match (rule, layout.wall_tile_kind(cell)) {
        (Rule::Edges, _) | (_, None) => Color32::TRANSPARENT,
        (Rule::Tiles(Neighbours::Four), _) if !layout.is_wall_tile(cell, Neighbours::Four) => NOTCH,
        (_, Some(WallTileKind::Face)) => FACE,
        _ => TOP,
    }
}

/// Steps, ledges, and flights, whose treads narrow toward the bottom.
fn relief(painter: &Painter, placement: Placement, layout: &Level, region: Region) {
    const TREADS_TO_A_CELL: u8 = 4;
    for side in layout.floor_in(region).flat_map(|cell| Facing::ALL.map(|to| cell.side(to))) {
        if layout.boundary(side) == Boundary::Ledge {
            painter.line_segment(
                placement.line_of(side, 0.0),
                Stroke::new((placement.cell * 0.12).max(1.0), RAIL),
            );
        } else if layout.has_steps_up(side) {
            painter.line_segment(placement.line_of(side, 0.0), Stroke::new(1.0, PARTITION));
        }
    }
    for flight in layout.flights() {
        let (count, (dx, dy)) = (flight.length * TREADS_TO_A_CELL, flight.facing.delta());
        let run = vec2(dx as f32, dy as f32) * f32::from(flight.length) * placement.cell;
        for share in (0..count).map(|nth| (f32::from(nth) + 0.5) / f32::from(count)) {
            let depth = if flight.slope == Slope::Down { share } else { 1.0 - share };
            let ends = placement.line_of(flight.entry(), -(0.1 + 0.3 * depth) * placement.cell);
            painter.line_segment(ends.map(|end| end + run * share), Stroke::new(1.5, ROCK));
        }
    }
}

fn lines(painter: &Painter, placement: Placement, layout: &Level, region: Region, rule: Rule) {
    let width = (placement.cell * 0.22).max(1.0);
    if rule == Rule::Edges {
        for edge in layout.wall_edges_in(region).filter(|edge| !layout.is_floor(edge.beyond())) {
            painter.line_segment(placement.line_of(edge, width / 2.0), Stroke::new(width, EDGE));
        }
    }
    for partition in layout.partitions_in(region) {
        painter.line_segment(
            placement.line_of(partition.side, width / 2.0),
            Stroke::new(width, PARTITION),
        );
    }
    for window in layout.partitions_in(region).filter(|it| it.kind == PartitionKind::Window) {
        painter.line_segment(placement.line_of(window.side, -width), Stroke::new(width, WINDOW));
    }
    if !layout.is_flat() {
        relief(painter, placement, layout, region);
    }
    for gate in layout.gates().iter().filter(|gate| region.contains(gate.cell)) {
        let ends = gate.sides().flat_map(|side| placement.line_of(side, 0.0));
        let Rect { min: a, max: b } = Rect::from_points(&Vec::from_iter(ends));
        let stroke = Stroke::new(width * 1.5, theme::of_gate(gate));
        // An open gate is two stubs.
        let reach = if gate.open { 0.25 } else { 0.5 };
        painter.line_segment([a, a.lerp(b, reach)], stroke);
        painter.line_segment([b, b.lerp(a, reach)], stroke);
    }
    for key in layout.keys().iter().filter(|key| region.contains(key.cell)) {
        let middle = placement.rect_of(key.cell.into()).center();
        painter.circle(
            middle,
            placement.cell.max(5.0) * 0.45,
            theme::of_key(key.id),
            Stroke::new(1.0, ROCK),
        );
        if placement.has_room_for_letters() {
            painter.text(
                middle,
                Align2::CENTER_CENTER,
                key.id.label(),
                FontId::proportional(placement.cell * 0.65),
                ROCK,
            );
        }
    }
}

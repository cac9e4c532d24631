//! The Brush and the Eraser: they paint floor, water, cave and heights, cell by cell or in rectangles.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icons;
use undercroft::edit::Edit;
use undercroft::layout::{Cell, HEIGHTS, Region};

use super::Tool;
use crate::viewer::window::interface::show;
use crate::viewer::window::pointer::cell_at;
use crate::viewer::window::{Editor, Guides, Pointer, theme, widgets};

/// The map grows west or north by this many cells at a time, which leaves every piece as it is.
const GROWTH: i32 = 8;
const MAX_SIZE: i32 = 16;

impl Tool {
    pub const BRUSH: Self = Self {
        name: "Brush",
        icon: icons::PAINT_BRUSH,
        key: "B",
        hint: "Drag to paint",
        gesture: |world| {
            let paint = world.resource::<Brush>().paint;
            _ = world.run_system_cached_with(gesture, paint);
        },
        options: |world, ui| {
            show(world, ui, choose_paint);
            show(world, ui, choose_size);
        },
    };

    pub const ERASER: Self = Self {
        name: "Eraser",
        icon: icons::ERASER,
        key: "X",
        hint: "Drag to turn floor to rock",
        gesture: |world| _ = world.run_system_cached_with(gesture, Paint::Rock),
        options: |world, ui| {
            Self::ERASER.heading(ui);
            show(world, ui, choose_size);
        },
    };
}

#[derive(Resource)]
struct Brush {
    paint: Paint,
    is_rectangle: bool,
    size: i32,
    /// Where it was last during a stroke, in the coordinates of that drag.
    last: Option<Cell>,
}

/// What a stroke paints.
#[derive(Clone, Copy, PartialEq)]
enum Paint {
    Floor,
    Rock,
    Water(bool),
    Cave(bool),
    Height(i8),
}

impl Default for Brush {
    fn default() -> Self {
        Self { paint: Paint::Floor, is_rectangle: false, size: 1, last: None }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Brush>();
}

fn gesture(
    In(paint): In<Paint>,
    pointer: Res<Pointer>,
    mut brush: ResMut<Brush>,
    mut guides: ResMut<Guides>,
    mut editor: Editor,
) {
    let Some(drag) = pointer.drag else {
        let under = pointer
            .point
            .map(cell_at)
            .map(|cell| if brush.is_rectangle { cell.into() } else { brush.at(cell) });
        return under.into_iter().for_each(|under| guides.region(under, theme::ACCENT));
    };
    let (here, now) = (cell_at(drag.to), |cell: Cell| cell.offset(drag.shift.x, drag.shift.y));
    if brush.is_rectangle {
        let rectangle = Region::between(cell_at(drag.from), here);
        guides.room_in_hand(rectangle, None::<&str>);
        if drag.is_over {
            editor.stroke(paint.edits(rectangle.cells().collect()));
        }
        return;
    }
    guides.region(brush.at(now(here)), theme::ACCENT);
    let last = brush.last.replace(here).filter(|_| !drag.is_new);
    if last != Some(here) {
        editor.stroke(paint.edits(brush.sweep(now(last.unwrap_or(here)), now(here))));
    }
}

fn choose_paint(InMut(ui): InMut<Ui>, mut brush: ResMut<Brush>) {
    Tool::BRUSH.heading(ui);
    let paint = &mut brush.paint;
    let mut kind = match *paint {
        Paint::Water(_) => Paint::Water(true),
        Paint::Cave(_) => Paint::Cave(true),
        Paint::Height(_) => Paint::Height(1),
        floor => floor,
    };
    let kinds = [
        (Paint::Floor, "Floor"),
        (Paint::Water(true), "Water"),
        (Paint::Cave(true), "Cave"),
        (Paint::Height(1), "Height"),
    ];
    if widgets::segments(ui, &mut kind, kinds) {
        *paint = kind;
    }
    match paint {
        Paint::Water(is_wet) => {
            _ = widgets::segments(ui, is_wet, [(true, "Flood"), (false, "Drain")])
        }
        Paint::Cave(is_cave) => {
            _ = widgets::segments(ui, is_cave, [(true, "Natural"), (false, "Built")])
        }
        Paint::Height(height) => {
            _ = widgets::segments(
                ui,
                height,
                HEIGHTS.map(|height| (height, format!("{height:+}").replace("+0", "0"))),
            )
        }
        Paint::Floor | Paint::Rock => widgets::advice(
            ui,
            "Floor that is three cells wide becomes a room, and narrower floor a corridor.",
        ),
    }
}

fn choose_size(InMut(ui): InMut<Ui>, mut brush: ResMut<Brush>) {
    widgets::caption(ui, "Stroke");
    widgets::segments(ui, &mut brush.is_rectangle, [(false, "Freehand"), (true, "Rectangle")]);
    ui.add_enabled(
        !brush.is_rectangle,
        egui::Slider::new(&mut brush.size, 1..=MAX_SIZE).text("cells wide"),
    );
}

impl Brush {
    fn at(&self, cell: Cell) -> Region {
        let (before, after) = ((self.size - 1) / 2, self.size / 2);
        Region::between(cell.offset(-before, -before), cell.offset(after, after))
    }

    /// The cells that the brush covers on its way from `from` to `to`, with no diagonal gaps.
    fn sweep(&self, mut from: Cell, to: Cell) -> Vec<Cell> {
        let (wide, tall) = ((to.x - from.x).abs(), (to.y - from.y).abs());
        let mut cells: Vec<Cell> = self.at(from).cells().collect();
        while from != to {
            let (dx, dy) = (to.x - from.x, to.y - from.y);
            from = if dx != 0 && dx.abs() * tall >= dy.abs() * wide {
                from.offset(dx.signum(), 0)
            } else {
                from.offset(0, dy.signum())
            };
            cells.extend(self.at(from).cells());
        }
        cells
    }
}

impl Paint {
    /// The edits that paint `cells`. Cave is dug as floor is, and past the edge of the map either
    /// makes the map larger.
    fn edits(self, cells: Vec<Cell>) -> Vec<Edit> {
        let floor = match (self, Region::around(cells.iter().copied())) {
            (Self::Floor | Self::Cave(true), Some(floor)) => floor,
            (Self::Height(height), _) => return vec![Edit::SetHeight(cells, height)],
            (Self::Water(is_wet), _) => return vec![Edit::SetWater(cells, is_wet)],
            (Self::Cave(is_cave), _) => return vec![Edit::SetCave(cells, is_cave)],
            _ => return vec![Edit::Erase(cells)],
        };
        let walled = floor.grown(1);
        let rounded = |edge: i32| edge.min(0).div_euclid(GROWTH) * GROWTH;
        let min = Cell::new(rounded(walled.min.x), rounded(walled.min.y));
        let cells = Vec::from_iter(cells.into_iter().map(|cell| cell.offset(-min.x, -min.y)));
        let cave = (self != Self::Floor).then(|| Edit::SetCave(cells.clone(), true));
        [Edit::Grow(Region::between(min, walled.max)), Edit::Paint(cells)]
            .into_iter()
            .chain(cave)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use undercroft::edit::History;

    use super::*;

    #[test]
    fn a_sweep_is_one_unbroken_line_in_every_direction() {
        let (brush, from) = (Brush::default(), Cell::new(0, 0));
        for to in Region::from(from).grown(6).cells() {
            let cells = brush.sweep(from, to);
            assert_eq!((cells[0], cells[cells.len() - 1]), (from, to));
            assert_eq!(cells.len() as i32, 1 + to.x.abs() + to.y.abs());
            assert!(cells.windows(2).all(|pair| pair[0].neighbours().contains(&pair[1])));
        }
    }

    #[test]
    fn a_wide_brush_sweeps_its_whole_width() {
        let brush = Brush { size: 4, ..default() };
        let mut cells = brush.sweep(Cell::new(5, 5), Cell::new(8, 5));
        cells.sort();
        cells.dedup();
        assert!(Region::between(Cell::new(4, 4), Cell::new(10, 7)).cells().eq(cells));
    }

    #[test]
    fn floor_past_any_edge_grows_the_map_in_one_step_of_undo() {
        let original = undercroft::import::text("####\n#..#\n####").unwrap();
        let cases = [
            (Cell::new(6, 1), (8, 3), Cell::new(6, 1)),
            (Cell::new(1, 2), (4, 4), Cell::new(1, 2)),
            (Cell::new(0, 1), (12, 3), Cell::new(8, 1)),
            (Cell::new(2, -9), (4, 19), Cell::new(2, 7)),
        ];
        for (cell, size, lands) in cases {
            let (mut layout, mut history) = (original.clone(), History::default());
            history.begin();
            for edit in Paint::Floor.edits(vec![cell]) {
                history.apply(&mut layout, edit).unwrap();
            }
            let level = &layout[0];
            assert_eq!((level.width(), level.height()), size);
            assert!(level.is_floor(lands) && level.floor_cells().count() == 3);
            history.undo(&mut layout);
            assert_eq!(layout, original);
        }
    }
}

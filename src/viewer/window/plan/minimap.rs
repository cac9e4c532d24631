//! The small plan in the top right corner.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Rect, Sense, Stroke, Ui, vec2};
use undercroft::layout::{Cell, Level, Region};

use super::Rule;
use super::sheet::{self, Placement, Sheet};
use crate::viewer::stage::CELL;
use crate::viewer::window::panel::theme;

/// In logical pixels.
const LONGEST_SIDE: f32 = 150.0;
const SHORTEST_SIDE: f32 = 24.0;
const MARGIN: f32 = 10.0;

#[derive(Resource)]
pub struct Minimap {
    pub is_shown: bool,
    sheet: Sheet,
}

impl Default for Minimap {
    fn default() -> Self {
        Self { is_shown: true, sheet: default() }
    }
}

impl Minimap {
    /// How much of the picture's corner it takes, in logical pixels.
    pub fn covers(&self, layout: &Level) -> Vec2 {
        let size = size_for(layout.region());
        if self.is_shown { Vec2::new(size.x, size.y) + MARGIN } else { Vec2::ZERO }
    }

    /// Draws it, with the walker on it if there is one. Returns whether it was clicked.
    pub(super) fn draw(
        &mut self,
        ui: &Ui,
        layout: &Level,
        (rule, revision): (Rule, u64),
        walker: Option<&GlobalTransform>,
    ) -> bool {
        let around = |walker: &GlobalTransform| {
            Region::from(Cell::from_world(walker.translation(), CELL)).grown(12)
        };
        let region = walker.map_or(layout.region(), around);
        let size = size_for(region);
        let rect =
            Rect::from_min_size(ui.max_rect().right_top() + vec2(-size.x - MARGIN, MARGIN), size);
        let shown = egui::Area::new("minimap".into()).fixed_pos(rect.min).fade_in(false).show(
            ui.ctx(),
            |ui| {
                let (response, painter) = ui.allocate_painter(size, Sense::click());
                let placement = Placement::fitting(region, response.rect);
                painter.rect_filled(response.rect, 4, sheet::ROCK.gamma_multiply(0.85));
                self.sheet.draw(&painter, placement, layout, rule, revision);
                if let Some(walker) = walker {
                    let (at, ahead) = (
                        walker.translation().xz() / CELL + 0.5,
                        walker.forward().xz().normalize_or_zero(),
                    );
                    let at = placement.origin + vec2(at.x, at.y) * placement.cell;
                    painter.circle(at, 3.5, theme::SEALED, Stroke::new(1.0, Color32::WHITE));
                    painter.line_segment(
                        [at, at + vec2(ahead.x, ahead.y) * 10.0],
                        Stroke::new(2.0, theme::SEALED),
                    );
                }
                walker.is_none() && response.on_hover_text("Open the plan").clicked()
            },
        );
        shown.inner
    }
}

fn size_for(region: Region) -> egui::Vec2 {
    let shape = vec2(region.width() as f32, region.height() as f32);
    (shape * LONGEST_SIDE / shape.max_elem()).max(egui::Vec2::splat(SHORTEST_SIDE))
}

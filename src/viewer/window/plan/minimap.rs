//! The small plan in the top right corner.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Rect, Sense, Ui, vec2};
use undercroft::layout::{Cell, Level, Region};

use super::WallRule;
use super::draw::{self, Placement, PlanTexture};
use crate::viewer::stage::CELL;
use crate::viewer::window::theme;

/// In logical pixels.
const MAX_SIDE: f32 = 150.0;
const MIN_SIDE: f32 = 24.0;
const MARGIN: f32 = 10.0;

#[derive(Resource)]
pub struct Minimap {
    pub is_shown: bool,
    texture: PlanTexture,
}

impl Default for Minimap {
    fn default() -> Self {
        Self { is_shown: true, texture: default() }
    }
}

impl Minimap {
    /// How much of the picture's corner it takes, in logical pixels.
    pub fn covers(&self, level: &Level) -> Vec2 {
        let size = size_for(level.region());
        if self.is_shown { Vec2::new(size.x, size.y) + MARGIN } else { Vec2::ZERO }
    }

    /// Draws the minimap, with the walker if there is one. Returns whether it was clicked.
    pub(super) fn draw(
        &mut self,
        ui: &Ui,
        level: &Level,
        (rule, revision): (WallRule, u64),
        walker: Option<&GlobalTransform>,
    ) -> bool {
        let around = |walker: &GlobalTransform| {
            Region::from(Cell::from_world(walker.translation(), CELL)).grown(12)
        };
        let region = walker.map_or(level.region(), around);
        let size = size_for(region);
        let rect =
            Rect::from_min_size(ui.max_rect().right_top() + vec2(-size.x - MARGIN, MARGIN), size);
        let area = egui::Area::new("minimap".into()).fixed_pos(rect.min).fade_in(false);
        let shown = area.show(ui.ctx(), |ui| {
            let (response, painter) = ui.allocate_painter(size, Sense::click());
            let placement = Placement::fitting(region, response.rect);
            painter.rect_filled(response.rect, 4, draw::ROCK.gamma_multiply(0.85));
            self.texture.draw(&painter, placement, level, rule, revision);
            if let Some(walker) = walker {
                let at = placement.position_of(walker.translation().xz() / CELL);
                let ahead = walker.forward().xz().normalize_or_zero() * 10.0;
                painter.circle(at, 3.5, theme::SEALED, (1.0, Color32::WHITE));
                painter.line_segment([at, at + vec2(ahead.x, ahead.y)], (2.0, theme::SEALED));
            }
            walker.is_none() && response.on_hover_text("Open the plan").clicked()
        });
        shown.inner
    }
}

fn size_for(region: Region) -> egui::Vec2 {
    let shape = vec2(region.width() as f32, region.height() as f32);
    (shape * MAX_SIDE / shape.max_elem()).max(egui::Vec2::splat(MIN_SIDE))
}

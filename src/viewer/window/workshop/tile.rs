//! A picture with a caption, as the gallery and the chooser show a model.

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{
    Color32, CursorIcon, FontId, Painter, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2,
};

use crate::viewer::window::theme;

/// In logical pixels.
const MARGIN: f32 = 4.0;
const LINE: f32 = 14.0;
const RADIUS: u8 = 5;
pub const GAP: f32 = 4.0;

pub struct Tile<'a> {
    /// The side of its picture.
    pub picture: f32,
    pub caption: &'a [(&'a str, Color32)],
    pub fill: Color32,
    pub outline: Option<Color32>,
}

impl Tile<'_> {
    pub const fn size(picture: f32, lines: usize) -> Vec2 {
        vec2(picture + 2.0 * MARGIN, picture + 2.0 * MARGIN + LINE * lines as f32)
    }

    /// `paint` is given the picture's place, if that is in view.
    pub fn show(self, ui: &mut Ui, paint: impl FnOnce((&Painter, Rect))) -> Response {
        let size = Self::size(self.picture, self.caption.len());
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, RADIUS, self.fill);
        let picture =
            Rect::from_min_size(rect.min + Vec2::splat(MARGIN), Vec2::splat(self.picture));
        paint((&painter, picture));
        for (line, &(text, color)) in self.caption.iter().enumerate() {
            let mut job =
                LayoutJob::simple_singleline(text.into(), FontId::proportional(11.0), color);
            job.wrap = TextWrapping::truncate_at_width(self.picture);
            let galley = painter.layout_job(job);
            let offset = vec2(-galley.size().x / 2.0, 1.0 + LINE * line as f32);
            painter.galley(picture.center_bottom() + offset, galley, color);
        }
        let hovered = response.hovered().then_some(Stroke::new(1.0, theme::TEXT));
        if let Some(stroke) = self.outline.map(|color| Stroke::new(2.0, color)).or(hovered) {
            painter.rect_stroke(rect, RADIUS, stroke, StrokeKind::Inside);
        }
        response.on_hover_cursor(CursorIcon::PointingHand)
    }
}

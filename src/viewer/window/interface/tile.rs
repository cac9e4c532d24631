//! A picture with a caption, as a model or a kit is shown for choosing.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{
    Align, Color32, CursorIcon, FontId, Painter, Rect, Response, Sense, Stroke, StrokeKind, Ui,
    Vec2, vec2,
};

use crate::viewer::window::theme;

/// In logical pixels.
const MARGIN: f32 = 4.0;
const LINE: f32 = 13.0;
const RADIUS: u8 = 5;
pub const GAP: f32 = 4.0;

pub struct Tile<'a> {
    /// The side of its picture.
    pub picture: f32,
    /// The lines of text below it, which the parts of `caption` share equally.
    pub lines: usize,
    pub caption: &'a [(&'a str, Color32)],
    pub fill: Color32,
    pub outline: Option<Color32>,
}

impl Tile<'_> {
    pub const fn size(picture: f32, lines: usize) -> Vec2 {
        vec2(picture + 2.0 * MARGIN, picture + 2.0 * MARGIN + LINE * lines as f32)
    }

    /// The side of the pictures of which so many fill a row of this `width`.
    pub fn picture_for(width: f32, columns: usize) -> f32 {
        ((width + GAP) / columns as f32 - GAP - 2.0 * MARGIN).floor()
    }

    /// `paint` is given the picture's place, if that is in view.
    pub fn show(self, ui: &mut Ui, paint: impl FnOnce((&Painter, Rect))) -> Response {
        let size = Self::size(self.picture, self.lines);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, RADIUS, self.fill);
        let picture =
            Rect::from_min_size(rect.min + Vec2::splat(MARGIN), Vec2::splat(self.picture));
        paint((&painter, picture));
        let rows = self.lines / self.caption.len().max(1);
        for (part, &(text, color)) in self.caption.iter().enumerate() {
            // With spaces, a long name breaks between its words.
            let (text, font) = (text.replace('_', " "), FontId::proportional(11.0));
            let mut job = LayoutJob::simple(text, font, color, self.picture);
            (job.halign, job.wrap.max_rows, job.wrap.break_anywhere) =
                (Align::Center, rows, rows == 1);
            let offset = vec2(0.0, 1.0 + LINE * (part * rows) as f32);
            painter.galley(picture.center_bottom() + offset, painter.layout_job(job), color);
        }
        let hovered = response.hovered().then_some(Stroke::new(1.0, theme::TEXT));
        if let Some(stroke) = self.outline.map(|color| Stroke::new(2.0, color)).or(hovered) {
            painter.rect_stroke(rect, RADIUS, stroke, StrokeKind::Inside);
        }
        response.on_hover_cursor(CursorIcon::PointingHand)
    }
}

//! The widgets that several parts of the interface share.

use bevy::prelude::{Commands, Event};
use bevy_egui::egui::{
    self, Align2, Button, Color32, FontId, Painter, Pos2, Response, RichText, Ui, vec2,
};

use super::theme::{ACCENT, FIELD, QUIET};

/// The height of a button in the top bar, and of one in the dock or among the tools.
const MEDIUM: f32 = 30.0;
pub const LARGE: f32 = 36.0;

/// Gives a control a tip with its name, and its `keys` if it has any.
pub fn tip(response: Response, name: &str, keys: &str) -> Response {
    response.on_hover_ui(|ui| {
        ui.horizontal(|ui| {
            ui.label(name);
            if !keys.is_empty() {
                ui.label(RichText::new(keys).color(ACCENT));
            }
        });
    })
}

/// A button that has no background until it is pointed at.
pub fn flat<'a>(text: impl Into<RichText>) -> Button<'a> {
    Button::new(text.into()).frame_when_inactive(false).min_size(vec2(MEDIUM, MEDIUM))
}

/// The button that does what its panel is there for.
pub fn primary<'a>(text: impl Into<RichText>) -> Button<'a> {
    Button::new(text.into().color(FIELD)).fill(ACCENT).min_size(vec2(0.0, MEDIUM))
}

/// A button that is an icon, with its name in its tip.
pub fn icon(ui: &mut Ui, icon: &str, name: &str, keys: &str) -> Response {
    tip(square(ui, icon, MEDIUM, false), name, keys)
}

pub fn large_icon(ui: &mut Ui, icon: &str, name: &str, keys: &str, is_on: bool) -> Response {
    tip(square(ui, icon, LARGE, is_on), name, keys)
}

/// An icon in a square of this `side`.
pub fn square(ui: &mut Ui, icon: &str, side: f32, is_on: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(side, side), egui::Sense::click());
    let visuals = ui.style().interact_selectable(&response, is_on);
    if is_on || response.hovered() {
        ui.painter().rect_filled(rect, visuals.corner_radius, visuals.weak_bg_fill);
    }
    let font = FontId::proportional((side * 0.58).round());
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon, font, visuals.text_color());
    response
}

/// A small heading over some controls.
pub fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text.to_uppercase()).size(10.5).extra_letter_spacing(0.8).color(QUIET));
}

/// The heading of a page of the inspector.
pub fn heading(ui: &mut Ui, icon: &str, text: &str) {
    ui.add_space(2.0);
    ui.add(egui::Label::new(RichText::new(format!("{icon}  {text}")).size(16.0)).truncate());
}

/// Words of advice.
pub fn advice(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().color(QUIET));
}

/// A strip across the panel with an equal part for each of `choices`, which sets `chosen`. Returns
/// whether one was clicked.
pub fn segments<T: PartialEq>(
    ui: &mut Ui,
    chosen: &mut T,
    choices: impl IntoIterator<Item = (T, impl ToString)>,
) -> bool {
    let choices = Vec::from_iter(choices);
    let (strip, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), MEDIUM), egui::Sense::hover());
    ui.painter().rect_filled(strip, 7, FIELD);
    let (inner, mut is_clicked) = (strip.shrink(2.0), false);
    let size = vec2(inner.width() / choices.len() as f32, inner.height());
    for (nth, (choice, name)) in choices.into_iter().enumerate() {
        let (name, rect) = (
            name.to_string(),
            egui::Rect::from_min_size(inner.min + vec2(size.x * nth as f32, 0.0), size),
        );
        let response = ui.interact(rect, ui.id().with(("segment", &name)), egui::Sense::click());
        let visuals = ui.style().interact_selectable(&response, *chosen == choice);
        if *chosen == choice || response.hovered() {
            ui.painter().rect_filled(rect, 5, visuals.weak_bg_fill);
        }
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            name,
            FontId::proportional(12.5),
            visuals.text_color(),
        );
        if response.clicked() {
            (*chosen, is_clicked) = (choice, true);
        }
    }
    is_clicked
}

/// `text` with a capital at its start.
pub fn capitalized(text: impl ToString) -> String {
    let text = text.to_string();
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Raises `event` if `response` was clicked.
pub fn on_click<E>(response: Response, commands: &mut Commands, event: E)
where
    E: for<'a> Event<Trigger<'a>: Default>,
{
    if response.clicked() {
        commands.trigger(event);
    }
}

/// A box that floats over the picture, with its `pivot` corner at `at`.
pub fn floating<R>(
    ui: &Ui,
    id: &str,
    pivot: Align2,
    at: Pos2,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let area = egui::Area::new(egui::Id::new(id)).pivot(pivot).fixed_pos(at).fade_in(false);
    let frame = |ui: &Ui| egui::Frame::popup(ui.style()).shadow(egui::Shadow::NONE);
    area.show(ui.ctx(), |ui| frame(ui).show(ui, contents).inner).inner
}

/// A button that closes its dialog. Returns whether it was clicked.
pub fn answer(ui: &mut Ui, text: &str) -> bool {
    let is_clicked = ui.button(text).clicked();
    if is_clicked {
        ui.close();
    }
    is_clicked
}

/// A button for each of `choices`, which sets `chosen`.
pub fn choices<T: PartialEq>(
    ui: &mut Ui,
    chosen: &mut T,
    choices: impl IntoIterator<Item = (T, impl ToString)>,
) {
    for (choice, name) in choices {
        ui.selectable_value(chosen, choice, name.to_string());
    }
}

/// A collapsible list of the warnings about `what`, if there are any.
pub fn warnings(ui: &mut Ui, what: &str, is_open: bool, warnings: &[String]) {
    if warnings.is_empty() {
        return;
    }
    let summary = egui::RichText::new(format!("Warnings about {what} ({})", warnings.len()));
    let header = egui::CollapsingHeader::new(summary.small().color(ACCENT));
    header.id_salt(what).default_open(is_open).show(ui, |ui| {
        for warning in warnings {
            ui.small(warning);
        }
    });
}

/// A tinted box across the panel.
pub fn card<R>(ui: &mut Ui, color: Color32, contents: impl FnOnce(&mut Ui) -> R) -> Response {
    let frame =
        egui::Frame::new().fill(color.gamma_multiply(0.16)).corner_radius(4).inner_margin(7);
    frame
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.visuals_mut().override_text_color = Some(color);
            contents(ui)
        })
        .response
}

/// Text on a dark background, which is legible over any picture.
pub fn label(painter: &Painter, at: Pos2, anchor: Align2, text: impl ToString, color: Color32) {
    let widest = (painter.clip_rect().width() - 34.0).min(520.0);
    let galley = painter.layout(text.to_string(), FontId::proportional(13.0), color, widest);
    let rect = anchor.anchor_size(at, galley.size() + vec2(14.0, 8.0));
    painter.rect_filled(rect, 5, Color32::from_rgba_unmultiplied(14, 13, 22, 225));
    painter.galley(rect.min + vec2(7.0, 4.0), galley, color);
}

//! The interface's colours, and the widgets that several parts of it share.

use bevy::prelude::{Commands, Event};
use bevy_egui::egui::{
    self, Align2, Color32, Context, FontId, Painter, Pos2, Response, TextStyle, Ui, vec2,
};
use undercroft::layout::{Gate, GateKind, KeyId, RoomRole};

pub const PANEL: Color32 = Color32::from_rgb(24, 23, 34);
pub const CONTROL: Color32 = Color32::from_rgb(52, 50, 70);
pub const UNUSED: Color32 = Color32::from_rgb(33, 32, 45);
pub const TEXT: Color32 = Color32::from_rgb(214, 212, 226);
pub const QUIET: Color32 = Color32::from_rgb(120, 118, 140);
pub const ACCENT: Color32 = Color32::from_rgb(255, 184, 92);
pub const GOOD: Color32 = Color32::from_rgb(96, 210, 140);
pub const BAD: Color32 = Color32::from_rgb(255, 110, 96);
pub const MARKER: Color32 = Color32::from_rgb(90, 220, 210);
pub const BOSS: Color32 = Color32::from_rgb(170, 110, 255);
pub const SEALED: Color32 = Color32::from_rgb(255, 70, 60);

pub fn apply(context: &Context) {
    context.set_theme(egui::Theme::Dark);
    // On a slow adapter, a quick click's press and release can be seconds of frames apart.
    context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    context.global_style_mut(|style| {
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.interaction.selectable_labels = false;
        style.animation_time = 0.0;
        let visuals = &mut style.visuals;
        (visuals.window_fill, visuals.selection.bg_fill) = (PANEL, Color32::from_rgb(128, 84, 34));
        visuals.selection.stroke.color = Color32::WHITE;
        // A blinking caret would keep the window drawing.
        visuals.text_cursor.blink = false;
        let (label, control) = (&mut visuals.widgets.noninteractive, &mut visuals.widgets.inactive);
        (label.fg_stroke.color, control.fg_stroke.color) = (TEXT.gamma_multiply(0.85), TEXT);
        (control.bg_fill, control.weak_bg_fill) = (CONTROL, Color32::from_rgb(46, 44, 63));
    });
}

pub fn of_role(role: RoomRole) -> Color32 {
    match role {
        RoomRole::Start => GOOD,
        RoomRole::Boss => BOSS,
        RoomRole::Treasure => Color32::from_rgb(255, 214, 80),
        _ => Color32::from_rgb(196, 186, 168),
    }
}

pub fn of_key(key: KeyId) -> Color32 {
    let [r, g, b] = key.color();
    Color32::from_rgb(r, g, b)
}

pub fn of_gate(gate: &Gate) -> Color32 {
    match (gate.key, gate.kind) {
        (Some(key), _) => of_key(key),
        (_, GateKind::Boss) => SEALED,
        (_, GateKind::Secret) => Color32::from_rgb(90, 200, 220),
        (_, GateKind::Portcullis) => Color32::from_rgb(170, 178, 190),
        _ => Color32::from_rgb(176, 104, 48),
    }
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

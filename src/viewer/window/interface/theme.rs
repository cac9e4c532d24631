//! The interface's colours, type and spacing.

use bevy_egui::egui::{self, Color32, Context, CornerRadius, FontId, Stroke, TextStyle, vec2};
use undercroft::layout::{Gate, GateKind, KeyId, RoomRole};

pub const PANEL: Color32 = Color32::from_rgb(24, 23, 34);
pub const CONTROL: Color32 = Color32::from_rgb(52, 50, 70);
pub const UNUSED: Color32 = Color32::from_rgb(33, 32, 45);
pub const TEXT: Color32 = Color32::from_rgb(226, 224, 236);
pub const QUIET: Color32 = Color32::from_rgb(146, 144, 166);
pub const ACCENT: Color32 = Color32::from_rgb(255, 184, 92);
pub const GOOD: Color32 = Color32::from_rgb(96, 210, 140);
pub const BAD: Color32 = Color32::from_rgb(255, 110, 96);
pub const MARKER: Color32 = Color32::from_rgb(90, 220, 210);
pub const BOSS: Color32 = Color32::from_rgb(170, 110, 255);
pub const SEALED: Color32 = Color32::from_rgb(255, 70, 60);
pub const FIELD: Color32 = Color32::from_rgb(15, 14, 22);
pub const CHOSEN: Color32 = Color32::from_rgb(92, 64, 32);
const LINE: Color32 = Color32::from_rgb(42, 40, 57);
/// In logical pixels.
pub const PANEL_MARGIN: i8 = 6;

pub fn apply(context: &Context) {
    context.set_theme(egui::Theme::Dark);
    // On a slow adapter, a quick click's press and release can be seconds of frames apart.
    context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    context.global_style_mut(|style| {
        let sizes = [
            (TextStyle::Small, 11.5),
            (TextStyle::Body, 13.5),
            (TextStyle::Button, 13.5),
            (TextStyle::Heading, 18.0),
        ];
        style.text_styles.extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size))));
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(8.0, 4.0);
        style.spacing.interact_size.y = 24.0;
        (style.spacing.window_margin, style.spacing.menu_margin) = (16.into(), 8.into());
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.0;
        style.interaction.show_tooltips_only_when_still = false;
        style.animation_time = 0.0;
        let visuals = &mut style.visuals;
        (visuals.window_fill, visuals.extreme_bg_color) = (PANEL, FIELD);
        (visuals.window_stroke, visuals.menu_corner_radius) =
            (Stroke::new(1.0, CONTROL), CornerRadius::same(8));
        (visuals.selection.bg_fill, visuals.selection.stroke.color) =
            (CHOSEN, Color32::from_rgb(255, 222, 176));
        // A blinking caret would keep the window drawing.
        visuals.text_cursor.blink = false;
        let egui::style::Widgets { noninteractive: label, inactive, hovered, active, open } =
            &mut visuals.widgets;
        (label.fg_stroke.color, label.bg_stroke.color) = (TEXT.gamma_multiply(0.9), LINE);
        for (control, fill) in
            [(inactive, LINE), (hovered, CONTROL), (active, CHOSEN), (open, CONTROL)]
        {
            (control.bg_fill, control.weak_bg_fill, control.fg_stroke.color) =
                (CONTROL, fill, TEXT);
            (control.corner_radius, control.bg_stroke, control.expansion) =
                (CornerRadius::same(4), Stroke::NONE, 0.0);
        }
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

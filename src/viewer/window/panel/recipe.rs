//! The recipe's controls. They edit a copy, and ask for a dungeon only when it differs.

use bevy::prelude::*;
use bevy_egui::egui::{self, DragValue, Ui};
use strum::VariantArray;
use undercroft::layout::MAX_SIDE;
use undercroft::recipe::{Generator, Recipe, Setting};

use crate::viewer::window::document::{Document, Leave, Reroll, UseSeed};
use crate::viewer::window::levels::Stack;
use crate::viewer::window::notice::Notice;

/// The seed of the recipe or, for a map from a file, of its furniture.
pub fn seed(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    document: Res<Document>,
    stack: Stack,
    mut typed: Local<String>,
) {
    let (now, verb) = match stack.dungeons().next().filter(|_| document.names.map().is_some()) {
        Some((_, map)) => (map.layout().dressing_seed(), "Refurnish"),
        None => (document.recipe.seed, "Reroll"),
    };
    ui.horizontal(|ui| {
        ui.label("Seed");
        // Text, since a dragged number is a float and cannot hold every seed.
        let field = ui.add(egui::TextEdit::singleline(&mut *typed).desired_width(120.0));
        if field.lost_focus() && !ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            match typed.trim().parse() {
                Ok(seed) if seed == now => {}
                Ok(seed) => commands.trigger(UseSeed(seed)),
                Err(_) => commands.trigger(Notice::Error(format!(
                    "The seed is a whole number from 0 to {}.",
                    u64::MAX
                ))),
            }
        } else if !field.has_focus() {
            *typed = now.to_string();
        }
        if ui.button(verb).clicked() {
            commands.trigger(Reroll);
        }
    });
}

pub fn settings(InMut(ui): InMut<Ui>, mut commands: Commands, document: Res<Document>) {
    let mut recipe = document.recipe.clone();
    if document.names.map().is_some() {
        if ui.button("Close the map, and generate one").clicked() {
            commands.trigger(Leave::Generate(recipe));
        }
        return;
    }
    ui.horizontal(|ui| {
        for &generator in Generator::VARIANTS {
            if ui.selectable_label(recipe.generator == generator, generator.to_string()).clicked()
                && recipe.generator != generator
            {
                recipe = Recipe::new(generator);
                recipe.seed = document.recipe.seed;
            }
        }
    });
    egui::Grid::new("settings").show(ui, |ui| {
        ui.label("size");
        for side in [&mut recipe.width, &mut recipe.height] {
            ui.add(number(side).range(1..=MAX_SIDE));
        }
        ui.end_row();
        for &setting in recipe.generator.settings() {
            setting_row(ui, &mut recipe, setting);
        }
    });
    if recipe != document.recipe {
        commands.trigger(Leave::Generate(recipe));
    }
}

fn setting_row(ui: &mut Ui, recipe: &mut Recipe, setting: Setting) {
    ui.label(setting.name()).on_hover_text(setting.help());
    let mut value = recipe.effective(setting);
    let changed =
        ui.add(number(&mut value).range(setting.range())).on_hover_text(setting.help()).changed();
    let reset = recipe.get(setting).is_some() && ui.small_button("reset").clicked();
    if changed || reset {
        // The control keeps to the setting's range, so this cannot be refused.
        _ = recipe.set(setting, changed.then_some(value));
    }
    ui.end_row();
}

fn number(value: &mut u32) -> DragValue<'_> {
    DragValue::new(value).speed(0.2).update_while_editing(false).clamp_existing_to_range(false)
}

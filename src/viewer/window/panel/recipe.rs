//! The recipe's controls. They edit a copy, and ask for a dungeon only when it differs.

use bevy::prelude::*;
use bevy_egui::egui::{self, DragValue, Ui};
use strum::VariantArray;
use undercroft::layout::MAX_SIDE;
use undercroft::recipe::{Generator, Recipe, Setting};

use crate::viewer::window::document::{Document, Leave, Reroll};
use crate::viewer::window::notice::Notice;

pub fn seed(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    document: Res<Document>,
    mut typed: Local<String>,
) {
    if let Some(name) = document.opened.as_deref().and_then(|path| path.file_name()) {
        ui.add(egui::Label::new(format!("Map: {}", name.display())).truncate());
    }
    ui.horizontal(|ui| {
        ui.label("Seed");
        // Text, since a dragged number is a float and cannot hold every seed.
        let field = ui.add(egui::TextEdit::singleline(&mut *typed).desired_width(136.0));
        if field.lost_focus() && !ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            let mut recipe = document.recipe.clone();
            match typed.trim().parse() {
                Ok(seed) if seed == recipe.seed => {}
                Ok(seed) => {
                    recipe.seed = seed;
                    commands.trigger(Leave::Generate(recipe));
                }
                Err(_) => commands.trigger(Notice::Error(format!(
                    "The seed is a whole number from 0 to {}.",
                    u64::MAX
                ))),
            }
        } else if !field.has_focus() {
            *typed = document.recipe.seed.to_string();
        }
        if ui.button("Reroll").clicked() {
            commands.trigger(Reroll);
        }
    });
}

pub fn settings(InMut(ui): InMut<Ui>, mut commands: Commands, document: Res<Document>) {
    let mut recipe = document.recipe.clone();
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

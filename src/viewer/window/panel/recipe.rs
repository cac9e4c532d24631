//! The recipe's controls. They edit a copy, and generate a dungeon only when the copy differs.

use bevy::prelude::*;
use bevy_egui::egui::{self, DragValue, Ui};
use strum::VariantArray;
use undercroft::layout::MAX_SIDE;
use undercroft::recipe::{Generator, Recipe, Setting, Theme};

use crate::viewer::platform::HAS_DISK;
use crate::viewer::window::document::{EarlierSeed, Reroll, UseSeed};
use crate::viewer::window::recipe_file::RecipeFile;
use crate::viewer::window::{Document, DocumentAction, Notice, on_click};

/// The seed of the recipe or, for a map from a file, of its furniture.
pub fn seed(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    document: Res<Document>,
    mut typed: Local<String>,
) {
    let (now, verb) = match document.is_generated() {
        false => (document.layout()[0].dressing_seed(), "Refurnish"),
        true => (document.recipe.seed, "Reroll"),
    };
    ui.horizontal(|ui| {
        ui.label("Seed");
        // Text, since a dragged number is a float and cannot hold every seed.
        let field = ui.add(egui::TextEdit::singleline(&mut *typed).desired_width(92.0));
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
        on_click(ui.button(verb), &mut commands, Reroll);
        let back =
            ui.add_enabled(!document.earlier_seeds.is_empty(), egui::Button::new("<").small());
        let back = back.on_hover_text("Back to the seed before this one");
        on_click(back, &mut commands, EarlierSeed);
    });
}

pub fn settings(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    document: Res<Document>,
    file: Res<RecipeFile>,
) {
    let mut recipe = document.recipe.clone();
    if !document.is_generated() {
        let close = ui.button("Close the map, and generate one");
        on_click(close, &mut commands, DocumentAction::Generate(recipe));
        return;
    }
    let mut other = themes(ui, &recipe);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for &generator in Generator::VARIANTS {
            if ui.selectable_label(recipe.generator == generator, generator.to_string()).clicked()
                && recipe.generator != generator
            {
                other = Some(carried_over(&recipe, generator));
            }
        }
    });
    let is_flow = recipe.generator == Generator::Flow;
    if is_flow {
        other = other.or(presets(ui));
    }
    if let Some(path) = file.path().filter(|_| HAS_DISK) {
        ui.small(format!("Saving {} reloads it.", path.file_name().unwrap_or_default().display()));
    }
    if let Some(mut other) = other {
        other.seed = recipe.seed;
        commands.insert_resource(RecipeFile::default());
        return commands.trigger(DocumentAction::Generate(other));
    }
    egui::Grid::new("settings").show(ui, |ui| {
        if !is_flow || recipe.width > 0 {
            ui.label("size");
            for side in [&mut recipe.width, &mut recipe.height] {
                ui.add(number(side).range(1..=MAX_SIDE));
            }
            ui.end_row();
        }
        let rooms: usize = document.layout().iter().map(|level| level.rooms().len()).sum();
        for &setting in recipe.generator.settings() {
            // The setting is for each level, and a generator may add rooms or lack space for some.
            let label = match setting {
                Setting::Rooms => format!("rooms (gave {rooms})"),
                _ => setting.name().into(),
            };
            ui.label(label).on_hover_text(setting.help());
            setting_controls(ui, &mut recipe, setting);
            ui.end_row();
        }
    });
    if recipe != document.recipe {
        commands.trigger(DocumentAction::Generate(recipe));
    }
}

/// A recipe for `generator`, with the theme of `old`, and those of the settings chosen in `old` that it has too.
fn carried_over(old: &Recipe, generator: Generator) -> Recipe {
    let mut new = Recipe::new(generator);
    new.theme.clone_from(&old.theme);
    for &setting in generator.settings() {
        // The generator has this setting, and the value was in its range.
        _ = new.set(setting, old.get(setting));
    }
    (new.width, new.height) = new.default_size();
    new
}

/// Returns the recipe for the theme that is chosen, if it is another. A flow keeps its rooms.
fn themes(ui: &mut Ui, recipe: &Recipe) -> Option<Recipe> {
    let mut chosen = recipe.theme.clone();
    ui.horizontal(|ui| {
        ui.label("Theme");
        let name = recipe.theme.as_ref().map_or("none", Theme::name);
        egui::ComboBox::from_id_salt("theme").selected_text(name).show_ui(ui, |ui| {
            for (name, text) in Theme::BUILT_IN {
                let summary = text.lines().next().unwrap_or_default().trim_start_matches("# ");
                ui.selectable_value(&mut chosen, Theme::named(name).ok(), *name)
                    .on_hover_text(summary);
            }
            ui.selectable_value(&mut chosen, None, "none");
        });
    });
    (chosen != recipe.theme).then(|| {
        let mut new = recipe.clone();
        new.theme = chosen;
        match &new.theme {
            _ if recipe.generator == Generator::Flow => new,
            Some(theme) => carried_over(&new, theme.generator()),
            None => carried_over(&new, recipe.generator),
        }
    })
}

/// Returns the preset that is clicked, if any.
fn presets(ui: &mut Ui) -> Option<Recipe> {
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        for (name, text) in Recipe::PRESETS {
            let summary = text.lines().next().unwrap_or_default().trim_start_matches("# ");
            if ui.small_button(*name).on_hover_text(summary).clicked() {
                clicked = Recipe::preset(name);
            }
        }
    });
    clicked
}

fn setting_controls(ui: &mut Ui, recipe: &mut Recipe, setting: Setting) {
    let mut value = recipe.effective(setting);
    let changed =
        ui.add(number(&mut value).range(setting.range())).on_hover_text(setting.help()).changed();
    let reset = recipe.get(setting).is_some() && ui.small_button("reset").clicked();
    if changed || reset {
        let has_default_size = (recipe.width, recipe.height) == recipe.default_size();
        // The control keeps to the setting's range, so this cannot be refused.
        _ = recipe.set(setting, changed.then_some(value));
        if setting == Setting::Shapes && has_default_size {
            (recipe.width, recipe.height) = recipe.default_size();
        }
    }
}

fn number(value: &mut u32) -> DragValue<'_> {
    DragValue::new(value).speed(0.2).update_while_editing(false).clamp_existing_to_range(false)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_other_generator_keeps_the_locks_and_the_levels() {
        let mut old = Recipe::new(Generator::Keep);
        for (setting, value) in [(Setting::Locks, 2), (Setting::Levels, 2), (Setting::Loops, 1)] {
            old.set(setting, Some(value)).unwrap();
        }
        for &generator in Generator::VARIANTS {
            let new = carried_over(&old, generator);
            assert_eq!([new.get(Setting::Locks), new.get(Setting::Levels)], [Some(2); 2]);
            assert_eq!(new.get(Setting::Relief), None);
        }
    }
}

//! The recipe's controls. They edit a copy, and generate a dungeon only when the copy differs.

use bevy::prelude::*;
use bevy_egui::egui::{self, DragValue, Ui};
use egui_phosphor::regular as icons;
use strum::VariantArray;
use undercroft::layout::MAX_SIDE;
use undercroft::recipe::{Generator, Recipe, Setting, Theme};

use super::field::Field;
use super::widgets;
use crate::viewer::platform::HAS_DISK;
use crate::viewer::window::document::{EarlierSeed, Reroll, UseSeed};
use crate::viewer::window::recipe_file::RecipeFile;
use crate::viewer::window::{Document, DocumentAction, Notice, on_click};

/// In logical pixels.
const THEME_WIDTH: f32 = 104.0;

/// The list of themes.
pub fn theme(InMut(ui): InMut<Ui>, mut commands: Commands, document: Res<Document>) {
    let recipe = &document.recipe;
    let mut chosen = None;
    let name = match &recipe.theme {
        Some(theme) if document.is_generated() => widgets::capitalized(theme.name()),
        _ => "Theme".into(),
    };
    let list = egui::ComboBox::from_id_salt("theme")
        .selected_text(name)
        .width(THEME_WIDTH)
        .height(400.0)
        .show_ui(ui, |ui| {
            let built_in = Theme::BUILT_IN.iter().map(|(name, text)| (*name, summary(text)));
            for (name, summary) in built_in.chain([("none", "Rooms with no story")]) {
                let is_chosen = document.is_generated()
                    && recipe.theme.as_ref().map_or("none", Theme::name) == name;
                if ui
                    .selectable_label(is_chosen, widgets::capitalized(name))
                    .on_hover_text(summary)
                    .clicked()
                    && !is_chosen
                {
                    chosen = Some(Theme::named(name).ok());
                }
            }
        });
    widgets::tip(list.response, "The kind of place", "");
    if let Some(theme) = chosen {
        commands.insert_resource(RecipeFile::default());
        commands.trigger(DocumentAction::Generate(with_theme(recipe, theme)));
    }
}

/// The comment in the first line of a theme or a preset.
fn summary(text: &str) -> &str {
    text.lines().next().unwrap_or_default().trim_start_matches("# ")
}

/// The buttons for another seed, and for the one before. A map from a file is only refurnished.
pub fn reroll(
    (InMut(ui), In(is_narrow)): (InMut<Ui>, In<bool>),
    mut commands: Commands,
    document: Res<Document>,
) {
    let verb = if document.is_generated() { "Reroll" } else { "Refurnish" };
    let button = match is_narrow {
        true => widgets::large_icon(ui, icons::DICE_FIVE, verb, "R", false),
        false => widgets::tip(
            ui.add_sized(
                [THEME_WIDTH, widgets::LARGE],
                egui::Button::new(format!("{}  {verb}", icons::DICE_FIVE)),
            ),
            verb,
            "R",
        ),
    };
    on_click(button, &mut commands, Reroll);
    if !is_narrow {
        let back = |ui: &mut Ui| {
            widgets::icon(
                ui,
                icons::CLOCK_COUNTER_CLOCKWISE,
                "Back to the seed before this one",
                "",
            )
        };
        on_click(
            ui.add_enabled(!document.earlier_seeds.is_empty(), back),
            &mut commands,
            EarlierSeed,
        );
    }
}

/// The seed of the recipe or, for a map from a file, of its furniture.
pub fn seed(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    document: Res<Document>,
    mut typed: Local<String>,
) {
    let now = if document.is_generated() {
        document.recipe.seed
    } else {
        document.layout()[0].dressing_seed()
    };
    widgets::caption(ui, "Seed");
    // Text, since a dragged number is a float and cannot hold every seed.
    let field = Field::new("seed", "").show(ui, &mut typed);
    if field.is_left {
        match typed.trim().parse() {
            Ok(seed) if seed == now => {}
            Ok(seed) => commands.trigger(UseSeed(seed)),
            Err(_) => commands.trigger(Notice::Error(format!(
                "The seed is a whole number from 0 to {}.",
                u64::MAX
            ))),
        }
    } else if !field.has_focus {
        *typed = now.to_string();
    }
    widgets::caption(ui, "Generator");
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
    let (mut other, mut generator) = (None, recipe.generator);
    let generators =
        Generator::VARIANTS.iter().map(|&generator| (generator, widgets::capitalized(generator)));
    if widgets::segments(ui, &mut generator, generators) && generator != recipe.generator {
        other = Some(carried_over(&recipe, generator));
    }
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

/// `recipe` with another theme. A flow keeps its rooms.
fn with_theme(recipe: &Recipe, theme: Option<Theme>) -> Recipe {
    let mut new = recipe.clone();
    new.theme = theme;
    if recipe.generator == Generator::Flow {
        return new;
    }
    let mut new = carried_over(&new, new.theme.as_ref().map_or(recipe.generator, Theme::generator));
    new.seed = recipe.seed;
    new
}

/// Returns the preset that is clicked, if any.
fn presets(ui: &mut Ui) -> Option<Recipe> {
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        for (name, text) in Recipe::PRESETS {
            if ui.small_button(*name).on_hover_text(summary(text)).clicked() {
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

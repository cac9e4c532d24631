//! The settings of an export, their controls, and writing an export with them.

use std::path::Path;

use bevy::prelude::default;
use bevy_egui::egui::{self, Ui};
use strum::VariantArray;
use undercroft::export::{self, Format, Packing, Pages, Paper, Target};
use undercroft::layout::{Neighbours, SQUARES_PER_CELL};
use undercroft::{Kit, Layout};

use crate::program::{Failure, output};
use crate::viewer::studio;
use crate::viewer::window::widgets;

/// The scale of a battle map, unless another is chosen or it would be too large.
const DEFAULT_PIXELS_PER_SQUARE: u32 = 100;

#[derive(Clone, Copy, PartialEq)]
pub struct ExportSettings {
    pub format: Format,
    pub options: export::Options,
    /// Whether a battle map's picture is the drawn plan, and not a 3D render.
    is_drawn: bool,
    /// Whether a PNG is a 3D render, and not a plan.
    is_png_rendered: bool,
}

impl Default for ExportSettings {
    fn default() -> Self {
        Self { format: Format::Glb, options: default(), is_drawn: false, is_png_rendered: false }
    }
}

impl ExportSettings {
    pub async fn write(
        &self,
        path: &Path,
        layout: &Layout,
        kit: &Kit,
        advance: impl Fn(f32),
    ) -> Result<(), Failure> {
        let format = self.format;
        if !self.is_rendered(format) {
            let kit = Some(kit).filter(|_| !self.would_reveal_room_kits(format, layout));
            return Ok(export::save_observed(path, format, layout, kit, &self.options, advance)?);
        }
        let files =
            studio::battle_maps((path, format), layout, kit, &self.options, None, advance).await?;
        files.iter().try_for_each(|(path, bytes)| output::save(path, bytes))
    }

    /// JSON lists all the models of its kit, which would reveal those that only a secret room has.
    fn would_reveal_room_kits(&self, format: Format, layout: &Layout) -> bool {
        let mut rooms = layout.iter().flat_map(|level| level.rooms());
        self.options.player
            && format == Format::Json
            && rooms.any(|room| room.details().kit.is_some())
    }

    fn is_rendered(&self, format: Format) -> bool {
        if format == Format::Png {
            self.is_png_rendered
        } else {
            format.is_battle_map() && !self.is_drawn
        }
    }

    /// Chooses the format that the `typed` name of a file ends in, if any.
    pub fn follow_name(&mut self, typed: &str) {
        let named = Format::from_path(Path::new(typed.trim().trim_matches('"')));
        self.format = named.unwrap_or(self.format);
    }

    /// Gives a `typed` name that ends in another format the extension of the chosen one.
    pub fn rename(&self, typed: &mut String) {
        let name = typed.trim().trim_matches('"');
        if let Some(old) = Format::from_path(name.as_ref()).filter(|&old| old != self.format) {
            let parts = old.extension().split('.').count();
            let stem = name.rsplitn(parts + 1, '.').last().unwrap_or_default();
            *typed = format!("{stem}.{}", self.format.extension());
        }
    }

    pub fn show(&mut self, ui: &mut Ui, squares_per_cell: u32) {
        let format = self.format;
        let readers = [(false, "Everything"), (true, "For the players: no secrets")];
        widgets::segments(ui, &mut self.options.player, readers);
        ui.horizontal_wrapped(|ui| {
            self.show_for_engines(ui, format);
            self.show_for_tabletop(ui, format, squares_per_cell);
        });
    }

    fn show_for_engines(&mut self, ui: &mut Ui, format: Format) {
        let options = &mut self.options;
        if format == Format::Glb {
            ui.checkbox(&mut options.assembly.ceiling, "Ceiling");
            let mut godot = options.target == Target::Godot;
            ui.checkbox(&mut godot, "Godot").on_hover_text("Adds collision and navigation");
            options.target = if godot { Target::Godot } else { Target::Generic };
            choose_packing(ui, &mut options.packing, godot);
        } else if format.has_tileset() {
            ui.radio_value(&mut options.walls, Neighbours::Eight, "8 neighbours");
            ui.radio_value(&mut options.walls, Neighbours::Four, "4");
        }
    }

    fn show_for_tabletop(&mut self, ui: &mut Ui, format: Format, squares_per_cell: u32) {
        if !format.is_battle_map() && !matches!(format, Format::Png | Format::Svg | Format::Pdf) {
            return;
        }
        match format {
            Format::Png => _ = ui.checkbox(&mut self.is_png_rendered, "Battle map"),
            Format::Pdf => {
                let pages = [
                    (Pages::Usual, "Usual pages"),
                    (Pages::Map, "Only the page"),
                    (Pages::Key, "With the long key"),
                    (Pages::Sheets, "Sheets to scale"),
                ];
                drop_down(
                    ui,
                    "pages",
                    &mut self.options.pages,
                    pages.map(|(pages, name)| (pages, name.into())),
                );
            }
            Format::Svg => {}
            _ => _ = ui.checkbox(&mut self.is_drawn, "Drawn"),
        }
        let (is_rendered, options) = (self.is_rendered(format), &mut self.options);
        if !is_rendered && !format.is_battle_map() {
            drop_down(
                ui,
                "paper",
                &mut options.paper,
                Paper::VARIANTS.iter().map(|&paper| (paper, widgets::capitalized(paper))),
            );
        }
        if !is_rendered {
            ui.checkbox(&mut options.black_and_white, "Black and white");
        }
        let mut squares_per_cell = options.squares_per_cell.unwrap_or(squares_per_cell);
        if is_rendered || format.is_battle_map() || format == Format::Pdf {
            let squares = egui::DragValue::new(&mut squares_per_cell).range(SQUARES_PER_CELL);
            if ui.add(squares.suffix(" squares a cell")).changed() {
                options.squares_per_cell = Some(squares_per_cell);
            }
        }
        if is_rendered || format.is_battle_map() {
            ui.checkbox(&mut options.grid, "Grid");
            let mut pixels =
                options.pixels_per_cell.unwrap_or(DEFAULT_PIXELS_PER_SQUARE * squares_per_cell);
            let field = egui::DragValue::new(&mut pixels).range(16..=800);
            if ui.add(field.suffix(" px a cell")).changed() {
                options.pixels_per_cell = Some(pixels);
            }
        }
    }
}

/// Godot cannot read instances.
fn choose_packing(ui: &mut Ui, packing: &mut Packing, is_for_godot: bool) {
    let is_offered = |packing: &Packing| !(is_for_godot && *packing == Packing::Instanced);
    if !is_offered(packing) {
        *packing = Packing::Merged;
    }
    let offered = Packing::VARIANTS.iter().copied().filter(is_offered);
    let list = drop_down(
        ui,
        "packing",
        packing,
        offered.map(|packing| (packing, format!("Pieces: {packing}"))),
    );
    list.on_hover_text("Instanced or merged pieces take far fewer draw calls");
}

fn drop_down<T: PartialEq>(
    ui: &mut Ui,
    id: &str,
    chosen: &mut T,
    choices: impl IntoIterator<Item = (T, String)>,
) -> egui::Response {
    let choices = Vec::from_iter(choices);
    let name = choices.iter().find(|choice| choice.0 == *chosen).map(|choice| choice.1.clone());
    let list = egui::ComboBox::from_id_salt(id).width(0.0).selected_text(name.unwrap_or_default());
    list.show_ui(ui, |ui| widgets::choices(ui, chosen, choices)).response
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_name_and_the_format_follow_each_other_and_the_players_stay_chosen() {
        let (mut settings, mut typed) =
            (ExportSettings::default(), String::from("v1.2.foundry.json"));
        settings.options.player = true;
        settings.follow_name(&typed);
        assert_eq!(settings.format, Format::Foundry);
        for format in Format::VARIANTS {
            settings.format = *format;
            _ = egui::Context::default().run_ui(Default::default(), |ui| settings.show(ui, 2));
            settings.rename(&mut typed);
            assert_eq!(typed, format!("v1.2.{}", format.extension()));
            assert!(settings.options.player, "{format}");
        }
        settings.follow_name("notes.old");
        assert_eq!(Some(&settings.format), Format::VARIANTS.last());
    }
}

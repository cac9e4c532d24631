//! The export dialog, which shows what each format will give, and writing an export with its settings.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{self, TextureHandle, Ui};
use strum::VariantArray;
use undercroft::export::{self, Format, Packing, Paper, Target};
use undercroft::layout::{Neighbours, SQUARES_PER_CELL};
use undercroft::{Kit, Layout};

use super::names::ExportKind;
use super::{Dialog, ask_for_path, save};
use crate::program::{Failure, output};
use crate::viewer::studio;
use crate::viewer::window::{Document, KitList, MainDungeon, TaskKind, Tasks, theme, widgets};

/// The scale of a battle map, unless another is chosen or it would be too large.
const DEFAULT_PIXELS_PER_SQUARE: u32 = 100;

/// In logical pixels: the dialog, its list of formats, and its picture.
pub const WIDTH: f32 = 720.0;
const LIST_WIDTH: f32 = 170.0;
const PICTURE_HEIGHT: f32 = 280.0;

/// The formats by what they are for, each with its name and what it gives.
const FORMATS: [(&str, &[(Format, &str, &str)]); 3] = [
    (
        "For a game",
        &[
            (
                Format::Glb,
                "3D model",
                "The furnished dungeon with its gates and lights, for Godot, Blender, three.js and others.",
            ),
            (Format::Json, "Layout data", "The layout and every placed piece, for your own code."),
            (Format::Tmx, "Tiled map", "A 2D tile map, with its tileset."),
            (Format::Godot, "Godot tile map", "A 2D scene for Godot 4, with its tileset."),
        ],
    ),
    (
        "For the table",
        &[
            (
                Format::Pdf,
                "Page to print",
                "The map and its notes for the game master, or a handout for the players.",
            ),
            (
                Format::Uvtt,
                "Universal VTT",
                "A battle map with its walls, doors and lights, for Roll20, Owlbear and others.",
            ),
            (
                Format::Foundry,
                "Foundry scene",
                "A battle map with its secret doors, keys and notes.",
            ),
            (Format::Png, "Picture", "The page, or a battle map, as a picture."),
            (Format::Svg, "Drawing", "The page, as vector graphics."),
            (Format::Markdown, "Room key", "Each room's size, contents and exits, as text."),
        ],
    ),
    (
        "Other",
        &[
            (Format::Text, "Text map", "One character for each cell."),
            (Format::Dot, "Room graph", "The rooms and their links, for Graphviz."),
        ],
    ),
];

#[derive(Resource, Default)]
pub(super) struct ExportForm {
    settings: ExportSettings,
    typed: String,
    /// The name that was last suggested. Until another is typed, it follows the settings.
    suggested: String,
    /// The settings that a preview was last asked for.
    previewed: Option<ExportSettings>,
    preview: Preview,
}

/// What an export will give.
#[derive(Default)]
struct Preview {
    picture: Option<TextureHandle>,
    /// The names of its files and any warnings, or why it cannot be made.
    words: Vec<String>,
}

pub fn plugin(app: &mut App) {
    let forget = |mut form: ResMut<ExportForm>| (form.previewed, form.preview) = default();
    app.init_resource::<ExportForm>()
        .add_systems(Update, forget.run_if(not(resource_exists::<Dialog>)));
}

pub(super) fn dialog(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    form: ResMut<ExportForm>,
    (document, kit_list, dungeon): (Res<Document>, Res<KitList>, MainDungeon),
    mut tasks: ResMut<Tasks>,
) {
    let ExportForm { settings, typed, suggested, previewed, preview } = form.into_inner();
    let ceiling = settings.options.assembly.ceiling;
    settings.options.assembly = dungeon.options();
    settings.options.assembly.ceiling = ceiling;
    ui.heading("Export");
    let squares_per_cell = document.layout()[0].squares_per_cell();
    let details = |ui: &mut Ui, settings: &mut ExportSettings| {
        preview.show(ui, settings.format);
        settings.show(ui, squares_per_cell);
    };
    if ui.available_width() < WIDTH {
        ui.horizontal_wrapped(|ui| choose_format(ui, &mut settings.format, false));
        details(ui, settings);
    } else {
        ui.horizontal_top(|ui| {
            let column = egui::Layout::top_down_justified(egui::Align::Min);
            ui.allocate_ui_with_layout(egui::vec2(LIST_WIDTH, 0.0), column, |ui| {
                choose_format(ui, &mut settings.format, true)
            });
            ui.add_space(8.0);
            ui.vertical(|ui| details(ui, settings));
        });
    }

    let kind = ExportKind { format: settings.format, is_for_players: settings.options.player };
    let usual = document.names.export_path(&document.stem(), kind);
    if *typed == std::mem::replace(suggested, usual.to_string_lossy().into()) {
        typed.clone_from(suggested);
    }
    settings.rename(typed);
    let choice = ask_for_path(ui, typed, "A name", "Export");
    settings.follow_name(typed);
    if let Some(choice) = choice {
        commands.run_system_cached_with(save::write_chosen, (choice, usual, Some(*settings)));
    } else if !tasks.is_running(TaskKind::Preview)
        && previewed.replace(*settings) != Some(*settings)
    {
        let (settings, layout, kit) =
            (*settings, document.layout_to_save(&kit_list), dungeon.kit().clone());
        let context = ui.ctx().clone();
        let work = move || settings.preview(&usual, &layout, &kit, &context);
        tasks.start(TaskKind::Preview, work, |preview, world| {
            world.resource_mut::<ExportForm>().preview = preview
        });
    }
}

fn choose_format(ui: &mut Ui, chosen: &mut Format, has_captions: bool) {
    ui.spacing_mut().item_spacing = egui::Vec2::splat(2.0);
    for (caption, formats) in FORMATS {
        if has_captions {
            widgets::caption(ui, caption);
        }
        widgets::choices(ui, chosen, formats.iter().map(|&(format, name, _)| (format, name)));
    }
}

impl Preview {
    /// It takes the same space whatever it has, so that the controls below it stay where they are.
    fn show(&self, ui: &mut Ui, format: Format) {
        let (_, frame) = ui.allocate_space(egui::vec2(ui.available_width(), PICTURE_HEIGHT));
        ui.painter().rect_filled(frame, 6, theme::FIELD);
        let painter = ui.painter_at(frame);
        if let Some(picture) = &self.picture {
            let size = picture.size_vec2()
                * ((frame.size() - egui::Vec2::splat(16.0)) / picture.size_vec2()).min_elem();
            let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
            painter.image(
                picture.id(),
                egui::Rect::from_center_size(frame.center(), size),
                whole,
                egui::Color32::WHITE,
            );
        }
        if !self.words.is_empty() {
            let (at, anchor) = match self.picture {
                Some(_) => (frame.left_bottom() + egui::vec2(6.0, -6.0), egui::Align2::LEFT_BOTTOM),
                None => (frame.center(), egui::Align2::CENTER_CENTER),
            };
            widgets::label(&painter, at, anchor, self.words.join("\n"), theme::TEXT);
        }
        let gives = FORMATS.iter().flat_map(|group| group.1).find(|entry| entry.0 == format);
        widgets::advice(ui, gives.map_or("", |entry| entry.2));
    }
}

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
    fn preview(
        &self,
        path: &Path,
        layout: &Layout,
        kit: &Kit,
        _context: &egui::Context,
    ) -> Preview {
        let files = export::paths(path, self.format, layout, &self.options);
        let names =
            files.iter().map(|file| file.file_name().unwrap_or_default().to_string_lossy().into());
        let words =
            names.chain(export::warnings(self.format, layout, Some(kit), &self.options)).collect();
        Preview { picture: None, words }
    }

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
    fn rename(&self, typed: &mut String) {
        let name = typed.trim().trim_matches('"');
        if let Some(old) = Format::from_path(name.as_ref()).filter(|&old| old != self.format) {
            let parts = old.extension().split('.').count();
            let stem = name.rsplitn(parts + 1, '.').last().unwrap_or_default();
            *typed = format!("{stem}.{}", self.format.extension());
        }
    }

    fn show(&mut self, ui: &mut Ui, squares_per_cell: u32) {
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
                ui.radio_value(&mut self.options.paper, Paper::A4, "A4");
                ui.radio_value(&mut self.options.paper, Paper::Letter, "Letter");
            }
            Format::Svg => {}
            _ => _ = ui.checkbox(&mut self.is_drawn, "Drawn"),
        }
        let (is_rendered, options) = (self.is_rendered(format), &mut self.options);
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
    let list =
        egui::ComboBox::from_id_salt("packing").width(0.0).selected_text(packing.to_string());
    let list = list.show_ui(ui, |ui| {
        for &choice in Packing::VARIANTS.iter().filter(|choice| is_offered(choice)) {
            ui.selectable_value(packing, choice, choice.to_string());
        }
    });
    list.response.on_hover_text("Instanced or merged pieces take far fewer draw calls");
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
            assert!(
                FORMATS.iter().flat_map(|group| group.1).any(|entry| entry.0 == *format),
                "{format}"
            );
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

//! The export dialog, which shows what each format will give before it is written.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{self, TextureHandle, Ui};
use undercroft::export::{self, Format};
use undercroft::{Assembly, Kit, Layout};

use super::names::ExportKind;
use super::settings::ExportSettings;
use super::{Dialog, ask_for_path, save};
use crate::viewer::platform;
use crate::viewer::window::{Document, KitList, MainDungeon, TaskKind, Tasks, theme, widgets};

/// In logical pixels: the dialog, its list of formats, and its picture.
pub const WIDTH: f32 = 720.0;
const LIST_WIDTH: f32 = 170.0;
const PICTURE_HEIGHT: f32 = 260.0;
/// A 3D model is shown in this many pixels, unless it has more pieces than this.
const MODEL_PIXELS: u32 = 400;
const MAX_PIECES_SHOWN: usize = 3000;

/// A format, its name, and what it gives.
type Offer = (Format, &'static str, &'static str);

/// The formats, by what they are for.
const FORMATS: [(&str, &[Offer]); 3] = [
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
        let work = move || Preview::of(settings, &usual, &layout, &kit, &context);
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

/// A picture of the top level. It takes too long for a page, which has one thread.
fn model_picture(
    layout: &Layout,
    kit: &Kit,
    options: &export::Options,
) -> Option<(UVec2, Vec<u8>)> {
    let seen = options.player.then(|| export::furnished_for_players(layout, kit, options.assembly));
    let level = &seen.as_ref().unwrap_or(layout)[0];
    (!platform::IS_WEBGL && level.floor_cells().nth(MAX_PIECES_SHOWN).is_none()).then_some(())?;
    let assembly = Assembly::of_region(level, kit, options.assembly, level.region().grown(1));
    let pieces =
        Vec::from_iter(assembly.pieces().iter().map(|placed| (placed.piece, placed.transform())));
    (pieces.len() <= MAX_PIECES_SHOWN).then_some(())?;
    Some((UVec2::splat(MODEL_PIXELS), kit.thumbnail(&pieces, MODEL_PIXELS)?))
}

impl Preview {
    fn of(
        settings: ExportSettings,
        path: &Path,
        layout: &Layout,
        kit: &Kit,
        context: &egui::Context,
    ) -> Self {
        let (format, options) = (settings.format, settings.options);
        let export::Preview { files, picture, .. } =
            match export::preview(path, format, layout, Some(kit), &options) {
                Ok(preview) => preview,
                Err(why) => return Self { picture: None, words: vec![widgets::capitalized(why)] },
            };
        let picture = picture
            .or_else(|| (format == Format::Glb).then(|| model_picture(layout, kit, &options))?);
        let texture = |(size, bytes): (UVec2, Vec<u8>)| {
            let image = egui::ColorImage::from_rgba_unmultiplied(
                [size.x as usize, size.y as usize],
                &bytes,
            );
            context.load_texture("export", image, egui::TextureOptions::LINEAR)
        };
        let names =
            files.iter().map(|file| file.file_name().unwrap_or_default().to_string_lossy().into());
        let names = names.filter(|_| files.len() > 1 || picture.is_none());
        let words = names.chain(export::warnings(format, layout, Some(kit), &options)).collect();
        Self { picture: picture.map(texture), words }
    }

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

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn every_format_is_offered() {
        for format in Format::VARIANTS {
            assert!(
                FORMATS.iter().flat_map(|group| group.1).any(|entry| entry.0 == *format),
                "{format}"
            );
        }
    }
}

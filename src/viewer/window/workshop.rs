//! The kit workshop: give a piece another model, nudge or turn it, and save the manifest.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use undercroft::Kit;
use undercroft::kit::{Draft, KitError, ModelId, Piece, PieceId};
use undercroft::plugin::Dungeon;

use super::errand::{Errand, Errands};
use super::kits::{Shelf, is_built_in};
use super::notice::Notice;
use super::pointer::Pointer;
use super::{Step, Working};
use crate::program::{Failure, output};

/// One nudge, as a share of a cell.
const NUDGE: f32 = 0.01;

/// Saves the manifest of each kit that has unsaved changes.
#[derive(Event, Clone)]
pub struct SaveManifests;

#[derive(Resource, Default)]
pub struct Workshop {
    /// The kits that have been taken in, by their paths on the shelf.
    benches: BTreeMap<PathBuf, Bench>,
    /// The place in its kit of the piece that the controls act on.
    chosen: usize,
    search: String,
}

/// One kit in the workshop.
struct Bench {
    /// Fitting is slow, so it is shared with the background.
    draft: Arc<Mutex<Draft>>,
    manifest: PathBuf,
    models: Vec<ModelId>,
    /// Changes wait their turn, so that quick clicks all count, and in order.
    waiting: VecDeque<(PieceId, Change)>,
    is_saved: bool,
}

enum Change {
    Model(ModelId),
    Nudge { offset: Vec3, degrees: f32 },
}

fn lock(draft: &Mutex<Draft>) -> MutexGuard<'_, Draft> {
    draft.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Workshop {
    /// The work that reads a kit's files again, if that kit has been taken in.
    pub fn reloader(&self, kit: &Path) -> Option<impl FnOnce() -> Result<Kit, KitError> + use<>> {
        let draft = self.benches.get(kit)?.draft.clone();
        Some(move || {
            let mut draft = lock(&draft);
            draft.reload().map(|()| draft.kit())
        })
    }

    /// The manifests that have changes to save.
    pub fn unsaved(&self) -> impl Iterator<Item = PathBuf> {
        self.benches.values().filter(|bench| !bench.is_saved).map(|bench| bench.manifest.clone())
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Workshop>()
        .add_systems(Update, (choose_clicked, apply_changes).in_set(Step::Act))
        .add_observer(save);
}

fn choose_clicked(
    pointer: Res<Pointer>,
    dungeon: Single<&Dungeon, With<Working>>,
    mut workshop: ResMut<Workshop>,
) {
    let clicked = pointer.piece.filter(|_| pointer.clicked).map(|placed| placed.piece);
    if let Some(place) = dungeon.kit().pieces().iter().position(|it| Some(it.id) == clicked) {
        workshop.chosen = place;
    }
}

fn apply_changes(
    mut workshop: ResMut<Workshop>,
    mut shelf: ResMut<Shelf>,
    mut errands: ResMut<Errands>,
) {
    let kit = shelf.wanted.clone();
    let bench = workshop.benches.get_mut(&kit);
    if let Some(bench) =
        bench.filter(|it| !it.waiting.is_empty() && !errands.is_running(Errand::Kit))
    {
        let (draft, changes) = (bench.draft.clone(), std::mem::take(&mut bench.waiting));
        bench.is_saved = false;
        shelf.load(kit, &mut errands, move || {
            let mut draft = lock(&draft);
            for (piece, change) in changes {
                match change {
                    Change::Model(model) => draft.set_model(piece, &model)?,
                    Change::Nudge { offset, degrees } => draft.nudge(piece, offset, degrees)?,
                }
            }
            Ok(draft.kit())
        });
    }
}

fn save(_: On<SaveManifests>, mut commands: Commands, mut workshop: ResMut<Workshop>) {
    for bench in workshop.benches.values_mut().filter(|bench| !bench.is_saved) {
        let saved = output::save(&bench.manifest, lock(&bench.draft).to_toml().as_bytes());
        bench.is_saved = saved.is_ok();
        commands.trigger(saved.map_or_else(Notice::from, |()| {
            Notice::Done(format!("Saved {}", bench.manifest.display()))
        }));
    }
}

fn take_in(kit: PathBuf, errands: &mut Errands) {
    let path = kit.clone();
    errands.start(
        Errand::Workshop,
        move || Draft::open(path),
        move |draft, world| match draft {
            Ok(draft) => {
                let bench = Bench {
                    manifest: draft.manifest_path().into(),
                    models: draft.models().into(),
                    draft: Arc::new(Mutex::new(draft)),
                    waiting: default(),
                    is_saved: true,
                };
                world.resource_mut::<Workshop>().benches.insert(kit, bench);
            }
            Err(error) => world.trigger(Notice::from(Failure::from(error))),
        },
    );
}

pub fn section(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    workshop: ResMut<Workshop>,
    shelf: Res<Shelf>,
    dungeon: Single<&Dungeon, With<Working>>,
    mut errands: ResMut<Errands>,
) {
    let (Workshop { benches, chosen, search }, kit) = (workshop.into_inner(), dungeon.kit());
    let Some(bench) = benches.get_mut(&shelf.current) else {
        if is_built_in(&shelf.current) {
            ui.small("A built-in kit cannot be changed. Add your own with +, or drop its folder on the window.");
        } else if ui.button("Edit this kit").clicked() {
            take_in(shelf.current.clone(), &mut errands);
        }
        return;
    };
    let label = |piece: &Piece| format!("{}: {}", piece.role, piece.name);
    let Some(piece) = kit.pieces().get(*chosen).or(kit.pieces().first()) else { return };
    ui.small("Choose a piece, or click one in the picture.");
    list("piece", ui).selected_text(label(piece)).show_ui(ui, |ui| {
        for (place, piece) in kit.pieces().iter().enumerate() {
            ui.selectable_value(chosen, place, label(piece));
        }
    });
    let model = model_list(ui, &bench.models, search);
    let nudge = ui.add_enabled_ui(piece.file.is_some(), |ui| nudges(ui, piece, kit)).inner;
    bench.waiting.extend(model.or(nudge).map(|change| (piece.id, change)));
    if ui.button(if bench.is_saved { "Save the manifest" } else { "Save the manifest *" }).clicked()
    {
        bench.is_saved = false;
        commands.trigger(SaveManifests);
    }
}

fn list(id: &str, ui: &Ui) -> egui::ComboBox {
    egui::ComboBox::from_id_salt(id).width(ui.available_width() - 8.0).height(320.0).truncate()
}

fn model_list(ui: &mut Ui, models: &[ModelId], search: &mut String) -> Option<Change> {
    let list = list("model", ui).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    let chosen = list.selected_text("Swap its model…").show_ui(ui, |ui| {
        ui.add(egui::TextEdit::singleline(search).hint_text("Search"));
        let words = search.to_lowercase();
        let mut chosen = None;
        for model in models.iter().filter(|model| model.name().to_lowercase().contains(&words)) {
            if ui.selectable_label(false, model.name()).on_hover_text(model.to_string()).clicked() {
                chosen = Some(Change::Model(model.clone()));
                ui.close();
            }
        }
        chosen
    });
    chosen.inner.flatten()
}

fn nudges(ui: &mut Ui, piece: &Piece, kit: &Kit) -> Option<Change> {
    let step = NUDGE * kit.cell_size() * if ui.input(|it| it.modifiers.shift) { 10.0 } else { 1.0 };
    let metres = |axis: Vec3| format!("{:.2} m", piece.fit.offset.dot(axis));
    let rows = [
        ("along", metres(Vec3::X), Vec3::X * step, 0.0),
        ("up", metres(Vec3::Y), Vec3::Y * step, 0.0),
        ("forward", metres(Vec3::Z), Vec3::Z * step, 0.0),
        ("turn", format!("{:.0}°", piece.fit.rotation.y), Vec3::ZERO, 90.0),
    ];
    let mut change = None;
    egui::Grid::new("nudges").min_col_width(24.0).show(ui, |ui| {
        for (name, now, offset, degrees) in rows {
            ui.label(name);
            for (text, sign) in [("−", -1.0), ("+", 1.0)] {
                if ui.button(text).on_hover_text("Hold Shift to move further").clicked() {
                    change = Some(Change::Nudge { offset: offset * sign, degrees: degrees * sign });
                }
            }
            ui.label(now);
            ui.end_row();
        }
    });
    change
}

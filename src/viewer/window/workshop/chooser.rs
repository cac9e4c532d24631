//! Shows a kit's wall, floor, door and boss gate beside the next best. One click changes one.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Align2, FontId, Layout, Response, RichText, Ui};
use undercroft::kit::{Alternative, Choice, Slot};

use super::draft::Change;
use super::{SaveManifests, Workshop};
use super::{Subject, Thumbnails};
use crate::viewer::platform::HAS_DISK;
use crate::viewer::window::interface::Panels;
use crate::viewer::window::interface::field::Field;
use crate::viewer::window::interface::tile::{GAP, Tile};
use crate::viewer::window::screenshot::Capturing;
use crate::viewer::window::{
    FullPlan, KitList, TaskKind, Tasks, Tool, Walk, on_click, theme, widgets,
};

/// The side of a picture in logical pixels, when the chooser is open and when it is folded.
const PICTURE: f32 = 68.0;
const SMALL_PICTURE: f32 = 52.0;
/// A row has the chosen piece, three runners-up and the way to the rest.
const COLUMNS: usize = 5;
/// The lines that a model's name may take.
const NAME_LINES: usize = 2;
const MARGIN: f32 = 10.0;
/// The height of its heading, its footer and their padding.
const TRIM: f32 = 80.0;
/// It floats over the dungeon if, as a panel, it would leave that less than this width.
const MIN_STAGE: f32 = 320.0;

#[derive(Clone, Default, PartialEq)]
pub enum Chooser {
    /// Only the four pieces.
    #[default]
    Folded,
    /// Each piece beside its runners-up.
    Rows,
    /// Every model, for one slot, and the words that they are filtered by.
    All(Slot, String),
}

impl Chooser {
    /// It opens by itself if a choice was close, or a fallback stands where a model might.
    pub fn for_kit(choices: &[Choice]) -> Self {
        if choices.iter().any(|choice| doubt(choice).is_some()) { Self::Rows } else { Self::Folded }
    }
}

fn doubt(choice: &Choice) -> Option<&'static str> {
    let is_lacking = choice.chosen.models.is_empty() && !choice.runners_up.is_empty();
    (choice.is_close.then_some("a close choice"))
        .or(is_lacking.then_some("no model was sure enough"))
}

pub fn draw(
    InMut(ui): InMut<Ui>,
    mut commands: Commands,
    workshop: ResMut<Workshop>,
    kit_list: Res<KitList>,
    mut tasks: ResMut<Tasks>,
    mut panels: ResMut<Panels>,
    busy: Busy,
) {
    let (walk, plan, tool, capturing) = busy;
    let Workshop { drafts, gallery } = workshop.into_inner();
    let is_covered = gallery.is_some() || walk.is_some() || plan.is_open || *tool != Tool::SELECT;
    let edited = drafts.get_mut(&kit_list.current).filter(|_| !is_covered);
    let space = ui.available_rect_before_wrap();
    let is_docked = edited.as_ref().is_some_and(|edited| edited.chooser != Chooser::Folded)
        && space.width() >= row_width(PICTURE) + 2.0 * MARGIN + MIN_STAGE;
    let docked = if is_docked { row_width(PICTURE) + 2.0 * MARGIN } else { 0.0 };
    panels.reborrow().map_unchanged(|panels| &mut panels.docked).set_if_neq(docked);
    let Some(edited) = edited.filter(|_| is_docked || capturing.is_none()) else { return };

    let lacking = (row_width(PICTURE) + 4.0 * MARGIN - space.width()).max(0.0);
    let mut card = Card {
        picture: (PICTURE - lacking / COLUMNS as f32).max(1.0),
        height: (space.height() - 2.0 * MARGIN - TRIM).max(PICTURE),
        thumbnails: &mut edited.thumbnails,
        picked: None,
    };
    let contents = |ui: &mut Ui| {
        card.show(ui, &mut edited.chooser, &edited.choices);
        if edited.chooser != Chooser::Folded {
            footer(ui, &mut commands, tasks.is_running(TaskKind::Kit), edited.is_saved);
        }
    };
    if is_docked {
        let frame = egui::Frame::new().fill(theme::PANEL).inner_margin(MARGIN);
        let panel = egui::Panel::left("chooser panel").exact_size(docked).resizable(false);
        panel.frame(frame).show_inside(ui, contents);
    } else {
        let corner = space.left_top() + egui::Vec2::splat(MARGIN);
        widgets::floating(ui, "chooser", Align2::LEFT_TOP, corner, contents);
    }
    if let Some((slot, alternative)) = card.picked {
        edited.queue(Change::Pick(slot, Box::new(alternative)));
    }
    edited.thumbnails.draw_wanted(ui.ctx(), &mut tasks);
}

/// What else may be using the stage.
type Busy<'w> =
    (Option<Res<'w, Walk>>, Res<'w, FullPlan>, Res<'w, Tool>, Option<Res<'w, Capturing>>);

fn row_width(picture: f32) -> f32 {
    COLUMNS as f32 * (Tile::size(picture, 0).x + GAP) - GAP
}

/// One frame of the chooser. Its views return the view to show next.
struct Card<'a> {
    picture: f32,
    /// The most that its pictures may take, before they scroll.
    height: f32,
    thumbnails: &'a mut Thumbnails,
    picked: Option<(Slot, Alternative)>,
}

impl Card<'_> {
    fn show(&mut self, ui: &mut Ui, shown: &mut Chooser, choices: &[Choice]) {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP);
        let is_folded = *shown == Chooser::Folded;
        ui.set_width(if is_folded {
            Tile::size(SMALL_PICTURE, 0).x
        } else {
            row_width(self.picture)
        });
        let next = match shown {
            Chooser::Folded => self.folded(ui, choices),
            Chooser::Rows => self.rows(ui, choices),
            Chooser::All(slot, search) => {
                let choice = choices.iter().find(|choice| choice.slot == *slot);
                choice.and_then(|choice| self.all(ui, choice, search))
            }
        };
        if let Some(next) = next {
            *shown = next;
        }
    }

    fn folded(&mut self, ui: &mut Ui, choices: &[Choice]) -> Option<Chooser> {
        let (mut next, width) = (None, ui.available_width());
        let change = egui::Button::new(RichText::new("Change").small());
        if ui.add_sized([width, 0.0], change).on_hover_text("Show the next best models").clicked() {
            next = Some(Chooser::Rows);
        }
        for choice in choices {
            let color = if doubt(choice).is_some() { theme::ACCENT } else { theme::TEXT };
            let caption = [(&*widgets::capitalized(choice.slot), color)];
            let tile = Tile {
                picture: SMALL_PICTURE,
                lines: 1,
                caption: &caption,
                fill: theme::CONTROL,
                outline: None,
            };
            if self.picture_of(ui, tile, Subject::Chosen(choice.slot), &choice.chosen).clicked() {
                next = Some(Chooser::All(choice.slot, String::new()));
            }
        }
        next
    }

    fn rows(&mut self, ui: &mut Ui, choices: &[Choice]) -> Option<Chooser> {
        let mut next =
            heading(ui, "Are these the right pieces?", "Done", |_| {}).then_some(Chooser::Folded);
        let scroll = egui::ScrollArea::vertical().max_height(self.height);
        scroll.min_scrolled_height(self.height).show(ui, |ui| {
            for choice in choices {
                ui.horizontal(|ui| {
                    ui.label(RichText::new(widgets::capitalized(choice.slot)).color(theme::TEXT));
                    ui.label(
                        RichText::new(doubt(choice).unwrap_or_default())
                            .small()
                            .color(theme::ACCENT),
                    );
                });
                ui.horizontal(|ui| {
                    self.chosen(ui, choice);
                    for alternative in &choice.runners_up {
                        self.alternative(ui, choice.slot, alternative);
                    }
                    if !choice.others.is_empty() && self.more(ui, choice).clicked() {
                        next = Some(Chooser::All(choice.slot, String::new()));
                    }
                });
                ui.add_space(GAP);
            }
        });
        next
    }

    fn all(&mut self, ui: &mut Ui, choice: &Choice, search: &mut String) -> Option<Chooser> {
        let is_left = heading(ui, &format!("Pick the {}", choice.slot), "Back", |ui| {
            Field::new("chooser", "Search").width(110.0).show(ui, search);
        });
        let search = search.to_lowercase();
        let matches = |other: &&Alternative| {
            search.split_whitespace().all(|word| other.name.to_lowercase().contains(word))
        };
        let others = choice.runners_up.iter().chain(&choice.others).filter(matches);
        let tiles: Vec<_> = [None].into_iter().chain(others.map(Some)).collect();
        let rows: Vec<_> = tiles.chunks(COLUMNS).collect();
        let scroll = egui::ScrollArea::vertical().id_salt(choice.slot.to_string());
        let scroll = scroll.max_height(self.height).min_scrolled_height(self.height);
        scroll.show_rows(ui, Tile::size(self.picture, NAME_LINES).y, rows.len(), |ui, in_view| {
            for &row in &rows[in_view] {
                ui.horizontal(|ui| {
                    for tile in row {
                        match tile {
                            None => self.chosen(ui, choice),
                            Some(alternative) => self.alternative(ui, choice.slot, alternative),
                        }
                    }
                });
            }
        });
        (is_left || self.picked.is_some()).then_some(Chooser::Rows)
    }

    fn chosen(&mut self, ui: &mut Ui, choice: &Choice) {
        let (caption, outline) = ([(&*choice.chosen.name, theme::TEXT)], Some(theme::GOOD));
        let tile = Tile {
            picture: self.picture,
            lines: NAME_LINES,
            caption: &caption,
            fill: theme::CONTROL,
            outline,
        };
        self.picture_of(ui, tile, Subject::Chosen(choice.slot), &choice.chosen);
    }

    fn alternative(&mut self, ui: &mut Ui, slot: Slot, alternative: &Alternative) {
        let caption = [(&*alternative.name, theme::TEXT.gamma_multiply(0.75))];
        let tile = Tile {
            picture: self.picture,
            lines: NAME_LINES,
            caption: &caption,
            fill: theme::CONTROL,
            outline: None,
        };
        let subject = Subject::Alternative(slot, alternative.models.clone());
        if self.picture_of(ui, tile, subject, alternative).clicked() {
            self.picked = Some((slot, alternative.clone()));
        }
    }

    fn picture_of(
        &mut self,
        ui: &mut Ui,
        tile: Tile,
        subject: Subject,
        shown: &Alternative,
    ) -> Response {
        let paint =
            |place: (&_, _)| self.thumbnails.paint(place, subject, shown, Alternative::thumbnail);
        tile.show(ui, paint).on_hover_ui(|ui| {
            ui.label(&shown.name);
            for model in &shown.models {
                ui.small(model.to_string());
            }
        })
    }

    /// The tile that leads to every other model. It is always at the end of its row.
    fn more(&self, ui: &mut Ui, choice: &Choice) -> Response {
        let empty = COLUMNS.saturating_sub(choice.runners_up.len() + 2);
        ui.add_space(empty as f32 * (Tile::size(self.picture, 0).x + GAP));
        let caption = [("more…", theme::QUIET)];
        let tile = Tile {
            picture: self.picture,
            lines: NAME_LINES,
            caption: &caption,
            fill: theme::UNUSED,
            outline: None,
        };
        tile.show(ui, |(painter, rect)| {
            let (count, font) = (format!("+{}", choice.others.len()), FontId::proportional(20.0));
            painter.text(rect.center(), Align2::CENTER_CENTER, count, font, theme::TEXT);
        })
    }
}

/// A title, with a button and other `controls` at the right. Returns whether the button was clicked.
fn heading(ui: &mut Ui, title: &str, button: &str, controls: impl FnOnce(&mut Ui)) -> bool {
    let row = ui.horizontal(|ui| {
        ui.label(RichText::new(title).size(15.0).color(theme::TEXT));
        let at_right = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let is_clicked = ui.button(button).clicked();
            controls(ui);
            is_clicked
        });
        at_right.inner
    });
    ui.separator();
    row.inner
}

fn footer(ui: &mut Ui, commands: &mut Commands, is_busy: bool, is_saved: bool) {
    let (text, color) = match (is_busy, is_saved, HAS_DISK) {
        (true, ..) => ("Fitting the kit…", theme::ACCENT),
        (_, true, true) => {
            ("Click a picture to use it. The kit remembers your pick.", theme::QUIET)
        }
        (_, true, false) => ("Click a picture to use it.", theme::QUIET),
        (_, false, true) => ("Not saved: it lasts until the viewer closes.", theme::BAD),
        (_, false, false) => ("Kept until this page closes.", theme::ACCENT),
    };
    ui.horizontal(|ui| {
        ui.label(RichText::new(text).small().color(color));
        if !is_busy && !is_saved {
            let button = ui.small_button(if HAS_DISK { "Save" } else { "Download kit.toml" });
            on_click(button, commands, SaveManifests);
        }
    });
}

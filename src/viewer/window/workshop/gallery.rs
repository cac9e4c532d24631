//! Every model of the kit's folder as a thumbnail, with its use or the reason that it has none.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Ui};
use strum::VariantArray;
use undercroft::kit::{ModelCard, ModelId, Role, Tag};

use super::Subject;
use super::Workshop;
use super::draft::{Change, KitDraft};
use super::piece::tag_list;
use crate::viewer::window::interface::field::Field;
use crate::viewer::window::interface::tile::{GAP, Tile};
use crate::viewer::window::{KitList, Tasks, theme, widgets};

/// In logical pixels.
const PICTURE: f32 = 84.0;
const CARD: egui::Vec2 = Tile::size(PICTURE, 2);
const COLUMNS: usize = 4;
/// The height below the cards for the details of the selected model.
const DETAILS: f32 = 132.0;

#[derive(Default)]
pub struct Gallery {
    search: String,
    /// Shows only the models that are used, or only those that are not.
    used: Option<bool>,
    chosen: Option<Choice>,
}

/// A model, and what it would be added as.
struct Choice {
    model: ModelId,
    role: Role,
    tag: Tag,
}

pub fn draw(
    InMut(ui): InMut<Ui>,
    workshop: ResMut<Workshop>,
    kit_list: Res<KitList>,
    mut tasks: ResMut<Tasks>,
) {
    let Workshop { drafts, gallery: open } = workshop.into_inner();
    let (Some(edited), Some(gallery)) = (drafts.get_mut(&kit_list.current), open.as_mut()) else {
        return *open = None;
    };
    let stage = ui.max_rect().shrink(10.0);
    let wants_to_close =
        widgets::floating(ui, "gallery", Align2::LEFT_TOP, stage.left_top(), |ui| {
            ui.set_width(COLUMNS as f32 * (CARD.x + GAP) + 10.0);
            let wants_to_close = gallery.search_row(ui);
            let height = (stage.height() - DETAILS - 48.0).max(CARD.y);
            gallery.cards(ui, edited, height);
            edited.thumbnails.draw_wanted(ui.ctx(), &mut tasks);
            ui.separator();
            ui.add_enabled_ui(edited.is_ready(), |ui| gallery.details(ui, edited));
            wants_to_close
        });
    open.take_if(|_| wants_to_close);
}

impl Gallery {
    /// Returns whether the user asked to close the gallery.
    fn search_row(&mut self, ui: &mut Ui) -> bool {
        let row = ui.horizontal(|ui| {
            Field::new("gallery", "Search").width(150.0).focused().show(ui, &mut self.search);
            let filters = [(None, "All"), (Some(true), "Used"), (Some(false), "Left out")];
            widgets::choices(ui, &mut self.used, filters);
            ui.button("Close").clicked()
        });
        row.inner || ui.input(|input| input.key_pressed(egui::Key::Escape))
    }

    /// Draws the cards that match the search.
    fn cards(&mut self, ui: &mut Ui, edited: &mut KitDraft, height: f32) {
        let search = self.search.to_lowercase();
        let matches = |card: &&ModelCard| {
            let words = format!("{} {}", card.model.name(), usage(card, edited)).to_lowercase();
            self.used.is_none_or(|used| used != card.pieces.is_empty())
                && search.split_whitespace().all(|word| words.contains(word))
        };
        let cards: Vec<_> = edited.cards.iter().filter(matches).cloned().collect();
        let rows: Vec<_> = cards.chunks(COLUMNS).collect();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(GAP);
            let scroll = egui::ScrollArea::vertical().auto_shrink(false);
            let scroll = scroll.max_height(height).min_scrolled_height(height);
            scroll.show_rows(ui, CARD.y, rows.len(), |ui, in_view| {
                for &row in &rows[in_view] {
                    ui.horizontal(|ui| {
                        for card in row {
                            self.card(ui, card, edited);
                        }
                    });
                }
            });
        });
    }

    fn card(&mut self, ui: &mut Ui, card: &ModelCard, edited: &mut KitDraft) {
        let (is_used, usage) = (!card.pieces.is_empty(), usage(card, edited));
        let is_chosen = self.chosen.as_ref().is_some_and(|chosen| chosen.model == card.model);
        let usage_color = if is_used { theme::GOOD } else { theme::QUIET };
        let tile = Tile {
            picture: PICTURE,
            lines: 2,
            caption: &[(card.model.name(), theme::TEXT), (&usage, usage_color)],
            fill: if is_used { theme::CONTROL } else { theme::UNUSED },
            outline: is_chosen.then_some(theme::ACCENT),
        };
        let subject = Subject::Model(card.model.clone());
        let response = tile
            .show(ui, |place| edited.thumbnails.paint(place, subject, card, ModelCard::thumbnail));
        if response.on_hover_text(card.model.name()).clicked() {
            let tag = card.tag.unwrap_or(Tag::Clutter);
            self.chosen = Some(Choice { model: card.model.clone(), role: Role::Prop, tag });
        }
    }

    /// What the chosen model is used for or why it is not, and what can be done with it.
    fn details(&mut self, ui: &mut Ui, edited: &mut KitDraft) {
        let card_of = |choice: &Choice| edited.cards.iter().find(|card| card.model == choice.model);
        let card = self.chosen.as_ref().and_then(card_of).cloned();
        let (Some(card), Some(choice)) = (card, &mut self.chosen) else {
            ui.small("Click a model to see what it is used for, or why it was left out.");
            return;
        };
        ui.add(egui::Label::new(card.model.to_string()).truncate());
        if let Some(reason) = &card.reason {
            ui.small(format!("Left out: {reason}"));
        }
        let kit = edited.kit.clone();
        ui.horizontal_wrapped(|ui| {
            for piece in card.pieces.iter().map(|&id| kit.piece(id)) {
                let button = ui.selectable_label(piece.id == edited.chosen().id, piece.usage());
                if button.on_hover_text("Tag, weight or move it in the panel").clicked() {
                    edited.choose(piece);
                }
                if ui.button("Remove").clicked() {
                    edited.queue(Change::Remove(piece.id));
                }
            }
            let old = edited.chosen();
            if !card.pieces.contains(&old.id)
                && ui.button(format!("Use in place of the {} {}", old.role, old.name)).clicked()
            {
                edited.queue(Change::Model(old.id, card.model.clone()));
            }
        });
        ui.horizontal(|ui| {
            if ui.button("Add as").clicked() {
                let tag = (choice.role == Role::Prop).then_some(choice.tag);
                edited.queue(Change::Add(card.model.clone(), choice.role, tag));
            }
            let roles = egui::ComboBox::from_id_salt("role").selected_text(choice.role.to_string());
            roles.height(400.0).show_ui(ui, |ui| {
                for &role in Role::VARIANTS.iter().filter(|role| role.takes_models()) {
                    ui.selectable_value(&mut choice.role, role, role.to_string());
                }
            });
            if choice.role == Role::Prop {
                tag_list(ui, "new tag", &mut choice.tag);
            }
        });
    }
}

fn usage(card: &ModelCard, edited: &KitDraft) -> String {
    card.pieces.first().map_or("left out".into(), |&id| edited.kit.piece(id).usage())
}

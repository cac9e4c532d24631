//! The pictures of a kit's models. Each is drawn in the background when it first comes into view.

use std::collections::BTreeMap;

use bevy_egui::egui::{self, Color32, Context, Painter, Rect, TextureHandle, pos2};
use undercroft::kit::{ModelId, Slot};

use super::Workshop;
use crate::viewer::window::{KitList, TaskKind, Tasks};

/// Twice the size at which they are shown, so that they have smooth edges.
const PIXELS: u32 = 168;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Model(ModelId),
    Chosen(Slot),
    Alternative(Slot, Vec<ModelId>),
}

/// Gives a square picture of this many pixels, or `None` for a model that cannot be read.
type Draw = Box<dyn FnOnce(u32) -> Option<Vec<u8>> + Send + Sync>;

#[derive(Default)]
pub struct Thumbnails {
    /// Each with the version of the kit that it shows. An old one is shown until it is redrawn.
    drawn: BTreeMap<Subject, (Option<TextureHandle>, u32)>,
    version: u32,
    /// Those in view in this frame that are missing or out of date.
    wanted: Vec<(Subject, Draw)>,
}

impl Thumbnails {
    /// Has each drawn again, since the kit or its files have changed.
    pub fn outdate(&mut self) {
        self.version += 1;
    }

    /// Paints a picture in `rect`. If that has to be drawn, `source` is cloned to `draw` it with.
    pub fn paint<T: Clone + Send + Sync + 'static>(
        &mut self,
        (painter, rect): (&Painter, Rect),
        subject: Subject,
        source: &T,
        draw: fn(&T, u32) -> Option<Vec<u8>>,
    ) {
        let known = self.drawn.get(&subject);
        if let Some((Some(texture), _)) = known {
            let whole = Rect::from_min_max(egui::Pos2::ZERO, pos2(1.0, 1.0));
            painter.image(texture.id(), rect, whole, Color32::WHITE);
        }
        if known.is_none_or(|&(_, version)| version != self.version) {
            let source = source.clone();
            self.wanted.push((subject, Box::new(move |side| draw(&source, side))));
        }
    }

    /// Starts to draw those that [`paint`](Self::paint) lacked.
    pub fn draw_wanted(&mut self, context: &Context, kit_list: &KitList, tasks: &mut Tasks) {
        let (wanted, version) = (std::mem::take(&mut self.wanted), self.version);
        if wanted.is_empty() || tasks.is_running(TaskKind::Thumbnails) {
            return;
        }
        let (context, kit) = (context.clone(), kit_list.current.clone());
        let work =
            move || Vec::from_iter(wanted.into_iter().map(|(key, draw)| (key, draw(PIXELS))));
        tasks.start(TaskKind::Thumbnails, work, move |pictures, world| {
            let texture = |pixels: Vec<u8>| {
                let image = egui::ColorImage::from_rgba_unmultiplied([PIXELS as usize; 2], &pixels);
                context.load_texture("thumbnail", image, egui::TextureOptions::LINEAR)
            };
            if let Some(edited) = world.resource_mut::<Workshop>().drafts.get_mut(&kit) {
                for (subject, pixels) in pictures {
                    edited.thumbnails.drawn.insert(subject, (pixels.map(texture), version));
                }
            }
        });
    }
}

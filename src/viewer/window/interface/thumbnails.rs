//! Small pictures of models and kits. Each is drawn in the background when it first comes into view.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Context, Painter, Rect, TextureHandle, pos2};

use crate::viewer::window::tasks::lock;
use crate::viewer::window::{Loaded, TaskKind, Tasks};

/// Twice the size at which they are shown, so that they have smooth edges.
const PIXELS: u32 = 168;
/// The most that one task draws, so that the first ones appear soon.
const BATCH: usize = 6;

/// Gives a square picture of this many pixels, or `None` for a model that cannot be read.
type Draw = Box<dyn FnOnce(u32) -> Option<Vec<u8>> + Send + Sync>;
/// A picture, with the version of the kit that it shows. An old one is shown until it is redrawn.
type Drawn = (Option<TextureHandle>, u32);

pub struct Thumbnails<K> {
    drawn: Arc<Mutex<BTreeMap<K, Drawn>>>,
    version: u32,
    /// Those in view in this frame that are missing or out of date.
    wanted: Vec<(K, Draw)>,
}

/// The pictures of the kits, and those of the current kit's pieces and arrangements.
#[derive(Resource, Default)]
pub struct Pictures {
    pub kits: Thumbnails<PathBuf>,
    pub pieces: Thumbnails<String>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Pictures>()
        .add_observer(|_: On<Loaded>, mut pictures: ResMut<Pictures>| pictures.pieces.outdate());
}

pub fn draw_wanted(
    InRef(context): InRef<Context>,
    mut pictures: ResMut<Pictures>,
    mut tasks: ResMut<Tasks>,
) {
    pictures.pieces.draw_wanted(context, &mut tasks);
    pictures.kits.draw_wanted(context, &mut tasks);
}

impl<K> Default for Thumbnails<K> {
    fn default() -> Self {
        Self { drawn: default(), version: 0, wanted: Vec::new() }
    }
}

impl<K: Ord + Send + 'static> Thumbnails<K> {
    /// Has each drawn again, since the kit or its files have changed.
    pub fn outdate(&mut self) {
        self.version += 1;
    }

    /// Paints a picture in `rect`. If that has to be drawn, `source` is cloned to `draw` it with.
    pub fn paint<T: Clone + Send + Sync + 'static>(
        &mut self,
        (painter, rect): (&Painter, Rect),
        subject: K,
        source: &T,
        draw: fn(&T, u32) -> Option<Vec<u8>>,
    ) {
        let known = lock(&self.drawn).get(&subject).cloned();
        if let Some((Some(texture), _)) = &known {
            let whole = Rect::from_min_max(egui::Pos2::ZERO, pos2(1.0, 1.0));
            painter.image(texture.id(), rect, whole, Color32::WHITE);
        }
        if known.is_none_or(|(_, version)| version != self.version) && self.wanted.len() < BATCH {
            let source = source.clone();
            self.wanted.push((subject, Box::new(move |side| draw(&source, side))));
        }
    }

    /// Starts to draw those that [`paint`](Self::paint) lacked.
    pub fn draw_wanted(&mut self, context: &Context, tasks: &mut Tasks) {
        let (wanted, version) = (std::mem::take(&mut self.wanted), self.version);
        if wanted.is_empty() || tasks.is_running(TaskKind::Thumbnails) {
            return;
        }
        let (context, drawn) = (context.clone(), self.drawn.clone());
        let work =
            move || Vec::from_iter(wanted.into_iter().map(|(key, draw)| (key, draw(PIXELS))));
        tasks.start(TaskKind::Thumbnails, work, move |pictures, _| {
            let texture = |pixels: Vec<u8>| {
                let image = egui::ColorImage::from_rgba_unmultiplied([PIXELS as usize; 2], &pixels);
                context.load_texture("thumbnail", image, egui::TextureOptions::LINEAR)
            };
            lock(&drawn).extend(
                pictures.into_iter().map(|(key, pixels)| (key, (pixels.map(texture), version))),
            );
        });
    }
}

//! Guesses whether a kit is medieval or modern, so that its generated pieces can match it.

use std::collections::BTreeSet;

use glam::Vec3;

use super::Material;
use super::appearance::pixels;
use super::library::Finisher;
use super::model::Model;
use super::names::Words;

const MODERN: &str = "scifi sci space spaceship station airlock hatch computer console terminal screen monitor \
                      display laptop keycard keypad robot laser neon led hologram reactor generator \
                      pipe cable vent container capsule pod lab office elevator sofa fridge \
                      television concrete plastic carbon prototype aluminum aluminium \
                      asphalt linoleum drywall cyberpunk futuristic";
const OLD: &str = "castle medieval fantasy crypt tomb grave gravestone coffin altar throne torch \
                   candle brazier sword shield spear axe potion scroll skull bone cobweb portcullis bars \
                   battlement fortified cave moss mossy stone brick wood wooden plank cobblestone";
/// Words that lean toward old, though a modern kit may have them too.
const OLDISH: &str = "dungeon chest banner";

// Scores for modern. Each distinct word of the first two lists counts 1, for or against.
const OLDISH_WORD: f32 = -0.5;
/// A door of wood, and one of no wood that is painted or trimmed in cyan.
const WOODEN_DOOR: f32 = -0.5;
const PAINTED_DOOR: f32 = 1.0;
/// Lights in blue, cyan or green.
const COLD_GLOW: f32 = 1.5;
/// A wall with no joints, in a colour that no stone has.
const PANELLED: f32 = 1.5;
/// A wall is smooth if under this fraction of its pixels differ from their neighbour.
const SMOOTH: f32 = 0.02;
/// A cool colour has this many times as much blue as red.
const COOL: f32 = 1.15;
const BRIGHT: f32 = 0.6;
/// A vivid colour's smallest channel is under this fraction of its largest.
const VIVID: f32 = 0.15;
const DIM_GLOW: f32 = 0.2;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Style {
    /// The score for modern, minus the score for old. A score of 0 counts as old.
    modernity: f32,
}

impl Style {
    /// Scores the names of the folder, files, nodes and materials, any emissive colours, and
    /// the colours of the doors.
    pub fn of<'a>(
        folder: &'a str,
        models: impl Iterator<Item = &'a Model>,
        finisher: &Finisher,
    ) -> Self {
        /// Enough doors to judge by. Each may have a texture to decode.
        const MAX_DOORS: usize = 6;
        let mut doors = Vec::new();
        let (mut names, mut glows) = (BTreeSet::from([folder]), false);
        for model in models {
            names.insert(model.id.file.as_str());
            names.extend(model.nodes().iter().map(|node| node.name.as_str()));
            let is_door = |name: &str| Words::of(name).any("door doorway");
            match is_door(model.id.name()) {
                true => doors.push(model.clone()),
                false => {
                    let named = model.nodes().iter().filter(|node| is_door(&node.name));
                    doors.extend(
                        named.take(MAX_DOORS).filter_map(|node| model.node(&node.name).ok()),
                    );
                }
            }
            for mesh in model.meshes() {
                names.insert(&mesh.material.name);
                glows |= glows_cold(&mesh.material);
            }
        }
        let words = Words::of(&Vec::from_iter(names).join(" "));
        let [modern, old, oldish] =
            [MODERN, OLD, OLDISH].map(|list| words.shared(list).len() as f32);
        doors.truncate(MAX_DOORS);
        let glow = if glows { COLD_GLOW } else { 0.0 };
        Self {
            modernity: modern - old + oldish * OLDISH_WORD + glow + door_score(&doors, finisher),
        }
    }

    /// Adds the evidence of the main wall: its colour, and the fraction of it that is joints.
    pub fn with_wall(self, color: Vec3, grain: f32) -> Self {
        let is_cool = color.z > color.x * COOL;
        let is_white = color.min_element() > BRIGHT;
        // Brick, clay and sandstone are drawn in vivid reds and oranges.
        let is_vivid = color.max_element() > BRIGHT
            && color.min_element() < color.max_element() * VIVID
            && !is_earthy(color);
        let is_panelled = grain < SMOOTH && (is_cool || is_white || is_vivid);
        Self { modernity: self.modernity + if is_panelled { PANELLED } else { 0.0 } }
    }

    pub fn is_modern(self) -> bool {
        self.modernity > 0.0
    }
}

/// The score of a kit's doors and doorways, taken together.
fn door_score(doors: &[Model], finisher: &Finisher) -> f32 {
    /// The fractions of a door that make it wooden, and that count as trim.
    const MOSTLY: f32 = 0.25;
    const TRIM: f32 = 0.02;
    let colours = doors.iter().map(|door| {
        let size = door.shape().size();
        pixels(&finisher.finish(door.meshes()), if size.x < size.z { Vec3::X } else { Vec3::Z })
    });
    let colours = Vec::from_iter(colours);
    let any_has = |is_colour: fn(Vec3) -> bool, share: f32| {
        colours.iter().any(|door| {
            door.iter().filter(|pixel| is_colour(pixel.color)).count() as f32
                > door.len() as f32 * share
        })
    };
    if any_has(|color| is_earthy(color) && color.x < BRIGHT, MOSTLY) {
        WOODEN_DOOR
    } else if any_has(is_cyan, TRIM) {
        PAINTED_DOOR
    } else {
        0.0
    }
}

/// Whether it is a red, an orange or a brown.
fn is_earthy(color: Vec3) -> bool {
    color.x > color.y * 1.3 && color.x > color.z * 1.8
}

/// Whether it is a cyan or a teal, and not the blue-grey of stone or the green of moss.
fn is_cyan(color: Vec3) -> bool {
    let (least, most) = (color.y.min(color.z), color.y.max(color.z));
    least > color.x * 1.4 && least > most * 0.7
}

fn glows_cold(Material { emissive, unlit, .. }: &Material) -> bool {
    !unlit && emissive.y.max(emissive.z) > (emissive.x * COOL).max(DIM_GLOW)
}

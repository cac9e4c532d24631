//! Guesses whether a kit is medieval or modern, so that its generated pieces can match it.

use std::collections::BTreeSet;

use glam::Vec3;

use super::Material;
use super::model::Model;
use super::names::Words;

const MODERN: &str = "scifi sci space spaceship station airlock hatch computer console terminal screen monitor \
                      display laptop keycard keypad robot laser neon led hologram reactor generator \
                      pipe cable vent container capsule pod lab office elevator sofa fridge \
                      television concrete plastic carbon prototype";
const OLD: &str = "dungeon castle medieval fantasy crypt tomb grave gravestone coffin altar throne torch \
                   candle brazier sword shield spear axe potion scroll skull bone cobweb portcullis bars \
                   battlement fortified cave moss mossy stone brick wood wooden plank cobblestone";

// Scores for modern. Each distinct word of the lists above counts 1, for or against.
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
    /// Scores the names of the folder, files, nodes and materials, and any emissive colours.
    pub fn of<'a>(folder: &'a str, models: impl Iterator<Item = &'a Model>) -> Self {
        let (mut names, mut glows) = (BTreeSet::from([folder]), false);
        for model in models {
            names.insert(model.id.file.as_str());
            names.extend(model.nodes().iter().map(|node| node.name.as_str()));
            for mesh in model.meshes() {
                names.insert(&mesh.material.name);
                glows |= glows_cold(&mesh.material);
            }
        }
        let words = Words::of(&Vec::from_iter(names).join(" "));
        let [modern, old] = [MODERN, OLD].map(|list| words.shared(list).len() as f32);
        Self { modernity: modern - old + if glows { COLD_GLOW } else { 0.0 } }
    }

    /// Adds the evidence of the main wall: its colour, and the fraction of it that is joints.
    pub fn with_wall(self, color: Vec3, grain: f32) -> Self {
        let is_cool = color.z > color.x * COOL;
        let is_white = color.min_element() > BRIGHT;
        let is_vivid =
            color.max_element() > BRIGHT && color.min_element() < color.max_element() * VIVID;
        let is_panelled = grain < SMOOTH && (is_cool || is_white || is_vivid);
        Self { modernity: self.modernity + if is_panelled { PANELLED } else { 0.0 } }
    }

    pub fn is_modern(self) -> bool {
        self.modernity > 0.0
    }
}

fn glows_cold(Material { emissive, unlit, .. }: &Material) -> bool {
    !unlit && emissive.y.max(emissive.z) > (emissive.x * COOL).max(DIM_GLOW)
}

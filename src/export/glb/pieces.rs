//! Writes a piece as a node of its own, with the light of its flame.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use glam::Vec3;
use heck::ToSnakeCase;
use serde_json::json;

use super::GlbWriter;
use super::file::LIGHTS;
use super::godot::flame_for_godot;
use super::models::{Part, PartId};
use super::node::{Node, fields};
use crate::assembly::{Mood, Placed};
use crate::export::tidy;
use crate::kit::{PieceId, Role};
use crate::layout::{PartitionKind, Room};
use crate::scene::Extras;

/// How far a flame's light reaches, in cells.
const LIGHT_RANGE: f32 = 4.0;
/// How brightly a flame lights a wall one cell away, in lux.
const LIGHT_LUX: f32 = 2.5;

/// A cache of the serialised mesh and extras [`fields`] of each kind of piece.
pub(super) type Kinds = HashMap<(PieceId, Role, Option<PartitionKind>), Vec<u8>, FixedState>;

/// For each colour of flame so far, the serialised fields that make a node a light of that colour.
pub(super) type Flames = Vec<(Vec3, Vec<u8>)>;

impl<'a> GlbWriter<'a> {
    /// Adds `placed`, which belongs to `room`, and returns its node.
    pub(super) fn piece(&mut self, placed: &Placed, room: Option<&Room>) -> u32 {
        let mut name = self.name_of(placed);
        let gate = placed.gate(self.level);
        let mut children = gate.map_or(Vec::new(), |gate| self.leaves(&name, placed, gate.open));
        if let Some(flame) = placed.light(self.kit) {
            children.push(self.light(&mut name, flame, room));
        }
        children.extend(self.prop_body(&name, placed));
        let node = Node {
            name: &name,
            translation: placed.translation + self.level_offset(),
            rotation: tidy(placed.rotation()),
            scale: Some(placed.scale),
            children: &children,
            ..Node::default()
        };
        // Each gate and key has its own extras, so those are not cached.
        let is_common = gate.is_none() && placed.key.is_none() && placed.cut.is_none();
        let kind = (placed.piece, placed.role, placed.partition(self.level));
        let index = match self.kinds.get(&kind).filter(|_| is_common) {
            Some(known) => self.file.node(Node { more: known, ..node }),
            None => {
                let extras = Extras::of_piece(placed, self.level, self.kit);
                let more = fields(self.mesh_of(placed), Some(extras), None);
                let index = self.file.node(Node { more: &more, ..node });
                self.kinds.extend(is_common.then_some((kind, more)));
                index
            }
        };
        self.name_buffer = name;
        index
    }

    /// Adds the light and the collision body, if any, of a piece that has no node of its own.
    pub(super) fn unpacked_parts(&mut self, placed: &Placed, room: Option<&Room>) -> Vec<u32> {
        let flame = placed.light(self.kit);
        if flame.is_none() && !(self.is_for_godot() && placed.role == Role::Prop) {
            return Vec::new();
        }
        let mut name = self.name_of(placed);
        let place =
            flame.map(|flame| placed.transform().transform_point3(flame) + self.level_offset());
        let light = place.map(|place| self.light(&mut name, place, room));
        light.into_iter().chain(self.prop_body(&name, placed)).collect()
    }

    /// The glTF mesh of the fixed part of `placed`.
    pub(super) fn mesh_of(&mut self, placed: &Placed) -> Option<u32> {
        let piece = self.kit.piece(placed.piece);
        let id = PartId { piece: piece.id, leaf: None, cut: placed.cut };
        let part = Part { id, meshes: &piece.meshes, origin: Vec3::ZERO, tint: placed.key };
        // Since the role ends the name, a model called `pillar_col` is not a Godot import hint.
        let cut = if placed.cut.is_some() { "cut_" } else { "" };
        let name = || format!("{cut}{}_{}", piece.name.to_snake_case(), piece.role);
        self.models.mesh(&mut self.file, part, name)
    }

    fn name_of(&mut self, placed: &Placed) -> String {
        let mut name = std::mem::take(&mut self.name_buffer);
        name.clear();
        if !self.prefix.is_empty() {
            name.push_str(&self.prefix);
        }
        self.names.write(placed, &mut name);
        name
    }

    fn light(&mut self, owner: &mut String, translation: Vec3, room: Option<&Room>) -> u32 {
        let color = Mood::of(self.level, self.kit, room).flame.clamp(Vec3::ZERO, Vec3::ONE);
        let known = self.flames.iter().position(|flame| flame.0 == color);
        let flame = known.unwrap_or_else(|| self.add_flame(color));
        let (length, more) = (owner.len(), &self.flames[flame].1);
        owner.push_str("_light");
        let index = self.file.node(Node { name: owner, translation, more, ..Node::default() });
        owner.truncate(length);
        index
    }

    /// Adds a light of a new colour to the file, and returns its index.
    fn add_flame(&mut self, color: Vec3) -> usize {
        let (size, index) = (self.kit.cell_size(), self.flames.len());
        self.flames.push((color, fields(None, None, Some(&json!({ LIGHTS: { "light": index } })))));
        let (color, intensity) = match self.is_for_godot() {
            true => flame_for_godot(color, self.kit),
            false => (color, LIGHT_LUX * size * size),
        };
        let (name, range) = (format!("flame_{index}"), LIGHT_RANGE * size);
        self.file.lights.push(
            json!({ "name": name, "type": "point", "color": color, "intensity": intensity, "range": range }),
        );
        index
    }
}

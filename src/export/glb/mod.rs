//! The dressed dungeon as one binary glTF file: a plain node for each placed piece, grouped by level
//! and by room.

mod file;
mod gates;
mod godot;
mod models;
mod names;
mod navigation;
mod node;
mod size;

use file::{File, LIGHTS};
use glam::Vec3;
pub(super) use godot::save_import_settings;
use heck::ToSnakeCase;
use models::{Models, Part, PartId};
use names::Names;
use node::{Extras, Node};
use serde_json::json;
use size::{DOUBT, Estimate};

use super::{ExportError, Options, Subject, Target, tidy};
use crate::assembly::{Anchor, Assembly, Placed, Purpose};
use crate::kit::{Kit, Role};
use crate::layout::{Gate, Layout, Room, RoomRole};
use crate::play::{self, PlacedMarker};

/// With their walls and props, more floor cells than this would come near the format's 4 GiB.
pub(super) const MOST_FLOOR: usize = 4_000_000;
/// Fewer floor cells than this fit whatever stands on them, so they need no estimate.
const SURE_TO_FIT: usize = 250_000;
/// A little more than a piece usually takes.
const BYTES_PER_PIECE: usize = 190;
/// How far a flame's light reaches, in cells.
const LIGHT_RANGE: f32 = 4.0;
/// How brightly a flame lights a wall one cell away, in lux.
const LIGHT_LUX: f32 = 2.5;
/// A flame's `light_energy`, which Godot takes from glTF's intensity as it stands.
const GODOT_ENERGY: f32 = 2.0;

pub(super) fn write(
    subject: Subject,
    kit: &Kit,
    options: &Options,
) -> Result<Vec<u8>, ExportError> {
    let layouts = subject.layouts();
    let estimate = match layouts.iter().map(|(_, layout)| layout.floor_count()).sum() {
        ..SURE_TO_FIT => Estimate::default(),
        SURE_TO_FIT..=MOST_FLOOR => Estimate::of(layouts.iter().map(|it| it.1), kit, options),
        _ => return Err(ExportError::TooLarge),
    };
    if estimate.text + estimate.hints > DOUBT * f64::from(u32::MAX) {
        return Err(ExportError::TooLarge);
    }
    let mut writer = GlbWriter::new(subject.layout(), kit, options);
    // A list that grew by doubling would take up to twice the memory.
    writer.file.nodes.reserve((DOUBT * estimate.text) as usize);
    let mut children = Vec::new();
    for (level, layout) in layouts {
        (writer.level, writer.layout) = (level, layout);
        writer.names = Names::new(kit);
        let nodes = writer.level(&estimate, subject.dungeon());
        match level {
            Some(level) => {
                writer.level = None;
                children.push(writer.group(
                    format!("level_{level}"),
                    nodes,
                    Some(Extras::Level { level }),
                ));
            }
            None => children = nodes,
        }
    }
    let extras = Extras::Dungeon {
        cell_size: kit.cell_size(),
        wall_height: kit.wall_height(),
        storey_height: subject.level().map(|_| kit.storey_height()),
        kit: kit.name(),
        title: subject.dungeon()[0].title(),
    };
    let root = writer.group("dungeon".to_owned(), children, Some(extras));
    writer.file.finish(root)
}

/// A file that is being filled. Children are added before their parents.
struct GlbWriter<'a> {
    /// The level that is being added, and its number if the dungeon has several.
    layout: &'a Layout,
    level: Option<usize>,
    kit: &'a Kit,
    options: &'a Options,
    file: File,
    models: Models<'a>,
    keyframes: gates::Keyframes,
    names: Names,
}

impl<'a> GlbWriter<'a> {
    fn new(layout: &'a Layout, kit: &'a Kit, options: &'a Options) -> Self {
        let (file, models, keyframes) = Default::default();
        Self { layout, level: None, kit, options, file, models, keyframes, names: Names::new(kit) }
    }

    /// Adds all of one level of `dungeon`, and gives the nodes that hold it.
    fn level(&mut self, estimate: &Estimate, dungeon: Vec<&Layout>) -> Vec<u32> {
        let (layout, kit) = (self.layout, self.kit);
        let assembly = Assembly::new(layout, kit, self.options.assembly);
        if estimate.text == 0.0 {
            self.file.nodes.reserve(assembly.pieces().len() * BYTES_PER_PIECE);
        }
        let mut nodes = self.rooms(&assembly);
        let start = dungeon.iter().position(|it| it.start_room().is_some()).unwrap_or(0);
        nodes.extend(self.marks(self.level.is_none_or(|level| level == start)));
        if self.options.target == Target::Godot {
            let colliders = assembly.own_colliders(layout, kit, layout.region());
            drop(assembly);
            self.file.reserve_buffer((DOUBT * estimate.hints) as usize / dungeon.len());
            nodes.extend(self.godot_hints(colliders));
        }
        nodes
    }

    /// From the space of the level to that of the dungeon.
    fn lowering(&self) -> Vec3 {
        Vec3::Y * self.kit.floor_of_level(self.level.unwrap_or(0))
    }

    /// `name`, made different from the like name on any other level.
    fn on_level(&self, name: String) -> String {
        match self.level {
            Some(level) => format!("l{level}_{name}"),
            None => name,
        }
    }

    /// Adds every piece, and gives a node for each room and one for all the corridors.
    fn rooms(&mut self, assembly: &Assembly) -> Vec<u32> {
        let layout = self.layout;
        let mut members = vec![Vec::new(); layout.rooms().len()];
        let mut corridors = Vec::new();
        for placed in assembly.pieces() {
            let room = placed.room(layout);
            let node = self.piece(placed, room);
            room.map_or(&mut corridors, |room| &mut members[room.id.index()]).push(node);
        }
        let mut groups = Vec::new();
        let purposes = Purpose::names(layout, self.kit);
        for ((room, children), purpose) in layout.rooms().iter().zip(members).zip(purposes) {
            let Room { id, role: room_role, center, .. } = *room;
            let extras =
                Extras::Room { room: id, room_role, center, purpose, room_name: room.name() };
            groups.push(self.group(
                format!("room_{}_{}", room.id.0, room.role),
                children,
                Some(extras),
            ));
        }
        groups.push(self.group("corridors".to_owned(), corridors, None));
        groups
    }

    fn group(&mut self, name: String, children: Vec<u32>, extras: Option<Extras>) -> u32 {
        self.file.nodes.push(Node {
            name: self.on_level(name),
            children,
            extras,
            ..Node::default()
        })
    }

    fn piece(&mut self, placed: &Placed, room: Option<&Room>) -> u32 {
        let piece = self.kit.piece(placed.piece);
        let name = self.names.of(placed);
        let name = self.on_level(name);
        let gate = match (placed.role, placed.anchor) {
            (Role::Gate, Anchor::Gate(side)) => self.layout.gate_on(side),
            _ => None,
        };
        let mut children = gate.map_or(Vec::new(), |gate| self.leaves(&name, placed, gate.open));
        let is_boss = room.is_some_and(|room| room.role == RoomRole::Boss);
        children.extend(placed.light(self.kit).map(|flame| self.light(&name, flame, is_boss)));

        let id = PartId { piece: piece.id, leaf: None };
        let part = Part { id, meshes: &piece.meshes, origin: Vec3::ZERO, tint: placed.key };
        // Ending in the role keeps a model called `pillar_col` from being a hint to Godot.
        let mesh_name = || format!("{}_{}", piece.name.to_snake_case(), piece.role);
        let Placed { role, cell, .. } = *placed;
        let extras = match (gate, placed.key) {
            (Some(&Gate { cell, facing, kind, open, key, width, is_one_way, .. }), _) => {
                Extras::Gate { role, cell, facing, kind, open, width, key, one_way: is_one_way }
            }
            (None, Some(key)) => {
                let on_gate = matches!(placed.anchor, Anchor::Gate(_));
                Extras::Key { role, key, cell, on_gate, key_name: self.layout.key_name(key) }
            }
            (None, None) => {
                let slab = placed.side().filter(|_| role == Role::Wall);
                let partition = slab.and_then(|side| self.layout.partition_on(side));
                Extras::Piece { role, tag: piece.tag, partition }
            }
        };
        let mesh = self.models.mesh(&mut self.file, part, mesh_name);
        self.file.nodes.push(Node {
            name,
            mesh,
            translation: placed.translation + self.lowering(),
            rotation: tidy(placed.rotation()),
            scale: (placed.scale != Vec3::ONE).then_some(placed.scale),
            children,
            extras: Some(extras),
            extensions: None,
        })
    }

    fn light(&mut self, owner: &str, translation: Vec3, is_boss: bool) -> u32 {
        if self.file.lights.is_empty() {
            let (size, colors) = (self.kit.cell_size(), self.kit.lighting());
            let is_godot = self.options.target == Target::Godot;
            let intensity = if is_godot { GODOT_ENERGY } else { LIGHT_LUX * size * size };
            let light = |(name, color): (&str, Vec3)| {
                let (color, range) = (color.clamp(Vec3::ZERO, Vec3::ONE), LIGHT_RANGE * size);
                json!({ "name": name, "type": "point", "color": color, "intensity": intensity, "range": range })
            };
            self.file.lights =
                [("flame", colors.torch), ("boss_flame", colors.boss)].map(light).into();
        }
        let extensions = Some(json!({ LIGHTS: { "light": u8::from(is_boss) } }));
        self.file.nodes.push(Node {
            name: format!("{owner}_light"),
            translation,
            extensions,
            ..Node::default()
        })
    }

    /// Adds an empty node for each spawn point, marker and note.
    fn marks(&mut self, has_player: bool) -> Vec<u32> {
        let (layout, kit) = (self.layout, self.kit);
        let spawns = [
            ("player", layout.start().filter(|_| has_player)),
            ("boss", layout.boss_room().map(|room| room.center)),
        ];
        let spawns = spawns.into_iter().filter_map(|(spawn, cell)| {
            let (cell, name) = (cell?, format!("spawn_{spawn}"));
            Some((name, layout.position_of(cell, kit), Extras::Spawn { spawn, cell }))
        });
        let notes = (1..).zip(layout.notes()).map(|(nth, note)| {
            (
                format!("note_{nth}"),
                layout.position_of(note.cell, kit),
                Extras::Note {
                    note: &note.text,
                    number: note.number.unwrap_or(nth),
                    cell: note.cell,
                },
            )
        });
        let markers = play::markers(layout, self.level.unwrap_or(0), kit, self.options.assembly);
        let markers = (1..).zip(&markers).map(|(nth, marker)| {
            let PlacedMarker { cell, position, room, depth, .. } = *marker;
            let extras = Extras::Marker { marker: &marker.name, cell, in_room: room, depth };
            (format!("marker_{nth}"), position, extras)
        });
        let add = |(name, position, extras): (String, Vec3, Extras)| {
            self.file.nodes.push(Node {
                name: self.on_level(name),
                translation: position + self.lowering(),
                extras: Some(extras),
                ..Node::default()
            })
        };
        spawns.chain(markers).chain(notes).map(add).collect()
    }
}

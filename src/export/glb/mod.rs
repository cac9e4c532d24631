//! Writes the dungeon as one binary glTF file, grouped by level and room, a strip at a time.

mod changed;
mod file;
mod float_cache;
mod gates;
mod godot;
mod instanced;
mod merged;
mod models;
mod node;
mod pieces;
mod size;

use std::collections::BTreeMap;

pub(super) use changed::geometry;
use file::File;
use glam::Vec3;
pub(super) use godot::save_import_settings;
use models::Models;
use node::Node;
pub(super) use size::MAX_FLOOR;

use super::job::Progress;
use super::{ExportError, Options, Packing, Selection, Target};
use crate::assembly::{Placed, Purpose, Strip};
use crate::files::Sink;
use crate::kit::{Kit, PieceId, Role};
use crate::layout::{Level, Room, RoomId, RoomRole};
use crate::play::{NavMesh, markers_of_level};
use crate::scene::{Collision, Extras, Names, TooLarge, marks_of};

pub(super) fn write(
    selection: Selection,
    kit: &Kit,
    options: &Options,
    progress: Progress,
    out: &mut dyn Sink,
) -> Result<(), ExportError> {
    if (options.target, options.packing) == (Target::Godot, Packing::Instanced) {
        return Err(ExportError::InstancesForGodot);
    }
    let (levels, layout) = (selection.levels(), selection.layout);
    if options.target == Target::Godot {
        TooLarge::check(layout).map_err(|_| ExportError::TooLargeForGodot)?;
    }
    size::refuse_too_large(&Vec::from_iter(levels.iter().map(|entry| entry.1)), kit, options)?;
    let start = layout.iter().position(|level| level.start_room().is_some()).unwrap_or(0);
    let (mut writer, mut children) =
        (GlbWriter::new(selection.level(), kit, options, out), Vec::new());
    let navmeshes = match options.target {
        Target::Godot => NavMesh::of_each(layout, kit, options.assembly, &[]),
        Target::Generic => Vec::new(),
    };
    for (nth, &(level_number, level)) in levels.iter().enumerate() {
        writer.begin_level(level, level_number);
        let progress = |share| progress((nth as f32 + share) / levels.len() as f32);
        let has_player = level_number.is_none_or(|number| number == start);
        let mut nodes = writer.level_nodes(has_player, &progress)?;
        nodes.extend(
            navmeshes.get(level_number.unwrap_or(0)).and_then(|mesh| writer.navigation(mesh)),
        );
        match level_number {
            Some(level) => {
                let extras = Some(Extras::Level { level });
                children.push(writer.group(&format!("level_{level}"), &nodes, extras));
            }
            None => children = nodes,
        }
    }
    if writer.is_for_godot() {
        children.push(writer.lighting());
    }
    let extras = Extras::of_dungeon(&layout[0], kit, selection.level_number().is_some());
    let root = writer.group("dungeon", &children, Some(extras));
    writer.file.finish(root)
}

/// The state of a GLB that is being written. Children are added before their parents.
struct GlbWriter<'a> {
    /// The level that is being added, and its number if the dungeon has several.
    level: &'a Level,
    level_number: Option<usize>,
    /// The prefix of node names on that level.
    prefix: String,
    kit: &'a Kit,
    options: &'a Options,
    file: File<'a>,
    models: Models<'a>,
    keyframes: gates::Keyframes,
    unmerged: merged::Unmerged,
    flames: pieces::Flames,
    kinds: pieces::Kinds,
    /// For Godot, the collision box mesh of each prop model that has been added.
    prop_boxes: BTreeMap<PieceId, Option<u32>>,
    names: Names,
    /// A buffer for names, reused from one piece to the next.
    name_buffer: String,
}

/// The nodes so far in each group of a level.
#[derive(Default)]
struct Groups {
    rooms: BTreeMap<RoomId, Vec<u32>>,
    corridors: Vec<u32>,
    instances: Vec<u32>,
}

impl Groups {
    fn of(&mut self, room: Option<&Room>) -> &mut Vec<u32> {
        room.map_or(&mut self.corridors, |room| self.rooms.entry(room.id).or_default())
    }
}

impl<'a> GlbWriter<'a> {
    fn new(level: &'a Level, kit: &'a Kit, options: &'a Options, out: &'a mut dyn Sink) -> Self {
        Self {
            level,
            level_number: None,
            prefix: String::new(),
            kit,
            options,
            file: File::new(out),
            models: Models::new(kit.cell_size()),
            keyframes: gates::Keyframes::default(),
            unmerged: merged::Unmerged::default(),
            flames: Vec::new(),
            kinds: pieces::Kinds::default(),
            prop_boxes: BTreeMap::new(),
            names: Names::new(kit),
            name_buffer: String::new(),
        }
    }

    fn begin_level(&mut self, level: &'a Level, level_number: Option<usize>) {
        (self.level, self.level_number, self.names) = (level, level_number, Names::new(self.kit));
        self.prefix = level_number.map(|number| format!("l{number}_")).unwrap_or_default();
    }

    /// Adds the current level, and returns its top nodes.
    fn level_nodes(
        &mut self,
        has_player: bool,
        progress: Progress,
    ) -> Result<Vec<u32>, ExportError> {
        let (level, kit) = (self.level, self.kit);
        let mut groups = Groups::default();
        let mut collision = Collision::default();
        Strip::for_each(level, kit, self.options.assembly, |strip| {
            self.strip(&strip, &mut groups);
            if self.is_for_godot() {
                let colliders = strip.assembly.own_colliders(level, kit, strip.region);
                collision.add_shell(&colliders, &strip.assembly, kit);
            }
            progress(strip.done);
            self.file.check().map_err(|error| match (error, self.options.packing) {
                (ExportError::TooLarge, Packing::Merged) => ExportError::TooLargeToMerge,
                (error, _) => error,
            })
        })?;
        let mut nodes = self.groups(groups);
        nodes.extend(self.marks(has_player));
        if self.is_for_godot() {
            nodes.extend(self.level_bodies(&collision));
        }
        Ok(nodes)
    }

    fn strip(&mut self, strip: &Strip, groups: &mut Groups) {
        let mut packed = Vec::new();
        self.names.forget_above(strip.region.min.y - 1);
        for placed in strip.assembly.pieces() {
            let room = placed.room(self.level);
            if self.is_packed(placed) {
                packed.push(*placed);
                groups.of(room).extend(self.unpacked_parts(placed, room));
            } else {
                groups.of(room).push(self.piece(placed, room));
            }
        }
        match self.options.packing {
            Packing::Separate => {}
            Packing::Instanced => groups.instances.extend(self.instances(&packed)),
            Packing::Merged => self.merge(&packed, strip, groups),
        }
    }

    fn is_for_godot(&self) -> bool {
        self.options.target == Target::Godot
    }

    /// Whether `placed` is instanced or merged, and so gets no node. Gates and keys always get one,
    /// since a game moves or removes them.
    fn is_packed(&self, placed: &Placed) -> bool {
        self.options.packing != Packing::Separate && !matches!(placed.role, Role::Gate | Role::Key)
    }

    /// Adds a node for each room, one for all the corridors, and one for any instances.
    fn groups(&mut self, Groups { mut rooms, corridors, instances }: Groups) -> Vec<u32> {
        let (level, mut nodes) = (self.level, Vec::new());
        let purposes = Purpose::names(level, self.kit);
        for (room, purpose) in level.rooms().iter().zip(purposes) {
            let children = rooms.remove(&room.id).unwrap_or_default();
            let extras = Extras::of_room(room, self.role_of(room), purpose);
            nodes.push(self.group(&self.on_level(self.room_name(room)), &children, Some(extras)));
        }
        nodes.push(self.group(&self.on_level("corridors".into()), &corridors, None));
        if !instances.is_empty() {
            nodes.push(self.group(&self.on_level("instances".into()), &instances, None));
        }
        nodes
    }

    /// Adds an empty node for each spawn point, marker and note.
    fn marks(&mut self, has_player: bool) -> Vec<u32> {
        let (level, kit) = (self.level, self.kit);
        let markers =
            markers_of_level(level, self.level_number.unwrap_or(0), kit, self.options.assembly);
        let add = |(name, position, extras)| {
            let (name, translation) = (&self.on_level(name), position + self.level_offset());
            self.file.node(Node { name, translation, extras: Some(extras), ..Node::default() })
        };
        marks_of(level, kit, &markers, has_player).into_iter().map(add).collect()
    }

    fn group(&mut self, name: &str, children: &[u32], extras: Option<Extras>) -> u32 {
        self.file.node(Node { name, children, extras, ..Node::default() })
    }

    /// The translation from the space of the level to that of the dungeon.
    fn level_offset(&self) -> Vec3 {
        Vec3::Y * self.kit.floor_of_level(self.level_number.unwrap_or(0))
    }

    /// The role that is written for `room`. In the players' file every room is plain.
    fn role_of(&self, room: &Room) -> RoomRole {
        if self.options.player { RoomRole::Plain } else { room.role }
    }

    fn room_name(&self, room: &Room) -> String {
        format!("room_{}_{}", room.id.0, self.role_of(room))
    }

    /// `name` with the level's prefix, which makes it unique in the file.
    fn on_level(&self, name: String) -> String {
        self.prefix.clone() + &name
    }
}

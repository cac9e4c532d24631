//! Makes the nodes of a scene, outside the tree and one small part at a time. They are all of
//! Godot's own classes, so a baked scene needs no add-on.

mod animation;
mod gate;
mod level;
mod lights;
mod materials;
mod models;
mod physics;
mod square;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Instant;

use godot::classes::{Area3D, GDScript, ImageTexture, NavigationRegion3D, Script};
use godot::obj::NewAlloc;
use godot::prelude::*;
use undercroft::layout::{KeyId, RoomId};
use undercroft::scene::{Label, Scene};

use animation::Animations;
pub use gate::GateNode;
use materials::Materials;
pub use materials::image_of;
pub use models::Models;

use crate::convert::variant;

/// Keeps the baked light in place when the dungeon is moved.
const ROOT_SCRIPT: &str = include_str!("dungeon.gd");
/// The Compatibility renderer draws few lights, and this keeps the nearest. A GLB uses it too.
const FLAMES_SCRIPT: &str = include_str!("../../../src/export/glb/godot/flames.gd");

/// The project's own scenes, by name.
pub type Table = Vec<(String, Gd<PackedScene>)>;

/// The properties of a node that only its nodes depend on.
#[derive(Clone, PartialEq)]
pub struct Style {
    pub props: Table,
    pub markers: Table,
    pub gates: Table,
    pub brightness: f32,
    pub fill_lights: bool,
    pub collision_layer: u32,
    pub room_mask: u32,
}

/// The nodes of one dungeon.
pub struct Nodes {
    /// It has the levels and their folders below it from the start.
    pub root: Gd<Node3D>,
    /// The parts that have yet to be attached: the meshes, and all the others.
    pub drawn: Vec<Part>,
    pub others: Vec<Part>,
    pub style: Style,
    pub gates: Vec<GateNode>,
    pub keys: BTreeMap<KeyId, Gd<Node3D>>,
    pub rooms: BTreeMap<(usize, RoomId), Gd<Area3D>>,
    /// The marks named `spawn_player` and `spawn_boss`.
    pub spawns: BTreeMap<String, Gd<Node3D>>,
    /// Each level's navigation.
    pub regions: Vec<Gd<NavigationRegion3D>>,
    /// One for each square.
    pub light_maps: Vec<Gd<ImageTexture>>,
}

impl Drop for Nodes {
    fn drop(&mut self) {
        if self.root.is_instance_valid() && self.root.get_parent().is_none() {
            self.root.clone().free();
        }
    }
}

/// A node, and the parent that it is for. It is freed if it is never attached.
pub struct Part {
    parent: Gd<Node3D>,
    node: Option<Gd<Node>>,
}

impl Part {
    /// Returns the node, unless its parent has been freed.
    pub fn attach(mut self) -> Option<Gd<Node>> {
        let node = self.node.take_if(|_| self.parent.is_instance_valid())?;
        self.parent.add_child(&node);
        Some(node)
    }
}

impl Drop for Part {
    fn drop(&mut self) {
        if let Some(node) = self.node.take() {
            node.free();
        }
    }
}

/// The children of each level, in the order in which their parts are attached.
#[derive(Clone, Copy, PartialEq)]
enum Folder {
    Meshes,
    Collision,
    Navigation,
    Lights,
    Rooms,
    Gates,
    Things,
    Markers,
}

const FOLDER_NAMES: [&str; 8] =
    ["meshes", "collision", "navigation", "lights", "rooms", "gates", "things", "markers"];

/// A little of the work: no more than a millisecond or two.
type Step = Box<dyn FnOnce(&mut Builder, &Scene, &mut Models)>;

pub struct Builder {
    scene: Arc<Scene>,
    steps: VecDeque<Step>,
    nodes: Nodes,
    /// For each level, a node for each [`Folder`].
    folders: Vec<[Gd<Node3D>; FOLDER_NAMES.len()]>,
    parts: Vec<(Folder, Part)>,
    materials: Materials,
    animations: Animations,
}

impl Builder {
    pub fn new(scene: Arc<Scene>, style: Style) -> Self {
        let mut root = named::<Node3D>("dungeon");
        root.set_meta("extras", &variant(&scene.extras));
        let folders = Vec::from_iter(scene.levels.iter().map(|level| {
            let mut node = labelled::<Node3D>(&level.label);
            root.add_child(&node);
            FOLDER_NAMES.map(|name| {
                let folder = named::<Node3D>(name);
                node.add_child(&folder);
                folder
            })
        }));
        let (drawn, others, gates, keys, rooms, spawns, regions, light_maps) = Default::default();
        let materials = Materials::new(style.brightness);
        let nodes =
            Nodes { root, drawn, others, style, gates, keys, rooms, spawns, regions, light_maps };
        let (steps, parts, animations) = Default::default();
        let mut builder =
            Self { scene: scene.clone(), steps, nodes, folders, parts, materials, animations };
        builder.plan_squares(&scene);
        builder.plan_levels(&scene);
        builder.plan_gates(&scene);
        builder.plan(|builder, _, models| builder.add_scripts(models));
        builder
    }

    /// Works until `deadline`, or to the end if there is none. Returns whether it is done.
    pub fn advance(&mut self, models: &mut Models, deadline: Option<Instant>) -> bool {
        let scene = self.scene.clone();
        while let Some(step) = self.steps.pop_front() {
            step(self, &scene, models);
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            }
        }
        self.steps.is_empty()
    }

    pub fn finish(mut self) -> Nodes {
        self.parts.sort_by_key(|(folder, _)| *folder as usize);
        for (folder, part) in self.parts {
            match folder {
                Folder::Meshes => self.nodes.drawn.push(part),
                _ => self.nodes.others.push(part),
            }
        }
        self.nodes
    }

    fn plan(&mut self, step: impl FnOnce(&mut Self, &Scene, &mut Models) + 'static) {
        self.steps.push_back(Box::new(step));
    }

    fn add(&mut self, level: usize, folder: Folder, node: Gd<impl Inherits<Node>>) {
        let parent = self.folders[level][folder as usize].clone();
        self.parts.push((folder, Part { parent, node: Some(node.upcast()) }));
    }

    fn add_scripts(&mut self, models: &mut Models) {
        self.nodes.root.set_script(&models.script(ROOT_SCRIPT));
        self.nodes.root.set("materials", &self.materials.all().to_variant());
        // It looks for the lights when it enters the tree, so it goes in with the last parts.
        let mut lighting = named::<Node3D>("lighting");
        lighting.set_script(&models.script(FLAMES_SCRIPT));
        self.add_fills(&mut lighting);
        let part = Part { parent: self.nodes.root.clone(), node: Some(lighting.upcast()) };
        self.parts.push((Folder::Markers, part));
    }
}

/// A script that has no file, and so is saved inside a baked scene.
fn compile(source: &str) -> Gd<Script> {
    let mut script = GDScript::new_gd();
    script.set_source_code(source);
    script.reload();
    script.upcast()
}

fn named<T: NewAlloc + Inherits<Node>>(name: &str) -> Gd<T> {
    let mut node = T::new_alloc();
    node.upcast_mut::<Node>().set_name(name);
    node
}

/// A node that has its `extras` as metadata, like one of an imported GLB.
fn labelled<T: NewAlloc + Inherits<Node>>(label: &Label) -> Gd<T> {
    let mut node = named::<T>(&label.name);
    node.upcast_mut::<Node>().set_meta("extras", &variant(&label.extras));
    node
}

/// Adds `node` to a group, which a baked scene then keeps.
fn join(node: &mut Node, group: &str) {
    node.add_to_group_ex(group).persistent(true).done();
}

/// A new copy of the scene that `table` has for `name`.
fn instance(table: &Table, name: &str) -> Option<Gd<Node>> {
    table.iter().find(|(own, _)| own.eq_ignore_ascii_case(name))?.1.instantiate()
}

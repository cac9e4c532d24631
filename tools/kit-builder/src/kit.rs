//! A kit's pieces, and the files that they become: one model each, and a manifest.

use crate::glb::{self, Shading};
use crate::model::Shape;

pub struct Kit {
    pub name: &'static str,
    /// The cell and the wall as they are modelled.
    pub cell_size: f32,
    pub wall_height: f32,
    /// How many times larger than that the manifest asks for them.
    pub scale: f32,
    /// The manifest's light colours, by name, in sRGB.
    pub light: [(&'static str, u32); 4],
    pub shading: Shading,
    pub pieces: Vec<Piece>,
}

impl Kit {
    /// Each file's name and contents.
    pub fn files(&self) -> impl Iterator<Item = (String, Vec<u8>)> {
        let models = self.pieces.iter().map(|piece| (piece.file(), piece.model(self.shading)));
        models.chain([("kit.toml".to_owned(), self.manifest().into_bytes())])
    }

    fn manifest(&self) -> String {
        let name = self.name;
        let (cell_size, wall_height) = (self.scale * self.cell_size, self.scale * self.wall_height);
        let light = self.light.map(|(name, srgb)| format!("{name} = \"#{srgb:06x}\"\n")).concat();
        let pieces: String = self.pieces.iter().map(Piece::entry).collect();
        format!(
            "# Written by `cargo run -p kit-builder`.\nversion = 3\nname = {name:?}\n\
             cell_size = {cell_size:?}\nwall_height = {wall_height:?}\nwalls = \"slabs\"\n\n\
             [light]\n{light}{pieces}"
        )
    }
}

/// One model, made in the space that Undercroft fits its role to.
pub struct Piece {
    pub role: &'static str,
    pub name: &'static str,
    pub shape: Shape,
    pub leaves: Vec<Leaf>,
    /// Lines of its entry in the manifest.
    settings: String,
}

/// A moving part of a gate.
pub struct Leaf {
    node: &'static str,
    pub shape: Shape,
    /// Lines of its entry in the manifest.
    motion: String,
}

impl Piece {
    pub fn new(role: &'static str, name: &'static str, shape: Shape) -> Self {
        Self { role, name, shape, leaves: Vec::new(), settings: String::new() }
    }

    /// A prop that stands on the floor, and so darkens toward it.
    pub fn prop(tag: &str, name: &'static str, shape: Shape) -> Self {
        Self::new("prop", name, shape.without_soles().fade(0.8, 0.0, 0.5)).set("tag", tag)
    }

    /// A prop that is placed only where an arrangement asks for it by name.
    pub fn special(tag: &str, name: &'static str, shape: Shape) -> Self {
        Self::prop(tag, name, shape).weight(0).unturned()
    }

    pub fn rug(name: &'static str, shape: Shape) -> Self {
        Self::new("prop", name, shape.without_soles()).set("tag", "rug")
    }

    /// A prop that hangs on a wall, at the height at which it was made.
    pub fn hanging(name: &'static str, shape: Shape) -> Self {
        Self::new("prop", name, shape).set("tag", "hanging").pinned()
    }

    pub fn weight(self, weight: u32) -> Self {
        self.set("weight", weight)
    }

    pub fn family(self, family: &str) -> Self {
        self.set("family", family)
    }

    pub fn flame(self, at: [f32; 3]) -> Self {
        self.set("flame", at)
    }

    /// Makes it the gate for one kind.
    pub fn serves(self, kind: &str) -> Self {
        self.set("kinds", [kind])
    }

    /// Makes it a gate that spans this many cells.
    pub fn wide(self, cells: u32) -> Self {
        self.set("width", cells).pinned()
    }

    /// Says which walls a corner piece joins.
    pub fn joins(self, shape: &str) -> Self {
        self.set("shape", shape).pinned()
    }

    /// Keeps it as it was made, where fitting would move or turn it.
    pub fn pinned(self) -> Self {
        self.set("offset", [0, 0, 0]).unturned()
    }

    /// Keeps its front toward +Z, where fitting would turn it.
    pub fn unturned(self) -> Self {
        self.set("rotation", 0)
    }

    /// Keeps a wall's size too, where a ragged top or a wide opening would mislead fitting.
    pub fn into_made(self) -> Self {
        self.pinned().set("scale", 1)
    }

    pub fn swings(self, node: &'static str, shape: Shape, hinge: [f32; 3], degrees: i32) -> Self {
        self.leaf(Leaf { node, shape, motion: format!("swing = {degrees}\nhinge = {hinge:?}\n") })
    }

    pub fn slides(self, node: &'static str, shape: Shape, travel: [f32; 3]) -> Self {
        self.leaf(Leaf { node, shape, motion: format!("slide = {travel:?}\n") })
    }

    fn leaf(mut self, leaf: Leaf) -> Self {
        self.leaves.push(leaf);
        self
    }

    /// Numbers, plain words and arrays of them are spelt in TOML as `Debug` spells them.
    fn set(mut self, key: &str, value: impl std::fmt::Debug) -> Self {
        self.settings += &format!("{key} = {value:?}\n");
        self
    }

    fn file(&self) -> String {
        format!("{}.glb", self.name)
    }

    fn model(&self, shading: Shading) -> Vec<u8> {
        let mut nodes =
            vec![(if self.leaves.is_empty() { self.name } else { "frame" }, &self.shape)];
        nodes.extend(self.leaves.iter().map(|leaf| (leaf.node, &leaf.shape)));
        glb::encode(&nodes, shading)
    }

    fn entry(&self) -> String {
        let leaf = |leaf: &Leaf| format!("[[gate.leaf]]\nnode = {:?}\n{}", leaf.node, leaf.motion);
        let leaves: String = self.leaves.iter().map(leaf).collect();
        format!("\n[[{}]]\nfile = {:?}\n{}{leaves}", self.role, self.file(), self.settings)
    }
}

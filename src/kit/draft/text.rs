//! Writes the chosen pieces and their measurements as a commented manifest.

use std::path::Path;

use glam::Vec3;
use strum::VariantArray;
use toml_edit::{Array, InlineTable, Table, Value, value};

use crate::color::to_srgb;
use crate::kit::manifest::{Entry, LeafEntry, PartEntry, VERSION};
use crate::kit::{Fit, Kit, Manifest, Role, Tag, Walls};

pub(super) fn head(name: &str, root: &Path) -> String {
    let mut head = format!(
        "# Undercroft chose these pieces. What this file states wins, and the rest is measured each\n\
         # time the kit loads. Measured values are shown as comments: remove the # to change one.\n\
         # Leave a role out to have its pieces chosen again.\n\
         version = {VERSION}\nname = {}\n",
        Value::from(name)
    );
    if root != Path::new("") {
        head += &format!("root = {}\n", Value::from(&*root.to_string_lossy()));
    }
    head
}

/// The text after the [`head`]. Measured values are written only as comments, so that they follow
/// later changes to the pieces. The roles in `empty` are written as empty lists.
pub(super) fn body(manifest: &Manifest, kit: &Kit, empty: &[Role]) -> String {
    let walls = if kit.walls() == Walls::Blocks { "blocks" } else { "slabs" };
    let light = kit.lighting();
    let [torch, ambient, boss, sealed] = [light.torch, light.ambient, light.boss, light.sealed]
        .map(|color| {
            let [r, g, b] = to_srgb(color);
            format!("\"#{r:02x}{g:02x}{b:02x}\"")
        });
    let mut text: String = empty.iter().map(|role| format!("{role} = []\n")).collect();
    if let Some(up) = manifest.up {
        text += &format!("\n# The axis that is up in the models' files.\nup = \"{up}\"\n");
    }
    let comment_mark = |is_stated: bool| if is_stated { "" } else { "# " };
    text += &format!(
        "\n# In metres. Every piece is scaled to suit them.\n\
         {}cell_size = {}\n{}wall_height = {}\n\
         # \"slabs\" stand on the sides of cells, and \"blocks\" fill cells.\n{}walls = \"{walls}\"\n\n\
         [light]\n# torch = {torch}\n# ambient = {ambient}\n# boss = {boss}\n# sealed = {sealed}\n",
        comment_mark(manifest.cell_size.is_some()),
        manifest.cell_size.map_or(number(kit.cell_size()), exact),
        comment_mark(manifest.wall_height.is_some()),
        manifest.wall_height.map_or(number(kit.wall_height()), exact),
        comment_mark(manifest.walls.is_some()),
    );
    for &each in Role::VARIANTS.iter().filter(|role| role.takes_models()) {
        text += &role(each, manifest.entries(each).unwrap_or_default(), kit);
    }
    text
}

/// The entries of one role, below a comment that describes the role.
pub(super) fn role(role: Role, entries: &[Entry], kit: &Kit) -> String {
    let mut text = format!("\n\n# {}\n", about(role));
    if entries.is_empty() {
        text += &format!("# None was found. To name one:\n# [[{role}]]\n# file = \"{role}.glb\"\n");
    }
    for (entry, piece) in entries.iter().zip(kit.in_role(role)) {
        text += &format!("\n[[{role}]]\n{}", table(entry));
        text.extend(piece.fit.keys().iter().map(|line| format!("# {line}\n")));
    }
    text
}

fn about(role: Role) -> String {
    let text = match role {
        Role::Floor => {
            "Floors. Each room keeps to one `family`. A higher `weight` is chosen more often."
        }
        Role::Wall => {
            "Walls. Each room keeps to one `family`. Of those with none, the one with the highest\n\
             # `weight` sets the height and thickness of all."
        }
        Role::Post => "Posts, which cover the corners where slabs meet.",
        Role::Gate => {
            "Gates. One with no `kinds` (door, locked, boss, secret) serves the kinds left over.\n\
             # A leaf within the file is found, or name it: leaf = { node = \"door\", swing = 90 }\n\
             # One with a `width` of 2 or 3 spans that many cells."
        }
        Role::Partition => {
            "Walls between two rooms. Without any, the walls serve, with a back if they need one."
        }
        Role::Window => "Walls with a window, which stand between two rooms.",
        Role::Corner => {
            "Corner pieces, used in place of posts. The `shape` is bend, inner, outer, tee or cross."
        }
        Role::Stairs => "Stairs between levels. They are turned and scaled by their treads.",
        Role::Rail => "A rail, which guards stairwells and ledges.",
        Role::Steps | Role::Riser | Role::Portal | Role::Water => "Undercroft makes these itself.",
        Role::Ceiling => "Ceilings, for walking inside.",
        Role::Torch => "Torches. `flame = [x, y, z]`, in the model's space, is where the light is.",
        Role::Key => "Keys.",
        Role::Prop => {
            let tags: Vec<_> = Tag::VARIANTS.iter().map(Tag::to_string).collect();
            return format!(
                "Props. The `tag` decides where one goes. It is one of:\n# {}",
                tags.join(", ")
            );
        }
    };
    text.into()
}

/// An entry as a TOML table, with every key that it has, so that it reads back the same.
pub(super) fn table(entry: &Entry) -> Table {
    let list = |list: Array| (!list.is_empty()).then_some(Value::from(list));
    let keys = [
        ("file", entry.file.as_ref().map(Value::from)),
        ("node", entry.node.as_ref().map(Value::from)),
        ("weight", entry.weight.map(exact)),
        ("family", entry.family.as_ref().map(Value::from)),
        ("tag", entry.tag.map(|tag| tag.to_string().into())),
        ("kinds", list(entry.kinds.iter().map(ToString::to_string).collect())),
        ("width", entry.width.map(|cells| i64::from(cells).into())),
        ("shape", entry.shape.map(|shape| shape.to_string().into())),
        ("length", entry.length.map(exact)),
        ("backed", entry.backed.map(Value::from)),
        ("rotation", entry.rotation.map(exact_rotation)),
        ("scale", entry.scale.map(exact_vector)),
        ("offset", entry.offset.map(exact_vector)),
        ("flame", entry.flame.map(exact_vector)),
        ("leaf", list(entry.leaves().iter().map(leaf_table).collect())),
        ("part", list(entry.parts().iter().map(part_table).collect())),
    ];
    keys.into_iter().filter_map(|(key, stated)| Some((key, value(stated?)))).collect()
}

fn leaf_table(leaf: &LeafEntry) -> InlineTable {
    let keys = [
        ("file", leaf.file.as_ref().map(Value::from)),
        ("node", leaf.node.as_ref().map(Value::from)),
        ("rotation", leaf.rotation.map(exact_rotation)),
        ("scale", leaf.scale.map(exact_vector)),
        ("offset", leaf.offset.map(exact_vector)),
        ("slide", leaf.slide.map(exact_vector)),
        ("swing", leaf.swing.map(exact)),
        ("hinge", leaf.hinge.map(exact_vector)),
    ];
    keys.into_iter().filter_map(|(key, stated)| Some((key, stated?))).collect()
}

fn part_table(part: &PartEntry) -> InlineTable {
    let keys = [
        ("file", Some(Value::from(&part.file))),
        ("node", part.node.as_ref().map(Value::from)),
        ("offset", part.offset.map(exact_vector)),
    ];
    keys.into_iter().filter_map(|(key, stated)| Some((key, stated?))).collect()
}

/// A number with the fewest digits that read back as the same value.
pub(super) fn exact(number: f32) -> Value {
    (number + 0.0).to_string().parse().unwrap_or_else(|_| f64::from(number).into())
}

fn exact_vector(vector: Vec3) -> Value {
    vector.to_array().into_iter().map(exact).collect()
}

fn exact_rotation(degrees: Vec3) -> Value {
    if degrees.with_y(0.0) == Vec3::ZERO { exact(degrees.y) } else { exact_vector(degrees) }
}

impl Fit {
    /// The manifest lines for this fit, without those that have the default value.
    pub fn keys(self) -> Vec<String> {
        let all = |fit: Self| {
            [
                ("rotation", rotation(fit.rotation)),
                ("scale", scale(fit.scale)),
                ("offset", vector(fit.offset)),
            ]
            .map(|(key, value)| format!("{key} = {value}"))
        };
        let defaults = all(Self::default());
        all(self).into_iter().filter(|line| !defaults.contains(line)).collect()
    }
}

fn number(number: f32) -> Value {
    match (f64::from(number) * 1e4).round() / 1e4 {
        whole if whole.fract() == 0.0 => (whole as i64).into(),
        other => other.into(),
    }
}

pub(super) fn vector(vector: Vec3) -> Value {
    vector.to_array().into_iter().map(number).collect()
}

pub(super) fn rotation(degrees: Vec3) -> Value {
    if degrees.with_y(0.0) == Vec3::ZERO { number(degrees.y) } else { vector(degrees) }
}

pub(super) fn scale(scale: Vec3) -> Value {
    if scale.max_element() - scale.min_element() < 1e-4 { number(scale.x) } else { vector(scale) }
}

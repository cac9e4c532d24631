//! The names of pieces' nodes. Engines bind animations and users' overrides by name, so a name is
//! unique, and says only what a piece is and where. No change elsewhere in the map can alter it.

use std::collections::HashMap;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use glam::IVec3;
use heck::ToSnakeCase;

use crate::assembly::{Anchor, Placed};
use crate::kit::{Kit, Role};
use crate::layout::{Cell, Facing};

/// The most letters of a model's or a marker's name that are used. Blender cuts a whole name at 63.
const LONGEST_PART: usize = 28;

pub(crate) struct Names {
    cell_size: f32,
    /// For each piece of the kit, the name of its model.
    models: Vec<String>,
    /// For the hash of each name that may recur: its row, and how many times it has been used.
    used: HashMap<u64, (i32, u32), FixedState>,
}

impl Names {
    pub fn new(kit: &Kit) -> Self {
        let models = kit.pieces().iter().map(|piece| short(&piece.name)).collect();
        Self { cell_size: kit.cell_size(), models, used: HashMap::default() }
    }

    /// The name of the model of `placed`.
    pub fn of_model(&self, placed: &Placed) -> &str {
        &self.models[placed.piece.0 as usize]
    }

    /// The name that [`write`](Self::write) gives `placed`.
    pub fn of(&mut self, placed: &Placed) -> String {
        let mut name = String::new();
        self.write(placed, &mut name);
        name
    }

    /// Appends the name of `placed` to `text`, with a number if an earlier piece had that name.
    pub fn write(&mut self, placed: &Placed, text: &mut String) {
        text.push_str(placed.role.into());
        if placed.role == Role::Prop {
            text.push('_');
            text.push_str(self.of_model(placed));
        }
        let row = match placed.anchor {
            Anchor::Cell(cell) | Anchor::Vertex(cell) => add_place(text, cell, None),
            Anchor::Wall(side) | Anchor::Gate(side) => {
                add_place(text, side.cell, Some(side.facing))
            }
            Anchor::Key(key) => {
                add_number(text, '_', key.0.into());
                i32::MAX
            }
        };
        // Since this ends the name, a model called `pillar_col` is not a Godot import hint.
        if let (Role::Prop, Anchor::Cell(cell)) = (placed.role, placed.anchor) {
            self.add_spot(text, placed, cell);
        }
        // Every other role has at most one piece in each place, unless that is cut.
        use Role::{Key, Prop, Riser, Stairs, Steps, Torch};
        if matches!(placed.role, Prop | Torch | Key | Stairs | Steps | Riser)
            || placed.cut.is_some()
        {
            let hash = foldhash::quality::FixedState::default().hash_one(&*text);
            let (_, count) = self.used.entry(hash).or_insert((row, 0));
            *count += 1;
            if *count > 1 {
                add_number(text, '_', (*count).into());
            }
        }
    }

    /// Forgets the names north of `row`, where no more pieces will come.
    pub fn forget_above(&mut self, row: i32) {
        // Draining leaves no tombstones in the hash table, which would slow every search.
        let kept = Vec::from_iter(self.used.drain().filter(|(_, (own_row, _))| *own_row >= row));
        self.used.extend(kept);
    }

    /// Appends a prop's position, in hundredths of a cell from the north-west corner of `cell`.
    fn add_spot(&self, text: &mut String, placed: &Placed, cell: Cell) {
        let from_middle = placed.translation - cell.to_world(self.cell_size);
        let IVec3 { x, y, z } = (from_middle / self.cell_size * 100.0).round().as_ivec3();
        text.push('_');
        add_number(text, 'x', i64::from(x) + 50);
        if y > 0 {
            add_number(text, 'y', y.into());
        }
        add_number(text, 'z', i64::from(z) + 50);
    }
}

/// A name from the user, shortened and in snake case, for use in a node's name.
pub(super) fn short(name: &str) -> String {
    name.to_snake_case().chars().take(LONGEST_PART).collect()
}

/// Appends a cell and perhaps a facing. Returns the cell's row.
fn add_place(text: &mut String, cell: Cell, facing: Option<Facing>) -> i32 {
    add_number(text, '_', cell.x.into());
    add_number(text, '_', cell.y.into());
    if let Some(facing) = facing {
        text.push('_');
        text.push_str(facing.into());
    }
    cell.y
}

#[inline]
fn add_number(text: &mut String, before: char, number: i64) {
    text.push(before);
    text.push_str(itoa::Buffer::new().format(number));
}

//! The names of pieces' nodes. Engines bind animations and users' overrides by name, so a name is
//! unique, and says only what a piece is and where: no change elsewhere can alter it.

use std::collections::HashMap;

use heck::ToSnakeCase;

use crate::assembly::{Anchor, Placed};
use crate::kit::{Kit, Role};
use crate::layout::{Cell, Side};

/// The most letters of a model's name that are used. Blender cuts a whole name at 63.
const LONGEST_MODEL: usize = 28;

pub(super) struct Names {
    cell_size: f32,
    /// For each piece of the kit, the name of its model.
    models: Vec<String>,
    /// How often each name of the dressing has been asked for.
    asked: HashMap<String, u32>,
}

impl Names {
    pub fn new(kit: &Kit) -> Self {
        let short = |name: &str| name.to_snake_case().chars().take(LONGEST_MODEL).collect();
        let models = kit.pieces().iter().map(|piece| short(&piece.name)).collect();
        Self { cell_size: kit.cell_size(), models, asked: HashMap::new() }
    }

    pub fn of(&mut self, placed: &Placed) -> String {
        let (role, model) = (placed.role, &self.models[placed.piece.0 as usize]);
        let place = match placed.anchor {
            Anchor::Cell(Cell { x, y }) | Anchor::Vertex(Cell { x, y }) => format!("{x}_{y}"),
            Anchor::Wall(Side { cell, facing }) | Anchor::Gate(Side { cell, facing }) => {
                format!("{}_{}_{facing}", cell.x, cell.y)
            }
            Anchor::Key(key) => key.0.to_string(),
        };
        match (role, placed.anchor) {
            (Role::Prop, Anchor::Cell(cell)) => {
                self.numbered(format!("{role}_{model}_{place}_{}", self.spot(placed, cell)))
            }
            (Role::Prop, _) => self.numbered(format!("{role}_{model}_{place}")),
            (Role::Torch | Role::Key, _) => self.numbered(format!("{role}_{place}")),
            (Role::Stairs | Role::Steps | Role::Riser, _) => {
                self.numbered(format!("{role}_{place}"))
            }
            // The rest of the shell has one piece of a role in each place.
            _ => format!("{role}_{place}"),
        }
    }

    /// Where a prop stands, in hundredths of a cell from the north-west corner of `cell`. Since
    /// this ends the name, a model called `pillar_col` is no hint to Godot.
    fn spot(&self, placed: &Placed, cell: Cell) -> String {
        let from_middle = (placed.translation - cell.to_world(self.cell_size)) / self.cell_size;
        let [x, y, z] = (from_middle * 100.0).round().as_ivec3().to_array();
        let height = if y > 0 { format!("y{y}") } else { String::new() };
        format!("x{}{height}z{}", x + 50, z + 50)
    }

    /// `name`, with a number if it is not the first piece to be called so.
    fn numbered(&mut self, name: String) -> String {
        let count = self.asked.entry(name.clone()).or_default();
        *count += 1;
        if *count == 1 { name } else { format!("{name}_{count}") }
    }
}

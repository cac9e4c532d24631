//! The names of pieces' nodes. Engines bind animations and users' overrides by name, so a name is
//! unique, and says only what a piece is and where: no change elsewhere can alter it.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use glam::IVec3;
use heck::ToSnakeCase;

use crate::assembly::{Anchor, Placed};
use crate::kit::{Kit, Role};
use crate::layout::{Cell, Facing, Side};

/// The most letters of a model's name that are used. Blender cuts a whole name at 63.
const LONGEST_MODEL: usize = 28;

pub(super) struct Names {
    cell_size: f32,
    /// For each piece of the kit, the name of its model, and the first piece that has that name.
    models: Vec<(String, u32)>,
    /// How often each name that may recur has been asked for.
    asked: HashMap<Name, i32, FixedState>,
}

/// All that a name says.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Name {
    role: Role,
    model: Option<u32>,
    place: Place,
    /// In hundredths of a cell from its cell's north-west corner.
    spot: Option<IVec3>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    OnMap(Cell, Option<Facing>),
    Key(u32),
}

impl Names {
    pub fn new(kit: &Kit) -> Self {
        let short = |name: &str| name.to_snake_case().chars().take(LONGEST_MODEL).collect();
        let names: Vec<String> = kit.pieces().iter().map(|piece| short(&piece.name)).collect();
        let first = |name| names.iter().take_while(|other| *other != name).count() as u32;
        let models = names.iter().map(|name| (name.clone(), first(name))).collect();
        Self { cell_size: kit.cell_size(), models, asked: HashMap::default() }
    }

    /// The name of the model of `placed`.
    pub fn of_model(&self, placed: &Placed) -> &str {
        &self.models[placed.piece.0 as usize].0
    }

    /// Adds the name of `placed` to `text`, with a number if it is not the first to be called so.
    pub fn write(&mut self, placed: &Placed, text: &mut String) {
        let name = self.name_of(placed);
        text.push_str(name.role.into());
        if name.model.is_some() {
            text.extend(["_", self.of_model(placed)]);
        }
        match name.place {
            Place::OnMap(cell, facing) => {
                add_number(text, "_", cell.x);
                add_number(text, "_", cell.y);
                facing.inspect(|&facing| text.extend(["_", facing.into()]));
            }
            Place::Key(key) => add_number(text, "_", key),
        }
        // Since this ends the name, a model called `pillar_col` is no hint to Godot.
        if let Some(IVec3 { x, y, z }) = name.spot {
            add_number(text, "_x", x);
            if y > 0 {
                add_number(text, "y", y);
            }
            add_number(text, "z", z);
        }
        // The rest of the shell has one piece of a role in each place.
        use Role::{Key, Prop, Riser, Stairs, Steps, Torch};
        if matches!(name.role, Prop | Torch | Key | Stairs | Steps | Riser) {
            let count = self.asked.entry(name).or_default();
            *count += 1;
            if *count > 1 {
                add_number(text, "_", *count);
            }
        }
    }

    /// Forgets the names north of `row`, where no more pieces will come.
    pub fn forget_above(&mut self, row: i32) {
        // Draining leaves no gaps in the table, which would slow every search.
        let is_past = |name: &Name| matches!(name.place, Place::OnMap(cell, _) if cell.y < row);
        let kept = Vec::from_iter(self.asked.drain().filter(|(name, _)| !is_past(name)));
        self.asked.extend(kept);
    }

    fn name_of(&self, placed: &Placed) -> Name {
        let is_prop = placed.role == Role::Prop;
        let place = match placed.anchor {
            Anchor::Cell(cell) | Anchor::Vertex(cell) => Place::OnMap(cell, None),
            Anchor::Wall(Side { cell, facing }) | Anchor::Gate(Side { cell, facing }) => {
                Place::OnMap(cell, Some(facing))
            }
            Anchor::Key(key) => Place::Key(key.0),
        };
        let spot = match placed.anchor {
            Anchor::Cell(cell) if is_prop => {
                let from_middle = placed.translation - cell.to_world(self.cell_size);
                let spot = (from_middle / self.cell_size * 100.0).round().as_ivec3();
                Some(spot.with_y(spot.y.max(0)) + IVec3::new(50, 0, 50))
            }
            _ => None,
        };
        let model = is_prop.then(|| self.models[placed.piece.0 as usize].1);
        Name { role: placed.role, model, place, spot }
    }
}

fn add_number(text: &mut String, before: &str, number: impl itoa::Integer) {
    text.extend([before, itoa::Buffer::new().format(number)]);
}

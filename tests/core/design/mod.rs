//! What a designer does by hand, and purposes that are data.

mod exports;
mod later_edits;
mod pins;
mod props;
mod purposes;
mod rooms;

use undercroft::assembly::Placed;
use undercroft::edit::{Edit, History};
use undercroft::generate::generate;
use undercroft::kit::Role;
use undercroft::layout::{RoomDetails, RoomId};
use undercroft::recipe::Generator;
use undercroft::{Assembly, Kit, Layout, Recipe};

fn keep(seed: u64) -> Layout {
    let mut recipe = Recipe::new(Generator::Keep);
    recipe.seed = seed;
    generate(&recipe).unwrap()
}

fn kit(name: &str) -> Kit {
    Kit::built_in(name).unwrap()
}

fn apply(layout: &mut Layout, edit: Edit) {
    History::default().apply(layout, edit).unwrap();
}

pub fn describe(layout: &mut Layout, id: RoomId, change: impl FnOnce(&mut RoomDetails)) {
    let mut details = layout.room(id).unwrap().details().clone();
    change(&mut details);
    apply(layout, Edit::Describe(id, details));
}

/// The props in a room, but for those on top of its walls.
fn props_in(layout: &Layout, kit: &Kit, id: RoomId) -> Vec<Placed> {
    let is_own = |placed: &&Placed| {
        placed.role == Role::Prop
            && placed.translation.y < 0.9 * kit.wall_height()
            && layout.room_at(placed.cell).is_some_and(|room| room.id == id)
    };
    Assembly::new(layout, kit, Default::default()).pieces().iter().filter(is_own).copied().collect()
}

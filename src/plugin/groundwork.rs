//! What a game needs of all the map, wherever the camera is: markers, and colliders. They are made
//! by the job that builds the pieces, and so arrive in the same frame.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::patch::{Blueprint, CHUNK, Patch};
use crate::layout::Region;
use crate::play::{self, PlacedMarker};

/// Puts colliders below a root.
pub(super) type Fitting = Box<dyn FnOnce(EntityWorldMut) + Send + Sync>;

/// A physics engine's part: it makes the colliders of some patches, in the background.
#[derive(Resource, Clone, Copy)]
pub(super) struct Physics(pub fn(&Blueprint, BTreeSet<Patch>) -> Fitting);

/// The groundwork that a job is to do.
pub(super) struct Order {
    pub level: usize,
    /// Where the dungeon is new, or has been edited.
    pub changed: Vec<Region>,
    pub physics: Option<Physics>,
}

pub(super) struct Groundwork {
    /// All of them, since an edit in one room changes how deep the others lie.
    pub markers: Vec<PlacedMarker>,
    pub colliders: Option<Fitting>,
}

impl Order {
    /// There is none if nothing has changed but the view.
    pub fn carry_out(self, blueprint: &Blueprint) -> Option<Groundwork> {
        let Blueprint { layout, models, options, .. } = blueprint;
        let patches = self.changed.iter().flat_map(|&region| Patch::covering(region, CHUNK));
        (!self.changed.is_empty()).then(|| Groundwork {
            markers: play::markers_of_level(layout, self.level, &models.kit, *options),
            colliders: self.physics.map(|Physics(fit)| fit(blueprint, patches.collect())),
        })
    }
}

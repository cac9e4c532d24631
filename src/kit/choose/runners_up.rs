//! Lists what else could be a kit's wall, floor, door and boss gate, for a person to pick from.

use glam::Vec3Swizzles;

use super::gates::{self, GatePlan};
use super::module::Module;
use super::reasons::Reasons;
use super::trial::Trial;
use super::{Candidate, Catalog, floors, gate_models, on_request, variants, walls};
use crate::kit::library::Library;
use crate::kit::manifest::Entry;
use crate::kit::names::{FLOOR, GATE, PARTIAL, TORCH, WALL};
use crate::kit::{Manifest, Role, Slot, Validator, fit};

/// After this many gates, one is listed only if it has a frame or a leaf that none before it has.
const MAX_PAIRINGS: usize = 10;

/// One way to fill a slot.
pub(in crate::kit) struct Contender {
    pub entry: Entry,
    /// `None` for a model that the ranking ruled out, or never looked at.
    pub cost: Option<f32>,
    /// Whether it was ranked for the slot, or is named for it.
    pub is_likely: bool,
}

impl Catalog {
    /// For each of [`Slot::ALL`], every model, best first. Floors and gates are ranked to suit the
    /// wall of `chosen`.
    pub(in crate::kit) fn contenders(
        &self,
        chosen: &Manifest,
        library: &Library,
    ) -> [Vec<Contender>; 4] {
        let (all, reasons) = (self.single(), &mut Reasons::default());
        let Ok(dims) = fit::grid(chosen, library).map(fit::GridMetrics::dimensions) else {
            return Default::default();
        };
        let tiles = floors::tiles(all, reasons);
        let module = Module::of(all, &tiles);
        let walls = walls::measure(&module, reasons);
        let wall =
            Slot::Wall.entry_in(chosen).and_then(|own| all.iter().find(|model| model.is(own)));
        let plans = gate_models::plans(all, dims, wall, reasons);
        let door = Slot::Door.entry_in(chosen);
        let door = door.and_then(|own| plans.iter().find(|plan| plan.entry().has_models_of(own)));

        let (walls, floors) =
            (walls::ranked(&walls, &module, chosen.walls), floors::ranked(&tiles, Some(dims.cell)));
        let (doors, for_boss) = (gates::doors(&plans), gates::for_boss(&plans, door));
        let gate = |(plan, cost): (&&GatePlan, f32)| (plan.entry(), Some(cost));
        let other_doors = doors.costed().map(|(plan, _)| (plan.entry(), None));
        [
            listed(Slot::Wall, walls.costed().map(|(wall, cost)| (wall.entry(), Some(cost))), all),
            listed(
                Slot::Floor,
                floors.costed().map(|(tile, cost)| (tile.entry(), Some(cost))),
                all,
            ),
            listed(Slot::Door, doors.costed().map(gate), all),
            listed(Slot::BossGate, for_boss.costed().map(gate).chain(other_doors), all),
        ]
    }

    /// `picked` as the main wall or floor of `chosen`, followed by its variants that pass a trial.
    pub(in crate::kit) fn with_variants(
        &self,
        (role, picked): (Role, &Entry),
        chosen: &Manifest,
        library: &Library,
        validator: Validator,
    ) -> Vec<Entry> {
        let (all, reasons) = (self.single(), &mut Reasons::default());
        let mut trial = Trial::new(chosen, library, Some(validator));
        trial.shell.set(role, vec![picked.clone()]);
        let may_use = |model: &Candidate| model.is(picked) || !chosen.excludes(&model.model.id);
        let mut tiles = floors::tiles(all, reasons);
        tiles.retain(|tile| may_use(tile.model));
        let found = if role == Role::Wall {
            let mut walls = walls::measure(&Module::of(all, &tiles), reasons);
            walls.retain(|wall| may_use(wall.model));
            let main = walls.iter().find(|wall| wall.model.is(picked));
            main.map(|main| variants::of_wall(main, &walls, library, reasons))
        } else {
            let cell = fit::grid(&trial.shell, library).map(|grid| grid.dimensions().cell);
            let main = tiles.iter().find(|tile| tile.model.is(picked)).zip(cell.ok());
            main.map(|(main, cell)| variants::of_floor(main, &tiles, cell, library, reasons))
        };
        if let Some((found, grid)) = found.zip(fit::grid(&trial.shell, library).ok()) {
            trial.accept_faults();
            variants::offer(&mut trial, role, found, reasons);
            on_request::offer(&mut trial, &[role], all, grid.dimensions(), library, reasons);
        }
        trial.shell.entries(role).unwrap_or_default().to_vec()
    }
}

/// `ranked`, then the other models that are named for the slot, then the rest from the largest.
fn listed(
    slot: Slot,
    ranked: impl Iterator<Item = (Entry, Option<f32>)>,
    all: &[Candidate],
) -> Vec<Contender> {
    let mut contenders: Vec<Contender> = Vec::new();
    for (entry, cost) in ranked {
        let known = || contenders.iter().map(|known| &known.entry);
        let is_new = |model| !known().any(|known| known.models().any(|own| own == model));
        let is_wanted = contenders.len() < MAX_PAIRINGS || entry.models().any(is_new);
        if is_wanted && !known().any(|known| known.has_models_of(&entry)) {
            // A corner or a half is ranked only in case there is nothing else.
            let is_fragment = |model: &Candidate| model.is(&entry) && model.words.any(PARTIAL);
            let is_likely = slot.role() == Role::Gate || !all.iter().any(is_fragment);
            contenders.push(Contender { entry, cost, is_likely });
        }
    }
    let is_named = |model: &Candidate| match slot {
        Slot::Wall => model.words.any(WALL) && !model.words.any(GATE) && !model.words.any(TORCH),
        Slot::Floor => model.words.any(FLOOR),
        Slot::Door | Slot::BossGate => model.words.any(GATE),
    };
    // The area of its face, less for a model that is also deep.
    let flat_area = |model: &Candidate| {
        let size = model.shape.size();
        let (long, short) = (size.xz().max_element(), size.xz().min_element());
        let (side, depth) = if slot == Slot::Floor { (short, size.y) } else { (size.y, short) };
        long.min(side) * (long.min(side) - depth)
    };
    let is_listed = |model: &Candidate| {
        let mut listed = contenders.iter().flat_map(|known| known.entry.models());
        listed.any(|(file, node)| model.model.id.is(file, node))
    };
    let mut others: Vec<_> = all.iter().filter(|model| !is_listed(model)).collect();
    others
        .sort_by(|a, b| is_named(b).cmp(&is_named(a)).then(flat_area(b).total_cmp(&flat_area(a))));
    let unranked = |model| Contender {
        entry: Candidate::entry(model),
        cost: None,
        is_likely: is_named(model),
    };
    contenders.extend(others.into_iter().map(unranked));
    contenders
}

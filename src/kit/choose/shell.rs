//! Chooses the shell by trial: the wall, then the floor, the gates, the post, the ceiling, the
//! variants, and what joins the walls. Each role gets the first of its shortlist that passes, or else its fallback.

use glam::Vec3;

use super::bench::{Bench, Charge, SHELL};
use super::floors::{self, Tile};
use super::gates::{self, Plan};
use super::reasons::Reasons;
use super::variants::{self, Variant};
use super::walls::{self, Wall};
use super::{Candidate, Module, joinery, posts, stock};
use crate::kit::fit::heaviest;
use crate::kit::library::Library;
use crate::kit::manifest::Entry;
use crate::kit::{Judge, KitError, Manifest, Role, Walls, fit};
use crate::layout::GateKind;

/// What came of choosing a shell.
pub(super) struct Choice {
    /// The stated manifest, with the roles of the shell filled in.
    pub manifest: Manifest,
    pub module: Module,
    pub reasons: Reasons,
}

pub(super) fn choose(
    stated: &Manifest,
    all: &[Candidate],
    library: &Library,
    judge: Judge,
) -> Result<Choice, KitError> {
    let mut reasons = Reasons::default();
    let tiles = floors::tiles(all, &mut reasons);
    let walls = match stated.entries(Role::Wall) {
        None => walls::measure(all, &tiles, &mut reasons),
        Some(_) => Vec::new(),
    };
    let round = |judge| {
        let bench = Bench::new(stated, library, judge);
        let mut round = Round {
            stated,
            all,
            library,
            tiles: &tiles,
            walls: &walls,
            bench,
            reasons: reasons.clone(),
        };
        round.run().map(|module| (round, module))
    };
    // In a well-made kit the favourites pass together, and one trial is enough.
    let (mut chosen, mut module) = round(None)?;
    let is_chosen = |&role: &Role| chosen.is_open(role) && !chosen.entries(role).is_empty();
    if !all.is_empty() && SHELL.iter().any(is_chosen) && !chosen.bench.passes(judge) {
        (chosen, module) = round(Some(judge))?;
    }
    let mut manifest = stated.clone();
    for role in SHELL {
        manifest.fill(role, || chosen.entries(role).to_vec());
    }
    Ok(Choice { manifest, module, reasons: chosen.reasons })
}

/// One pass through the roles.
struct Round<'a> {
    stated: &'a Manifest,
    all: &'a [Candidate],
    library: &'a Library<'a>,
    tiles: &'a [Tile<'a>],
    walls: &'a [Wall<'a>],
    bench: Bench<'a>,
    reasons: Reasons,
}

impl<'a> Round<'a> {
    fn run(&mut self) -> Result<Module, KitError> {
        let wall = self.wall();
        self.bench.give_up_if_gaping();
        let grid = fit::grid(&self.bench.shell, self.library)?;
        let module = Module {
            cell: grid.cell / grid.unit,
            height: grid.height / grid.unit,
            blocks: grid.walls == Walls::Blocks,
        };
        let main = heaviest(self.entries(Role::Wall), |entry| entry.weight.unwrap_or(1.0));
        let main = main.and_then(|entry| self.all.iter().find(|model| model.is(entry)));

        let floor = self.first_to_pass(
            Role::Floor,
            floors::ranked(self.tiles, Some(module.cell)),
            |tile| tile.model,
        );
        if self.is_open(Role::Gate) {
            let plans = stock::plans(self.all, module, main, &mut self.reasons);
            self.gates(&plans);
        }
        let posts = posts::ranked(self.all, module, main, &mut self.reasons);
        self.first_to_pass(Role::Post, posts, |model| model);
        let ceilings = floors::ceilings(self.all, module, &mut self.reasons);
        self.first_to_pass(Role::Ceiling, ceilings, |model| model);

        if let Some(wall) = wall {
            let others = variants::of_wall(wall, self.walls, self.library, &mut self.reasons);
            self.add_variants(Role::Wall, others);
        }
        if let Some(floor) = floor {
            let others = variants::of_floor(floor, self.tiles, module.cell, &mut self.reasons);
            self.add_variants(Role::Floor, others);
        }
        let windows = joinery::windows(self.all, module, main, &mut self.reasons);
        self.first_to_pass(Role::Window, windows, |model| model);
        for ranked in joinery::corners(self.all, grid, module, main, &mut self.reasons) {
            self.add_first_to_pass(Role::Corner, ranked.iter().map(|it| it.entry()));
        }
        for ranked in joinery::wide_doorways(self.all, module) {
            self.add_first_to_pass(Role::Gate, ranked);
        }
        Ok(module)
    }

    /// Adds the first of `ranked` that passes to what an open role has.
    fn add_first_to_pass(&mut self, role: Role, ranked: impl IntoIterator<Item = Entry>) {
        for entry in ranked.into_iter().filter(|_| self.stated.entries(role).is_none()) {
            let model = self.all.iter().find(|model| model.is(&entry));
            match self.bench.offer(role, [self.entries(role), &[entry]].concat()) {
                Ok(()) => return,
                Err(why) => model.into_iter().for_each(|it| self.reasons.note(role, it, &why)),
            }
        }
    }

    /// The wall comes first, since all else is made or fitted to it.
    fn wall(&mut self) -> Option<&'a Wall<'a>> {
        let ranked = walls::ranked(self.walls, self.all, self.tiles, self.stated.walls);
        // Best is a wall that the fallbacks suit too. But a fault of theirs is not worth a wall of
        // another size, since the kit's own pieces may yet take their place.
        let is_own = |charge: &Charge| charge.role == Role::Wall;
        let or_made =
            |charge: &Charge| is_own(charge) || (charge.is_made && charge.role != Role::Gate);
        for &wall in ranked.iter().filter(|wall| wall.same_size(ranked[0])) {
            if self.offer_wall(wall, &or_made) {
                return Some(wall);
            }
        }
        for &wall in &ranked {
            if self.offer_wall(wall, &is_own) {
                return Some(wall);
            }
            // Its variants would not match it.
            if self.offer_flattened(wall, &is_own) {
                return None;
            }
        }
        if self.entries(Role::Wall).is_empty() {
            // The fallback wall is made to the floor's size. With no floor, any wall must do.
            let floor = floors::ranked(self.tiles, None)
                .first()
                .filter(|_| self.is_open(Role::Floor))
                .map(|tile| tile.model);
            match (floor, ranked.first()) {
                (Some(floor), _) => self.bench.shell.set(Role::Floor, vec![floor.entry()]),
                (None, Some(wall)) if self.entries(Role::Floor).is_empty() => {
                    self.bench.shell.set(Role::Wall, vec![wall.model.entry()])
                }
                (None, _) => {}
            }
        }
        self.bench.excuse();
        None
    }

    /// With the fallback post, and then with the kit's own: it may need that to cover its ends.
    fn offer_wall(&mut self, wall: &Wall, counts: &dyn Fn(&Charge) -> bool) -> bool {
        let entries = vec![wall.model.entry()];
        let Err(why) = self.bench.offer_unless(Role::Wall, entries.clone(), counts) else {
            return true;
        };
        self.reasons.note(Role::Wall, wall.model, why);
        let module = Module { cell: wall.length, height: wall.height, blocks: wall.block };
        let posts = posts::ranked(self.all, module, Some(wall.model), &mut Reasons::default());
        let Some(post) = posts.first().filter(|_| self.is_open(Role::Post)) else { return false };
        self.bench.shell.set(Role::Post, vec![post.entry()]);
        let either = |charge: &Charge| counts(charge) || charge.role == Role::Post;
        let passes = self.bench.offer_unless(Role::Wall, entries, either).is_ok();
        if !passes {
            self.bench.shell.set(Role::Post, Vec::new());
        }
        passes
    }

    /// At half its depth, so that what sticks out of it does not meet at the corners.
    fn offer_flattened(&mut self, wall: &Wall, counts: &dyn Fn(&Charge) -> bool) -> bool {
        let mut shell = self.bench.shell.clone();
        shell.set(Role::Wall, vec![wall.model.entry()]);
        let Ok(grid) = fit::grid(&shell, self.library) else { return false };
        let scale = Vec3::new(grid.unit, grid.height / wall.height, grid.unit / 2.0);
        let entry = Entry { scale: Some(scale), ..wall.model.entry() };
        !wall.block && self.bench.offer_unless(Role::Wall, vec![entry], counts).is_ok()
    }

    fn gates(&mut self, plans: &[Plan]) {
        let mut entries = Vec::new();
        let mut add = |ranked: Vec<&Plan>, kind: Option<GateKind>| {
            ranked.into_iter().find_map(|plan| {
                let entry = Entry { kinds: Vec::from_iter(kind), ..plan.entry() };
                let offered = [&entries[..], &[entry]].concat();
                match self.bench.offer(Role::Gate, offered.clone()) {
                    Ok(()) => {
                        entries = offered;
                        plans.iter().find(|it| std::ptr::eq(*it, plan))
                    }
                    Err(why) => {
                        plan.models().for_each(|model| self.reasons.note(Role::Gate, model, &why));
                        None
                    }
                }
            })
        };
        let door = add(gates::doors(plans), None);
        let boss = add(gates::for_boss(plans, door), Some(GateKind::Boss));
        add(gates::for_locks(plans, door, boss), Some(GateKind::Locked));
    }

    /// Gives an open role the first of `ranked` that passes.
    fn first_to_pass<T>(
        &mut self,
        role: Role,
        ranked: Vec<T>,
        model: impl Fn(&T) -> &Candidate,
    ) -> Option<T> {
        if !self.is_open(role) {
            return None;
        }
        ranked.into_iter().find(|it| {
            let verdict = self.bench.offer(role, vec![model(it).entry()]);
            verdict.map_err(|why| self.reasons.note(role, model(it), why)).is_ok()
        })
    }

    /// Offers all at once and, failing that, one by one. The first is the one already accepted.
    fn add_variants(&mut self, role: Role, mut all: Vec<Variant>) {
        if all.len() < 2 || self.bench.offer(role, variants::entries(&all)).is_ok() {
            return;
        }
        for variant in all.split_off(1) {
            let model = variant.model;
            all.push(variant);
            if let Err(why) = self.bench.offer(role, variants::entries(&all)) {
                self.reasons.note(role, model, why);
                all.pop();
            }
        }
    }

    fn is_open(&self, role: Role) -> bool {
        self.stated.entries(role).is_none()
    }

    fn entries(&self, role: Role) -> &[Entry] {
        self.bench.shell.entries(role).unwrap_or_default()
    }
}

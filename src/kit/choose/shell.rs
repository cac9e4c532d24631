//! Chooses the structural pieces in order: wall, floor, gates, post, ceiling, variants, windows and
//! corners. Each role gets the first of its shortlist that passes a trial, or else its fallback.

use super::floors::{self, Tile};
use super::gates::{self, GatePlan};
use super::mend::{self, Failed};
use super::module::Module;
use super::reasons::Reasons;
use super::trial::{FaultKey, SHELL, Trial};
use super::variants;
use super::walls::{self, Wall};
use super::{
    Candidate, Dimensions, Ranking, gate_models, on_request, posts, wall_pieces, wide_gates,
};
use crate::kit::fit::first_max;
use crate::kit::library::Library;
use crate::kit::manifest::Entry;
use crate::kit::{KitError, Manifest, Role, Validator, fit};
use crate::layout::GateKind;

/// The result of choosing the shell, which is all the structural pieces.
pub(super) struct Choice {
    /// The stated manifest, with the roles of the shell filled in.
    pub manifest: Manifest,
    pub dims: Dimensions,
    pub reasons: Reasons,
    /// A warning, if the kit was scaled so that a person fits it.
    pub rescaled: Option<String>,
}

pub(super) fn choose(
    stated: &Manifest,
    all: &[Candidate],
    library: &Library,
    validator: Validator,
) -> Result<Choice, KitError> {
    let mut reasons = Reasons::default();
    let tiles = floors::tiles(all, &mut reasons);
    let module = Module::of(all, &tiles);
    let walls = match stated.entries(Role::Wall) {
        None => walls::measure(&module, &mut reasons),
        Some(_) => Vec::new(),
    };
    let ranked = walls::ranked(&walls, &module, stated.walls);
    let size = ranked.first().map(|wall| (wall.length, wall.height));
    let size = size.or_else(|| floors::ranked(&tiles, None).first().map(|it| (it.side, it.side)));
    let is_scale_open = stated.cell_size.or(stated.wall_height).is_none()
        && stated.entries(Role::Wall).is_none()
        && !stated.states_a_fit();
    let rescaled = size.filter(|_| is_scale_open).and_then(|(x, y)| module.rescaled(x, y));
    let (cell_size, rescaled) = rescaled.unzip();
    let mut stated = stated.clone();
    stated.cell_size = stated.cell_size.or(cell_size);
    let stated = &stated;
    let round = |validator| {
        let trial = Trial::new(stated, library, validator);
        let mut round = Chooser {
            stated,
            all,
            library,
            tiles: &tiles,
            walls: &walls,
            ranked: &ranked,
            trial,
            reasons: reasons.clone(),
        };
        round.run().map(|dims| (round, dims))
    };
    // In a well-made kit the top candidates pass together, so one trial is enough.
    let (mut chosen, mut dims) = round(None)?;
    let is_chosen = |&role: &Role| chosen.is_open(role) && !chosen.entries(role).is_empty();
    if !all.is_empty() && SHELL.iter().any(is_chosen) && !chosen.trial.passes(validator) {
        (chosen, dims) = round(Some(validator))?;
    }
    let roles = Vec::from_iter(on_request::ROLES.into_iter().filter(|&role| chosen.is_open(role)));
    chosen.trial.validate_with(validator);
    on_request::offer(&mut chosen.trial, &roles, all, dims, library, &mut chosen.reasons);
    let mut manifest = stated.clone();
    for role in SHELL {
        manifest.fill(role, || chosen.entries(role).to_vec());
    }
    Ok(Choice { manifest, dims, reasons: chosen.reasons, rescaled })
}

/// Makes one pass through the roles, with or without validation.
struct Chooser<'a> {
    stated: &'a Manifest,
    all: &'a [Candidate],
    library: &'a Library<'a>,
    tiles: &'a [Tile<'a>],
    walls: &'a [Wall<'a>],
    /// The walls that are worth a trial as the main one, best first.
    ranked: &'a [&'a Wall<'a>],
    trial: Trial<'a>,
    reasons: Reasons,
}

impl<'a> Chooser<'a> {
    fn run(&mut self) -> Result<Dimensions, KitError> {
        let wall = self.wall();
        self.trial.stop_if_off_grid();
        let grid = fit::grid(&self.trial.shell, self.library)?;
        let dims = grid.dimensions();
        let main = first_max(self.entries(Role::Wall), |entry| entry.precedence());
        let main = main.and_then(|entry| self.all.iter().find(|model| model.is(entry)));

        let floor =
            self.first_to_pass(Role::Floor, floors::ranked(self.tiles, Some(dims.cell)), |tile| {
                (tile.model, tile.entry())
            });
        let whole = |model: &&'a Candidate| (*model, model.entry());
        let mut plans = Vec::new();
        if self.is_open(Role::Gate) {
            plans = gate_models::plans(self.all, dims, main, &mut self.reasons);
            self.gates(&plans);
        }
        let posts = posts::ranked(self.all, dims, main, &mut self.reasons);
        if self.is_open(Role::Post) {
            self.trial.drop_post_if_it_hides_a_gate();
        }
        self.first_to_pass(Role::Post, posts, whole);
        let ceilings = floors::ceilings(self.all, dims, &mut self.reasons);
        self.first_to_pass(Role::Ceiling, ceilings, whole);

        if let Some(wall) = wall {
            let others = variants::of_wall(wall, self.walls, self.library, &mut self.reasons);
            variants::offer(&mut self.trial, Role::Wall, others, &mut self.reasons);
        }
        if let Some(floor) = floor {
            let others =
                variants::of_floor(floor, self.tiles, dims.cell, self.library, &mut self.reasons);
            variants::offer(&mut self.trial, Role::Floor, others, &mut self.reasons);
        }
        let windows = wall_pieces::windows(self.all, dims, main, &mut self.reasons);
        self.first_to_pass(Role::Window, windows, whole);
        for ranked in wall_pieces::corners(self.all, grid, dims, main, &mut self.reasons) {
            self.add_first_to_pass(Role::Corner, ranked.iter().map(|model| model.entry()));
        }
        for ranked in wide_gates::ranked(self.all, dims) {
            let with_leaves = ranked.into_iter().map(|frame| gates::with_own_leaves(frame, &plans));
            self.add_first_to_pass(Role::Gate, with_leaves);
        }
        Ok(dims)
    }

    /// Adds the first of `ranked` that passes to a role's entries, unless the role is stated.
    fn add_first_to_pass(&mut self, role: Role, ranked: impl IntoIterator<Item = Entry>) {
        for entry in ranked.into_iter().filter(|_| self.stated.entries(role).is_none()) {
            let model = self.all.iter().find(|model| model.is(&entry));
            let offered = self.trial.offer_or_mend(role, [self.entries(role), &[entry]].concat());
            let Err(why) = offered else { return };
            if let Some(model) = model {
                self.reasons.note(role, model, why);
            }
        }
    }

    /// Chooses the wall, which everything else is fitted to. Returns it if it may have variants.
    fn wall(&mut self) -> Option<&'a Wall<'a>> {
        let ranked = self.ranked;
        // Prefer a wall that also works with the fallbacks. But a fault in a fallback does not
        // justify a wall of another size, since the kit's own pieces may still replace it.
        let is_own = |key: &FaultKey| key.role == Role::Wall;
        let or_fallback =
            |key: &FaultKey| is_own(key) || (key.is_fallback && key.role != Role::Gate);
        for &wall in ranked.iter().filter(|wall| wall.same_size(ranked[0])) {
            if self.offer_wall(wall, &or_fallback) {
                return Some(wall);
            }
        }
        for &wall in ranked {
            if self.offer_wall(wall, &is_own) {
                return Some(wall);
            }
            let floor = floors::ranked(self.tiles, Some(wall.length)).first().copied();
            let mends = |failed: &Failed| mend::of_wall(failed, wall, floor);
            if let Some(mended) = self.trial.mend(Role::Wall, vec![wall.entry()], mends, is_own) {
                // Its variants would not match a wall that has been scaled.
                return mended[0].scale.is_none().then_some(wall);
            }
        }
        if self.entries(Role::Wall).is_empty() {
            // The fallback wall is made to the floor's size. With no floor, any wall must do.
            let floor = floors::ranked(self.tiles, None)
                .first()
                .filter(|_| self.is_open(Role::Floor))
                .map(|tile| tile.entry());
            match (floor, ranked.first()) {
                (Some(floor), _) => self.trial.shell.set(Role::Floor, vec![floor]),
                (None, Some(wall)) if self.entries(Role::Floor).is_empty() => {
                    let entry = Entry { backed: (!wall.solid).then_some(true), ..wall.entry() };
                    self.trial.shell.set(Role::Wall, vec![entry])
                }
                (None, _) => {}
            }
        }
        self.trial.accept_faults();
        None
    }

    /// Tries a wall with the fallback post, then the kit's own, which may cover its ends better.
    fn offer_wall(&mut self, wall: &Wall, counts: &dyn Fn(&FaultKey) -> bool) -> bool {
        let entries = vec![wall.entry()];
        let Err(why) = self.trial.offer_unless(Role::Wall, entries.clone(), counts) else {
            return true;
        };
        self.reasons.note(Role::Wall, wall.model, why);
        let dims = Dimensions { cell: wall.length, height: wall.height, blocks: wall.block };
        let posts = posts::ranked(self.all, dims, Some(wall.model), &mut Reasons::default());
        let Some(post) = posts.first().filter(|_| self.is_open(Role::Post)) else { return false };
        self.trial.shell.set(Role::Post, vec![post.entry()]);
        let either = |key: &FaultKey| counts(key) || key.role == Role::Post;
        let passes = self.trial.offer_unless(Role::Wall, entries, either).is_ok();
        if !passes {
            self.trial.shell.set(Role::Post, Vec::new());
        }
        passes
    }

    fn gates(&mut self, plans: &[GatePlan]) {
        let mut entries = Vec::new();
        let mut add = |ranked: Ranking<&GatePlan>, kind: Option<GateKind>| {
            ranked.into_iter().find_map(|plan| {
                let entry = Entry { kinds: Vec::from_iter(kind), ..plan.entry() };
                let offered = [&entries[..], &[entry]].concat();
                match self.trial.offer_or_mend(Role::Gate, offered) {
                    Ok(accepted) => {
                        entries = accepted;
                        plans.iter().find(|other| std::ptr::eq(*other, plan))
                    }
                    Err(why) => {
                        for model in plan.models() {
                            self.reasons.note(Role::Gate, model, why.clone());
                        }
                        None
                    }
                }
            })
        };
        let door = add(gates::doors(plans), None);
        let boss = add(gates::for_boss(plans, door), Some(GateKind::Boss));
        add(gates::for_locks(plans, door, boss), Some(GateKind::Locked));
    }

    /// Gives a role the first of `ranked` that passes, unless the role is stated.
    fn first_to_pass<T>(
        &mut self,
        role: Role,
        ranked: impl IntoIterator<Item = T>,
        offer: impl Fn(&T) -> (&'a Candidate, Entry),
    ) -> Option<T> {
        if !self.is_open(role) {
            return None;
        }
        ranked.into_iter().find(|item| {
            let (model, entry) = offer(item);
            let result = self.trial.offer_or_mend(role, vec![entry]);
            result.map_err(|why| self.reasons.note(role, model, why)).is_ok()
        })
    }

    /// Whether the manifest leaves the role to be chosen.
    fn is_open(&self, role: Role) -> bool {
        self.stated.entries(role).is_none()
    }

    fn entries(&self, role: Role) -> &[Entry] {
        self.trial.shell.entries(role).unwrap_or_default()
    }
}

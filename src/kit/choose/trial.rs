//! Tries candidate pieces in a test dungeon. It keeps a working shell (the floors, walls, gates and
//! other structure) and changes one role at a time, so that a new fault has one cause.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::mend::{self, Failed};
use super::reasons::Reason;
use crate::kit::library::Library;
use crate::kit::manifest::Entry;
use crate::kit::{Cause, Manifest, ModelId, Role, Validator, fit};

/// The roles whose candidates go through a trial.
pub(super) const SHELL: [Role; 8] = [
    Role::Wall,
    Role::Floor,
    Role::Gate,
    Role::Post,
    Role::Ceiling,
    Role::Partition,
    Role::Window,
    Role::Corner,
];
/// How many pieces of one role are mended. Each try builds the whole shell again.
const MAX_MENDED: usize = 4;

/// Identifies a fault, so that it can be recognised in a later trial.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FaultKey {
    pub role: Role,
    pub is_fallback: bool,
    kind: String,
    cause: Cause,
    /// The name of the gate, if the piece is one: a known fault in one gate excuses no other gate.
    gate: String,
}

/// A fault of a shell.
struct Found {
    key: FaultKey,
    /// The model of the piece that is blamed, unless that is a fallback.
    model: Option<ModelId>,
    sentence: String,
}

/// Why a change was refused, and the role and the model of the piece that is blamed, if it has one.
pub(super) type Refusal = (Reason, Option<(Role, ModelId)>);

pub(super) struct Trial<'a> {
    library: &'a Library<'a>,
    /// If `None`, every offer is accepted.
    validator: Option<Validator>,
    /// The pieces that are stated or accepted so far. The other roles use fallbacks.
    pub shell: Manifest,
    /// The faults that `shell` has already. No candidate is blamed for them.
    known_faults: BTreeSet<FaultKey>,
    /// The role of each piece that mends have been tried on.
    mended: Vec<Role>,
}

impl<'a> Trial<'a> {
    pub fn new(stated: &Manifest, library: &'a Library<'a>, validator: Option<Validator>) -> Self {
        let mut shell = stated.clone();
        for role in SHELL {
            shell.fill(role, Vec::new);
        }
        for role in [Role::Torch, Role::Key, Role::Prop] {
            shell.set(role, Vec::new());
        }
        Self { library, validator, shell, known_faults: BTreeSet::new(), mended: Vec::new() }
    }

    /// Whether `validator` finds no fault in the current shell.
    pub fn passes(&self, validator: Validator) -> bool {
        self.faults(&self.shell, Some(validator)).is_ok_and(|faults| faults.is_empty())
    }

    /// Tests every offer from now on.
    pub fn validate_with(&mut self, validator: Validator) {
        self.validator = Some(validator);
    }

    /// Accepts `pieces` after those that their roles have, if together they add no fault.
    pub fn add(&mut self, pieces: &[(Role, Entry)]) -> Result<(), Refusal> {
        let Some(&(first, _)) = pieces.first() else { return Ok(()) };
        let mut shell = self.shell.clone();
        for (role, entry) in pieces {
            let others = shell.entries(*role).unwrap_or_default();
            shell.set(*role, [others, std::slice::from_ref(entry)].concat());
        }
        self.change_unless(shell, first, self.is_new_fault(first))
    }

    /// Accepts `entries` for `role` if they add no fault. Otherwise describes a new fault.
    pub fn offer(&mut self, role: Role, entries: Vec<Entry>) -> Result<(), Reason> {
        self.offer_unless(role, entries, self.is_new_fault(role))
    }

    /// Like [`offer`](Self::offer), but if the last entry fails it is tried again, mended.
    /// Returns the entries that were accepted.
    pub fn offer_or_mend(&mut self, role: Role, entries: Vec<Entry>) -> Result<Vec<Entry>, Reason> {
        let Err(why) = self.offer(role, entries.clone()) else { return Ok(entries) };
        let is_new = self.is_new_fault(role);
        mend::of_role(role).and_then(|mends| self.mend(role, entries, mends, is_new)).ok_or(why)
    }

    /// Offers `entries` with the last one replaced by each of its `mends` in turn, until the shell
    /// has no fault that `counts`. Returns the entries that were accepted.
    pub fn mend(
        &mut self,
        role: Role,
        mut entries: Vec<Entry>,
        mends: impl Fn(&Failed) -> Vec<Entry>,
        counts: impl Fn(&FaultKey) -> bool,
    ) -> Option<Vec<Entry>> {
        if self.mended.iter().filter(|&&other| other == role).count() == MAX_MENDED {
            return None;
        }
        self.mended.push(role);
        let mut shell = self.shell.clone();
        shell.set(role, entries.clone());
        let kit = fit::kit(&shell, self.library, "", Vec::new()).ok()?;
        let entry = entries.pop()?;
        let piece = kit.in_role(role).nth(entries.len())?;
        let model = self.library.model(piece.file.as_ref()?, piece.node.as_deref()).ok()?.shape();
        let mended = mends(&Failed { entry: &entry, piece, model }).into_iter();
        let mut offers = mended.map(|entry| [&entries[..], &[entry]].concat());
        offers.find(|offer| self.offer_unless(role, offer.clone(), &counts).is_ok())
    }

    /// Tests whether a fault counts against a piece that is offered for `role`.
    fn is_new_fault(&self, role: Role) -> impl Fn(&FaultKey) -> bool + use<> {
        let known_faults = self.known_faults.clone();
        move |key| match key.cause {
            // It is the post that must give way, and never the gate.
            Cause::HidesGate => role == Role::Post,
            _ => !known_faults.contains(key),
        }
    }

    /// Gives up the post if it hides a gate.
    pub fn drop_post_if_it_hides_a_gate(&mut self) {
        if self.known_faults.iter().any(|key| key.cause == Cause::HidesGate) {
            self.shell.set(Role::Post, Vec::new());
            self.accept_faults();
        }
    }

    /// Accepts `entries` for `role`, unless the shell then has a fault for which `counts` is true.
    pub fn offer_unless(
        &mut self,
        role: Role,
        entries: Vec<Entry>,
        counts: impl Fn(&FaultKey) -> bool,
    ) -> Result<(), Reason> {
        let mut shell = self.shell.clone();
        shell.set(role, entries);
        self.change_unless(shell, role, counts).map_err(|(why, _)| why)
    }

    /// Accepts `shell`, which differs in `role`, unless it has a fault for which `counts` is true.
    fn change_unless(
        &mut self,
        shell: Manifest,
        role: Role,
        counts: impl Fn(&FaultKey) -> bool,
    ) -> Result<(), Refusal> {
        let faults =
            self.faults(&shell, self.validator).map_err(|why| (Reason::from(why), None))?;
        // Prefer a fault in the candidate's own role, since that explains the most.
        let worst = faults.iter().filter(|it| counts(&it.key)).min_by_key(|it| it.key.role != role);
        if let Some(Found { key, model, sentence }) = worst {
            let blamed = model.clone().map(|model| (key.role, model));
            return Err((Reason::FailedTrial(sentence.clone()), blamed));
        }
        self.shell = shell;
        self.known_faults = faults.into_iter().map(|found| found.key).collect();
        Ok(())
    }

    /// Records the shell's current faults as known, so that no candidate is blamed for them.
    pub fn accept_faults(&mut self) {
        let faults = self.faults(&self.shell, self.validator).unwrap_or_default();
        self.known_faults = faults.into_iter().map(|found| found.key).collect();
    }

    /// Stops validating if a stated wall or floor is off the grid. Good pieces would be rejected
    /// beside it, and then be chosen again once it is fixed.
    pub fn stop_if_off_grid(&mut self) {
        if self.known_faults.iter().any(|key| key.cause == Cause::OffGrid && !key.is_fallback) {
            self.validator = None;
        }
    }

    fn faults(&self, shell: &Manifest, validator: Option<Validator>) -> Result<Vec<Found>, String> {
        let Some(validator) = validator else { return Ok(Vec::new()) };
        let mut kit =
            fit::kit(shell, self.library, "", Vec::new()).map_err(|error| error.problem())?;
        // Make the weights equal, or a rare variant would not appear on the small map.
        for piece in Arc::make_mut(&mut kit.pieces) {
            (piece.weight, piece.family) = (1.0, String::new());
        }
        let faults = fit::false_leaves(&kit).into_iter().chain(validator(&kit)).map(|fault| {
            let piece = kit.piece(fault.piece);
            let gate = if piece.role == Role::Gate { piece.name.clone() } else { String::new() };
            let key = FaultKey {
                role: piece.role,
                is_fallback: piece.file.is_none(),
                kind: fault.kind,
                cause: fault.cause,
                gate,
            };
            Found {
                key,
                model: piece.file.as_ref().map(|file| ModelId::new(file, piece.node.as_deref())),
                sentence: format!("the {} \"{}\" {}", piece.role, piece.name, fault.what),
            }
        });
        Ok(faults.collect())
    }
}

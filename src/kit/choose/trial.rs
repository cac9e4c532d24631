//! Tries candidate pieces in a test dungeon. It keeps a working shell (the floors, walls, gates and
//! other structure) and changes one role at a time, so that a new fault has one cause.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::mend;
use crate::kit::library::Library;
use crate::kit::manifest::Entry;
use crate::kit::{Cause, Manifest, Role, Validator, fit};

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

/// How the reason for a failed trial begins.
pub(super) const TRIED: &str = "when it was tried";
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

/// Each fault of a shell, with a sentence that describes it.
type Faults = Vec<(FaultKey, String)>;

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

    /// Accepts `entries` for `role` if they add no fault. Otherwise describes a new fault.
    pub fn offer(&mut self, role: Role, entries: Vec<Entry>) -> Result<(), String> {
        let known_faults = self.known_faults.clone();
        self.offer_unless(role, entries, |key| match key.cause {
            // It is the post that must give way, and never the gate.
            Cause::HidesGate => role == Role::Post,
            _ => !known_faults.contains(key),
        })
    }

    /// Like [`offer`](Self::offer), but if the last entry fails it is tried again, mended.
    /// Returns the entries that were accepted.
    pub fn offer_or_mend(
        &mut self,
        role: Role,
        mut entries: Vec<Entry>,
    ) -> Result<Vec<Entry>, String> {
        let Err(why) = self.offer(role, entries.clone()) else { return Ok(entries) };
        self.mended.push(role);
        let may_mend = self.mended.iter().filter(|&&other| other == role).count() <= MAX_MENDED;
        let last = entries.len() - 1;
        let mut shell = self.shell.clone();
        shell.set(role, entries.clone());
        let kit = may_mend.then(|| fit::kit(&shell, self.library, "", Vec::new()).ok()).flatten();
        let piece = kit.as_ref().and_then(|kit| kit.in_role(role).nth(last));
        for mended in piece.map_or(Vec::new(), |piece| mend::alternatives(&entries[last], piece)) {
            entries[last] = mended;
            if self.offer(role, entries.clone()).is_ok() {
                return Ok(entries);
            }
        }
        Err(why)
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
    ) -> Result<(), String> {
        let mut shell = self.shell.clone();
        shell.set(role, entries);
        let faults = self.faults(&shell, self.validator)?;
        // Prefer a fault in the candidate's own role, since that explains the most.
        let worst =
            faults.iter().filter(|(key, _)| counts(key)).min_by_key(|(key, _)| key.role != role);
        if let Some((_, sentence)) = worst {
            return Err(format!("{TRIED}, {sentence}"));
        }
        self.shell = shell;
        self.known_faults = faults.into_iter().map(|(key, _)| key).collect();
        Ok(())
    }

    /// Records the shell's current faults as known, so that no candidate is blamed for them.
    pub fn accept_faults(&mut self) {
        let faults = self.faults(&self.shell, self.validator).unwrap_or_default();
        self.known_faults = faults.into_iter().map(|(key, _)| key).collect();
    }

    /// Stops validating if a stated wall or floor is off the grid. Good pieces would be rejected
    /// beside it, and then be chosen again once it is fixed.
    pub fn stop_if_off_grid(&mut self) {
        if self.known_faults.iter().any(|key| key.cause == Cause::OffGrid && !key.is_fallback) {
            self.validator = None;
        }
    }

    fn faults(&self, shell: &Manifest, validator: Option<Validator>) -> Result<Faults, String> {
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
            (key, format!("the {} \"{}\" {}", piece.role, piece.name, fault.what))
        });
        Ok(faults.collect())
    }
}

//! Tries candidate pieces in a test dungeon. It keeps a working shell (the floors, walls, gates and
//! other structure) and changes one role at a time, so that a new fault has one cause.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::kit::library::Library;
use crate::kit::manifest::Entry;
use crate::kit::{Manifest, Role, Validator, fit};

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

/// Identifies a fault, so that it can be recognised in a later trial.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FaultKey {
    pub role: Role,
    pub is_fallback: bool,
    kind: String,
    is_off_grid: bool,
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
        Self { library, validator, shell, known_faults: BTreeSet::new() }
    }

    /// Whether `validator` finds no fault in the current shell.
    pub fn passes(&self, validator: Validator) -> bool {
        self.faults(&self.shell, Some(validator)).is_ok_and(|faults| faults.is_empty())
    }

    /// Accepts `entries` for `role` if they add no fault. Otherwise describes a new fault.
    pub fn offer(&mut self, role: Role, entries: Vec<Entry>) -> Result<(), String> {
        let known_faults = self.known_faults.clone();
        self.offer_unless(role, entries, |key| !known_faults.contains(key))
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
            return Err(format!("when it was tried, {sentence}"));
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
        if self.known_faults.iter().any(|key| key.is_off_grid && !key.is_fallback) {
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
                is_off_grid: fault.is_off_grid,
                gate,
            };
            (key, format!("the {} \"{}\" {}", piece.role, piece.name, fault.what))
        });
        Ok(faults.collect())
    }
}

//! The bench on which pieces are tried: a shell that is known to be sound, and changes one role at
//! a time, so that a new fault has one cause.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::kit::library::Library;
use crate::kit::manifest::Entry;
use crate::kit::{Judge, KitError, Manifest, Role, fit};

/// The roles that are tried.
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

/// A fault, as it is known again in the next trial.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Charge {
    pub role: Role,
    /// Whether the piece is a fallback.
    pub is_made: bool,
    kind: String,
    is_gaping: bool,
    /// A gate's name, since the faults of one gate excuse no other.
    gate: String,
}

/// Each fault of a shell, with a sentence on it.
type Verdict = Vec<(Charge, String)>;

pub(super) struct Bench<'a> {
    library: &'a Library<'a>,
    /// Without one, all that is offered is accepted.
    judge: Option<Judge>,
    /// What the manifest states and what has been accepted, with fallbacks for the rest.
    pub shell: Manifest,
    /// The faults that `shell` has already. No candidate is blamed for them.
    excused: BTreeSet<Charge>,
}

impl<'a> Bench<'a> {
    pub fn new(stated: &Manifest, library: &'a Library<'a>, judge: Option<Judge>) -> Self {
        let mut shell = stated.clone();
        SHELL.into_iter().for_each(|role| shell.fill(role, Vec::new));
        for role in [Role::Torch, Role::Key, Role::Prop] {
            shell.set(role, Vec::new());
        }
        Self { library, judge, shell, excused: BTreeSet::new() }
    }

    /// Whether the judge finds nothing wrong with the shell.
    pub fn passes(&self, judge: Judge) -> bool {
        self.verdict(&self.shell, Some(judge)).is_ok_and(|faults| faults.is_empty())
    }

    /// Accepts these pieces if they bring no new fault. Otherwise says what they bring.
    pub fn offer(&mut self, role: Role, entries: Vec<Entry>) -> Result<(), String> {
        let excused = self.excused.clone();
        self.offer_unless(role, entries, |charge| !excused.contains(charge))
    }

    /// Accepts these pieces unless there is then a fault that `counts`.
    pub fn offer_unless(
        &mut self,
        role: Role,
        entries: Vec<Entry>,
        counts: impl Fn(&Charge) -> bool,
    ) -> Result<(), String> {
        let mut shell = self.shell.clone();
        shell.set(role, entries);
        let faults = self.verdict(&shell, self.judge)?;
        // What is said of the candidate itself explains most.
        let worst = faults
            .iter()
            .filter(|(charge, _)| counts(charge))
            .min_by_key(|(charge, _)| charge.role != role);
        if let Some((_, sentence)) = worst {
            return Err(format!("when it was tried, {sentence}"));
        }
        (self.shell, self.excused) =
            (shell, faults.into_iter().map(|(charge, _)| charge).collect());
        Ok(())
    }

    /// Takes the faults of the shell as given.
    pub fn excuse(&mut self) {
        let faults = self.verdict(&self.shell, self.judge).unwrap_or_default();
        self.excused = faults.into_iter().map(|(charge, _)| charge).collect();
    }

    /// Stops judging if a stated wall or floor is out of place. Sound pieces would fail beside it,
    /// and come back when it is mended.
    pub fn give_up_if_gaping(&mut self) {
        if self.excused.iter().any(|charge| charge.is_gaping && !charge.is_made) {
            self.judge = None;
        }
    }

    fn verdict(&self, shell: &Manifest, judge: Option<Judge>) -> Result<Verdict, String> {
        let Some(judge) = judge else { return Ok(Vec::new()) };
        let mut kit =
            fit::kit(shell, self.library, "", Vec::new()).map_err(|error| match error {
                KitError::File { problem, .. } => problem,
                other => other.to_string(),
            })?;
        // On a small map, a rare variant would not be seen.
        for piece in Arc::make_mut(&mut kit.pieces) {
            (piece.weight, piece.family) = (1.0, String::new());
        }
        let faults = fit::false_leaves(&kit).into_iter().chain(judge(&kit)).map(|fault| {
            let piece = kit.piece(fault.piece);
            let gate = if piece.role == Role::Gate { piece.name.clone() } else { String::new() };
            let charge = Charge {
                role: piece.role,
                is_made: piece.file.is_none(),
                kind: fault.kind,
                is_gaping: fault.is_gaping,
                gate,
            };
            (charge, format!("the {} \"{}\" {}", piece.role, piece.name, fault.what))
        });
        Ok(faults.collect())
    }
}

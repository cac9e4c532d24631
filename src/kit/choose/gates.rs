//! Ranks the gates that a kit can make: the plainest for doors, and the grandest for the boss.

use super::{Candidate, Ranking, best, penalty};
use crate::kit::manifest::{Entries, Entry, LeafEntry};

const LOCKED: &str = "lock locked";
const BOSS: &str = "boss";
/// How much a name such as "boss" or "locked" counts toward that use.
const NAME_BONUS: f32 = 10.0;
/// A plan that costs this much is no better than a doorway cut from the wall.
const MAX_COST: f32 = 15.0;

/// One way to make a gate from a frame and a leaf (the part that moves), with its ranking cost.
pub(super) struct GatePlan<'a> {
    /// If `None`, a doorway is cut from the wall.
    pub frame: Option<&'a Candidate>,
    /// The leaf, if it is a separate model.
    pub leaf: Option<&'a Candidate>,
    pub leaves: usize,
    /// If false, the gate gets a fallback leaf.
    pub has_own_leaf: bool,
    pub barred: bool,
    /// The area of the opening, as a fraction of a wall's.
    pub area: f32,
    pub cost: f32,
}

impl<'a> GatePlan<'a> {
    /// A gate of one model, with one solid leaf in it.
    pub fn of(model: &'a Candidate, area: f32, cost: f32) -> Self {
        Self {
            frame: Some(model),
            leaf: None,
            leaves: 1,
            has_own_leaf: true,
            barred: false,
            area,
            cost,
        }
    }

    pub fn entry(&self) -> Entry {
        let leaves = self.leaf.map(|leaf| {
            let Entry { file, node, .. } = leaf.entry();
            vec![LeafEntry { file, node, ..LeafEntry::default() }; self.leaves]
        });
        Entry { leaf: Entries(leaves), ..self.frame.map(Candidate::entry).unwrap_or_default() }
    }

    pub fn models(&self) -> impl Iterator<Item = &'a Candidate> {
        self.frame.into_iter().chain(self.leaf)
    }

    fn has_word(&self, words: &str) -> bool {
        self.models().any(|model| model.words.any(words))
    }

    fn is(&self, other: Option<&Self>) -> bool {
        other.is_some_and(|other| std::ptr::eq(self, other))
    }

    /// Whether both plans take their leaf from the same model.
    fn has_leaf_of(&self, other: Option<&Self>) -> bool {
        let leaf = |plan: &Self| plan.models().last().map(std::ptr::from_ref);
        other.is_some_and(|other| leaf(self) == leaf(other))
    }
}

/// The entry of a wide frame, with the kit's leaves that suit it best, if it has none of its own.
pub(super) fn with_own_leaves(frame: Entry, plans: &[GatePlan]) -> Entry {
    let suited = plans.iter().filter(|plan| plan.frame.is_some_and(|model| model.is(&frame)));
    match best(suited, |plan| plan.cost) {
        Some(plan) => Entry { leaf: plan.entry().leaf, ..frame },
        None => frame,
    }
}

/// The plans that are worth a trial as the ordinary door, best first.
pub(super) fn doors<'p, 'a>(plans: &'p [GatePlan<'a>]) -> Ranking<&'p GatePlan<'a>> {
    /// Bars are saved for the boss gate, unless the door would then need a fallback leaf.
    const BARRED: f32 = 4.0;
    /// Of two equally plain gates, the wider is saved for the boss.
    const PER_AREA: f32 = 1.0;
    Ranking::of(plans.iter().filter(|plan| plan.cost < MAX_COST), |plan| {
        plan.cost
            + plan.area * PER_AREA
            + penalty(plan.barred || !plan.has_own_leaf, BARRED)
            + penalty(plan.has_word(BOSS) || plan.has_word(LOCKED), NAME_BONUS / 2.0)
    })
}

/// The plans to try as the boss gate, grandest first. If there are none, the door is used.
pub(super) fn for_boss<'p, 'a>(
    plans: &'p [GatePlan<'a>],
    door: Option<&GatePlan<'a>>,
) -> Ranking<&'p GatePlan<'a>> {
    const PER_AREA: f32 = 6.0;
    const BARRED: f32 = 2.0;
    const DOUBLE: f32 = 1.0;
    const PER_COST: f32 = 0.7;
    /// How much higher than the door's its cost may be.
    const MAX_EXTRA_COST: f32 = 6.0;
    /// How many times larger than the door an opening must be to justify fallback bars.
    const LARGER: f32 = 1.4;
    const SMALLER: f32 = 0.9;
    let max_cost = door.map_or(MAX_COST, |door| (door.cost + MAX_EXTRA_COST).min(MAX_COST));
    let own_door = door.filter(|door| door.has_own_leaf);
    let is_another = |plan: &GatePlan| {
        let has_its_frame = |other: &GatePlan| {
            other.frame.map(std::ptr::from_ref) == plan.frame.map(std::ptr::from_ref)
        };
        let could_have_leaf = plans
            .iter()
            .any(|other| other.has_own_leaf && other.cost < plan.cost && has_its_frame(other));
        match own_door {
            _ if plan.has_own_leaf => !plan.is(door),
            Some(door) => plan.area > door.area * LARGER && !could_have_leaf,
            None => true,
        }
    };
    // The door's own leaf is no grander in a fallback frame, or in a smaller frame.
    let is_no_better = |plan: &GatePlan| {
        plan.has_own_leaf
            && plan.has_leaf_of(door)
            && door.is_some_and(|door| plan.frame.is_none() || plan.area < door.area * SMALLER)
    };
    let likely = plans.iter().filter(|plan| {
        is_another(plan) && !is_no_better(plan) && (plan.cost < max_cost || plan.has_word(BOSS))
    });
    Ranking::of(likely, |plan| {
        let grandeur = plan.area * PER_AREA
            + penalty(plan.barred || !plan.has_own_leaf, BARRED)
            + penalty(plan.leaves > 1 || plan.has_word("double"), DOUBLE)
            + penalty(plan.has_word(BOSS), NAME_BONUS)
            - penalty(plan.has_word(LOCKED), NAME_BONUS / 2.0);
        plan.cost * PER_COST - grandeur
    })
}

/// The plans to try as the locked gate: those named "locked", or a second door of similar cost.
pub(super) fn for_locks<'p, 'a>(
    plans: &'p [GatePlan<'a>],
    door: Option<&GatePlan<'a>>,
    boss: Option<&GatePlan<'a>>,
) -> Ranking<&'p GatePlan<'a>> {
    const MAX_EXTRA_COST: f32 = 1.5;
    let is_second = |plan: &GatePlan| {
        !plan.barred && door.is_some_and(|door| plan.cost < door.cost + MAX_EXTRA_COST)
    };
    let spare = plans
        .iter()
        .filter(|plan| plan.has_own_leaf && !plan.has_leaf_of(door) && !plan.has_leaf_of(boss));
    Ranking::of(spare.filter(|plan| plan.has_word(LOCKED) || is_second(plan)), |plan| {
        plan.cost - penalty(plan.has_word(LOCKED), NAME_BONUS)
    })
}

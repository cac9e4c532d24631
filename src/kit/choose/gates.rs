//! Ranks the gates that a kit can make: the plainest for doors, and the grandest for the boss.

use super::{Candidate, penalty, shortlist};
use crate::kit::manifest::{Entries, Entry, LeafEntry};

const LOCKED: &str = "lock locked";
const BOSS: &str = "boss";
/// What a name that says what a gate is for outweighs.
const NAMED_FOR_IT: f32 = 10.0;
/// A plan that costs this much has nothing to recommend it over a doorway cut from the wall.
const ABSURD: f32 = 15.0;

/// A gate that could be made, and how much it leaves to be desired.
pub(super) struct Plan<'a> {
    /// Without one, a doorway is cut from the wall.
    pub frame: Option<&'a Candidate>,
    /// Its leaf, if that is another model.
    pub leaf: Option<&'a Candidate>,
    pub leaves: usize,
    /// If not, it gets a fallback.
    pub has_own_leaf: bool,
    pub barred: bool,
    /// The share of a wall that its opening takes.
    pub area: f32,
    pub cost: f32,
}

impl<'a> Plan<'a> {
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

    fn is_called(&self, words: &str) -> bool {
        self.models().any(|model| model.words.any(words))
    }

    fn is(&self, other: Option<&Self>) -> bool {
        other.is_some_and(|other| std::ptr::eq(self, other))
    }

    /// Whether both have one model for their leaf.
    fn has_leaf_of(&self, other: Option<&Self>) -> bool {
        let leaf = |plan: &Self| plan.models().last().map(std::ptr::from_ref);
        other.is_some_and(|other| leaf(self) == leaf(other))
    }
}

/// The plans that are worth a trial as the ordinary door, best first.
pub(super) fn doors<'p, 'a>(plans: &'p [Plan<'a>]) -> Vec<&'p Plan<'a>> {
    /// Bars are kept for the boss, unless the door would then need a made-up leaf.
    const BARRED: f32 = 4.0;
    /// Of two that are as plain, the wider is kept for the boss.
    const PER_AREA: f32 = 1.0;
    shortlist(plans.iter().filter(|plan| plan.cost < ABSURD), |plan| {
        plan.cost
            + plan.area * PER_AREA
            + penalty(plan.barred || !plan.has_own_leaf, BARRED)
            + penalty(plan.is_called(BOSS) || plan.is_called(LOCKED), NAMED_FOR_IT / 2.0)
    })
}

/// Likewise for the boss room, grandest first. With none, the door serves.
pub(super) fn for_boss<'p, 'a>(
    plans: &'p [Plan<'a>],
    door: Option<&Plan<'a>>,
) -> Vec<&'p Plan<'a>> {
    const PER_AREA: f32 = 6.0;
    const BARRED: f32 = 2.0;
    const DOUBLE: f32 = 1.0;
    const PER_COST: f32 = 0.7;
    /// How much more than the door it may cost.
    const DEARER: f32 = 6.0;
    /// How much larger than the kit's own door an opening must be to be worth made-up bars.
    const LARGER: f32 = 1.4;
    const SMALLER: f32 = 0.9;
    let most = door.map_or(ABSURD, |door| (door.cost + DEARER).min(ABSURD));
    let own_door = door.filter(|door| door.has_own_leaf);
    let is_another = |plan: &Plan| {
        let has_its_frame = |other: &Plan| {
            other.frame.map(std::ptr::from_ref) == plan.frame.map(std::ptr::from_ref)
        };
        let could_have_leaf =
            plans.iter().any(|it| it.has_own_leaf && it.cost < plan.cost && has_its_frame(it));
        match own_door {
            _ if plan.has_own_leaf => !plan.is(door),
            Some(door) => plan.area > door.area * LARGER && !could_have_leaf,
            None => true,
        }
    };
    // The same leaf is no grander for being in a made frame, or in a smaller one.
    let is_no_better = |plan: &Plan| {
        plan.has_own_leaf
            && plan.has_leaf_of(door)
            && door.is_some_and(|door| plan.frame.is_none() || plan.area < door.area * SMALLER)
    };
    let likely = plans.iter().filter(|plan| {
        is_another(plan) && !is_no_better(plan) && (plan.cost < most || plan.is_called(BOSS))
    });
    shortlist(likely, |plan| {
        let grandeur = plan.area * PER_AREA
            + penalty(plan.barred || !plan.has_own_leaf, BARRED)
            + penalty(plan.leaves > 1 || plan.is_called("double"), DOUBLE)
            + penalty(plan.is_called(BOSS), NAMED_FOR_IT)
            - penalty(plan.is_called(LOCKED), NAMED_FOR_IT / 2.0);
        plan.cost * PER_COST - grandeur
    })
}

/// Likewise for locked gates: one that is named so, or a second door that is nearly as good.
pub(super) fn for_locks<'p, 'a>(
    plans: &'p [Plan<'a>],
    door: Option<&Plan<'a>>,
    boss: Option<&Plan<'a>>,
) -> Vec<&'p Plan<'a>> {
    const NEARLY: f32 = 1.5;
    let is_second =
        |plan: &Plan| !plan.barred && door.is_some_and(|door| plan.cost < door.cost + NEARLY);
    let spare = plans
        .iter()
        .filter(|plan| plan.has_own_leaf && !plan.has_leaf_of(door) && !plan.has_leaf_of(boss));
    shortlist(spare.filter(|plan| plan.is_called(LOCKED) || is_second(plan)), |plan| {
        plan.cost - penalty(plan.is_called(LOCKED), NAMED_FOR_IT)
    })
}

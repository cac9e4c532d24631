//! Gives each room one of a theme's rules, and so its purpose. The rooms that there must be come
//! first, each with those that it must lie beside or past. The others then take what is least used.

use std::borrow::Cow;
use std::cmp::Reverse;

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::amend;
use super::site::Site;
use crate::generate::water;
use crate::layout::{Layout, RoomRole};
use crate::recipe::theme::{RoomRule, Span, ThemeRules, Way};
use crate::terms::{Purpose, is_same_name};

/// How many rooms may be tried as neighbours and guards in placing one.
const MAX_STEPS: u32 = 48;
/// A room that is missing counts as so many rules that are bent.
const MISSING_ROOM: u32 = 16;
/// A rule's use is measured in so many parts of its most, and up to `JITTER` are added by chance.
const FULL: u64 = 1000;
const JITTER: u32 = 400;

/// How far a rule is bent. From `AnySize` on, that is a fault.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Leeway {
    /// Its shape and its water suit the rule too, no neighbour is like it, and what it must be
    /// beside is behind a door of its own.
    Ideal,
    None,
    /// It may be too large, or at any depth.
    AnySize,
    /// There may be too many as well.
    AnyNumber,
}

pub(super) struct Cast<'a> {
    pub sites: Vec<Site>,
    rules: Vec<Cow<'a, RoomRule>>,
    /// For each site, the index of its rule.
    parts: Vec<Option<usize>>,
    /// How many times a rule was broken.
    pub faults: u32,
}

impl<'a> Cast<'a> {
    /// A room that has a purpose keeps it. Where water `may_be_built`, a room that must be wet needs
    /// space for it.
    pub fn of(
        layout: &Layout,
        theme: &'a ThemeRules,
        may_be_built: bool,
        rng: &mut ChaCha8Rng,
    ) -> Self {
        let (sites, rules) = (Site::all(layout), rules_of(layout, theme));
        let with_purposes = |names: &[String]| {
            Vec::from_iter((0..rules.len()).filter(|&rule| names.contains(&rules[rule].purpose)))
        };
        let needs =
            rules.iter().map(|rule| [with_purposes(&rule.beside), with_purposes(&rule.past)]);
        let mut casting = Casting {
            layout,
            may_be_built,
            sites: &sites,
            rules: &rules,
            needs: &needs.collect::<Vec<_>>(),
            limits: rules.iter().map(|rule| theme.count(rule, sites.len())).collect(),
            counts: vec![0; rules.len()],
            parts: vec![None; sites.len()],
            is_open: vec![true; sites.len()],
            trail: Vec::new(),
            steps: 0,
            faults: 0,
        };
        let mut order = Vec::from_iter(0..sites.len());
        order.shuffle(rng);
        casting.take_stated();
        casting.place_required(&order);
        casting.place_others(&order, rng);
        let Casting { parts, faults, .. } = casting;
        Self { sites, rules, parts, faults }
    }

    /// Each room, with its rule if it has one.
    pub fn iter(&self) -> impl Iterator<Item = (&Site, Option<&RoomRule>)> + Clone {
        let rules = self.parts.iter().map(|part| part.map(|rule| &*self.rules[rule]));
        self.sites.iter().zip(rules)
    }

    pub fn name_purposes(&self, layout: &mut Layout) {
        for (site, rule) in self.iter() {
            let level = layout.level_mut(site.level);
            let usual = match site.role {
                RoomRole::Start => Purpose::Entrance,
                RoomRole::Boss => Purpose::BossHall,
                RoomRole::Treasure => Purpose::Treasury,
                RoomRole::Plain if level.is_cave(level[site.id].center) => Purpose::Cavern,
                RoomRole::Plain => Purpose::Hall,
            };
            let name = || rule.map_or_else(|| usual.to_string(), |rule| rule.purpose.clone());
            amend(level.room_mut(site.id), |details| _ = details.purpose.get_or_insert_with(name));
        }
    }
}

/// The theme's rules, and one for each purpose of the recipe's own that any room may get.
fn rules_of<'a>(layout: &Layout, theme: &'a ThemeRules) -> Vec<Cow<'a, RoomRule>> {
    let own = layout[0].design.decor.purposes.iter().filter(|own| {
        let is_the_themes = theme.decor.purpose(&own.name).is_some();
        !(own.random == Some(false) || own.is_built_in() || own.is_bare() || is_the_themes)
    });
    let own = own.map(|own| Cow::Owned(RoomRule::anywhere(own.name.clone())));
    theme.rooms.iter().map(Cow::Borrowed).chain(own).collect()
}

/// A cast that is being made. Rules and sites are named by their indices.
struct Casting<'a> {
    layout: &'a Layout,
    may_be_built: bool,
    sites: &'a [Site],
    rules: &'a [Cow<'a, RoomRule>],
    /// For each rule, those that it must be beside one of, and past one of.
    needs: &'a [[Vec<usize>; 2]],
    limits: Vec<Span>,
    counts: Vec<u32>,
    parts: Vec<Option<usize>>,
    is_open: Vec<bool>,
    /// The sites that the present placement has taken, to give back if it fails.
    trail: Vec<usize>,
    steps: u32,
    faults: u32,
}

impl Casting<'_> {
    /// The rooms that have a purpose already, and the start and the boss room.
    fn take_stated(&mut self) {
        for (index, site) in self.sites.iter().enumerate() {
            let rules = || (0..self.rules.len()).rev();
            let has_role = |&rule: &usize| self.rules[rule].role() == site.role;
            let rule = match &site.room(self.layout).details().purpose {
                Some(own) => rules()
                    .filter(|&rule| is_same_name(&self.rules[rule].purpose, own))
                    .max_by_key(has_role),
                None if matches!(site.role, RoomRole::Start | RoomRole::Boss) => {
                    rules().find(has_role)
                }
                None => continue,
            };
            self.is_open[index] = false;
            rule.into_iter().for_each(|rule| self.assign(index, rule));
        }
    }

    /// The rules take turns, so that on a large map the first does not take every room that suits.
    fn place_required(&mut self, order: &[usize]) {
        let mut waiting = Vec::from_iter((0..self.rules.len()).map(|rule| {
            let leeways = [Leeway::Ideal, Leeway::None, Leeway::AnySize].into_iter();
            (rule, leeways.flat_map(|leeway| order.iter().map(move |&site| (site, leeway))))
        }));
        waiting.sort_by_key(|&(index, _)| {
            let rule = &self.rules[index];
            (
                rule.past.is_empty(),
                rule.beside.is_empty(),
                Reverse(rule.cells.map(|cells| cells.min)),
            )
        });
        while !waiting.is_empty() {
            waiting.retain_mut(|(rule, options)| {
                let missing = self.limits[*rule].min.saturating_sub(self.counts[*rule]);
                let is_placed =
                    missing > 0 && options.any(|(site, leeway)| self.place(*rule, site, leeway));
                let dropped = if is_placed { 0 } else { missing.min(order.len() as u32) };
                self.faults = self.faults.saturating_add(dropped.saturating_mul(MISSING_ROOM));
                is_placed
            });
        }
    }

    fn place_others(&mut self, order: &[usize], rng: &mut ChaCha8Rng) {
        let mut rules = Vec::new();
        for &index in order {
            let site = &self.sites[index];
            if !self.is_open[index] {
                continue;
            }
            rules.clear();
            for rule in (0..self.rules.len()).filter(|&rule| self.rules[rule].role() == site.role) {
                let most = u64::from(self.limits[rule].max);
                let Some(used) = (u64::from(self.counts[rule]) * FULL).checked_div(most) else {
                    continue;
                };
                let has_shape =
                    site.shape.is_some_and(|shape| self.rules[rule].shapes.contains(&shape));
                rules.push((!has_shape, used + u64::from(rng.random_range(0..JITTER)), rule));
            }
            rules.sort_unstable();
            let leeways = [Leeway::Ideal, Leeway::None, Leeway::AnySize, Leeway::AnyNumber];
            let is_placed = leeways
                .into_iter()
                .any(|leeway| rules.iter().any(|&(.., rule)| self.place(rule, index, leeway)));
            self.faults = self.faults.saturating_add((!is_placed && !rules.is_empty()).into());
        }
    }

    /// Gives `site` this rule, and other rooms the rules that it needs; or changes nothing.
    fn place(&mut self, rule: usize, site: usize, leeway: Leeway) -> bool {
        self.trail.clear();
        self.steps = MAX_STEPS;
        let is_placed = self.place_with_needs(rule, site, leeway);
        self.faults = self.faults.saturating_add((is_placed && leeway > Leeway::None).into());
        is_placed
    }

    fn place_with_needs(&mut self, rule: usize, index: usize, leeway: Leeway) -> bool {
        if self.steps == 0 || !self.suits(rule, index, leeway) {
            return false;
        }
        self.steps -= 1;
        let (site, [beside, past], taken) =
            (&self.sites[index], &self.needs[rule], self.trail.len());
        self.assign(index, rule);
        let near = if leeway == Leeway::Ideal {
            &site.neighbours[..site.direct]
        } else {
            &site.neighbours
        };
        let leeway = leeway.clamp(Leeway::None, Leeway::AnySize);
        let is_met = self.meet(beside, near, leeway) && self.meet(past, &site.guards, leeway);
        for site in self.trail.split_off(if is_met { self.trail.len() } else { taken }) {
            self.parts[site].take().into_iter().for_each(|rule| self.counts[rule] -= 1);
            self.is_open[site] = true;
        }
        is_met
    }

    /// Whether one of `sites` has one of `rules`, or can be given it.
    fn meet(&mut self, rules: &[usize], sites: &[usize], leeway: Leeway) -> bool {
        rules.is_empty()
            || sites.iter().any(|&site| self.parts[site].is_some_and(|own| rules.contains(&own)))
            || sites
                .iter()
                .any(|&site| rules.iter().any(|&rule| self.place_with_needs(rule, site, leeway)))
    }

    fn assign(&mut self, site: usize, rule: usize) {
        (self.parts[site], self.is_open[site]) = (Some(rule), false);
        self.counts[rule] += 1;
        self.trail.push(site);
    }

    fn suits(&self, index: usize, at: usize, leeway: Leeway) -> bool {
        let (rule, site) = (&self.rules[index], &self.sites[at]);
        let is_loose = leeway >= Leeway::AnySize;
        let is_ideal = || {
            let is_twin = |&other: &usize| self.parts[other] == Some(index);
            (rule.shapes.is_empty() || site.shape.is_some_and(|shape| rule.shapes.contains(&shape)))
                && if site.is_wet {
                    rule.may_be_wet()
                } else {
                    self.may_be_built || !rule.is_always_wet()
                }
                && !site.neighbours[..site.direct].iter().any(is_twin)
        };
        let has_water = || {
            site.is_wet || !water::pool(&self.layout[site.level], site.room(self.layout)).is_empty()
        };
        self.is_open[at]
            && rule.role() == site.role
            && (leeway == Leeway::AnyNumber || self.counts[index] < self.limits[index].max)
            && rule.cells.is_none_or(|cells| {
                cells.min <= site.cells && (is_loose || site.cells <= cells.max)
            })
            && rule.depth.is_none_or(|depth| is_loose || depth.contains(site.depth))
            && rule.way.is_none_or(|way| match way {
                Way::On => site.is_on_the_way,
                Way::Off => !site.is_on_the_way,
                Way::DeadEnd => site.is_dead_end && !site.is_on_the_way,
            })
            && (leeway != Leeway::Ideal || is_ideal())
            && (!(self.may_be_built && rule.is_always_wet()) || has_water())
    }
}

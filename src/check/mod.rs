//! Checks an assembled dungeon for holes, z-fighting and blocked paths, with the kit's real
//! triangles.
//!
//! The same few pieces meet in the same few ways all over a dungeon, so each audit caches its
//! result for a piece in a given pose, and does the geometry once.

pub(crate) mod advice;
mod finding;
mod flicker;
mod gates;
mod hidden;
mod holes;
mod markers;
mod probe;
mod props;
mod scene;
mod slabs;
mod space;
mod stairs;
#[cfg(test)]
mod tests;
mod ways;

pub use finding::{Finding, FindingKind};

use crate::assembly::{Assembly, Options, Placed, strips};
use crate::kit::Kit;
use crate::layout::{Layout, Level, Region};
use crate::play::{self, PlacedMarker};
use scene::{KitSolids, Scene, StripPieces};

/// How many rows are assembled at a time, so that a huge map needs little memory.
const STRIP_ROWS: i32 = 64;

/// Gives the pieces that belong to a region.
type Assemble<'a> = &'a dyn Fn(Region) -> Vec<Placed>;

/// Everything that is wrong with `layout` when it is built from `kit`, in reading order.
///
/// To check many layouts with one kit, a [`Checker`] is much faster.
pub fn check(layout: &Layout, kit: &Kit, options: Options) -> Vec<Finding> {
    Checker::new(kit).check(layout, options)
}

/// Checks layouts with one kit, and caches what it learns of that kit. Threads can share it.
pub struct Checker {
    solids: KitSolids,
    holes: holes::Holes,
    flicker: flicker::Flicker,
    footprints: space::Footprints,
}

impl Checker {
    /// A checker for dungeons built from `kit`.
    pub fn new(kit: &Kit) -> Self {
        let (holes, solids) = rayon::join(|| holes::Holes::new(kit), || KitSolids::new(kit));
        Self {
            holes,
            flicker: flicker::Flicker::new(&solids),
            footprints: space::Footprints::default(),
            solids,
        }
    }

    /// Everything that is wrong with `layout`, level by level, in reading order. Gates are tried both open and
    /// closed, whatever their state is now.
    pub fn check(&self, layout: &Layout, options: Options) -> Vec<Finding> {
        self.check_observed(layout, options, |_| ())
    }

    /// Like [`Self::check`], and calls `progress` now and then with the fraction done, up to 1.
    pub fn check_observed(
        &self,
        layout: &Layout,
        options: Options,
        progress: impl Fn(f32),
    ) -> Vec<Finding> {
        let kit = &self.solids.kit;
        let assemble = |level: usize, region| {
            Assembly::of_region(&layout[level], kit, options, region).into_pieces()
        };
        self.audit(layout, options, &assemble, &progress)
    }

    /// `assemble` gives the pieces of a region of one level.
    fn audit(
        &self,
        layout: &Layout,
        options: Options,
        assemble: &dyn Fn(usize, Region) -> Vec<Placed>,
        progress: &dyn Fn(f32),
    ) -> Vec<Finding> {
        let problems = layout.problems();
        let start = layout.start().map(|start| start.cell).unwrap_or_default();
        let lost = self.solids.kit.lost().iter();
        let mut all =
            Vec::from_iter(lost.map(|(role, why)| Finding::of_lost_piece(*role, why, start)));
        for (index, level) in layout.iter().enumerate() {
            let own = problems.iter().filter(|(on, _)| *on == index);
            let mut findings = Vec::from_iter(own.map(|(_, problem)| Finding::of_layout(problem)));
            let markers = play::markers_of_level(level, index, &self.solids.kit, options);
            let assemble_level = |region| assemble(index, region);
            let progress = |share| progress((index as f32 + share) / layout.count() as f32);
            self.audit_level(level, options, &assemble_level, &markers, &mut findings, &progress);
            for &flight in level.flights() {
                let above = index.checked_sub(1).filter(|_| flight.is_joined);
                if flight.is_well() || flight.is_joined && above.is_none() {
                    continue;
                }
                let storey = self.solids.kit.storey_height();
                let both = |region| {
                    let above = above.into_iter().flat_map(|above| assemble(above, region));
                    let raised = above.map(|placed| placed.raised(storey));
                    raised.chain(assemble(index, region)).collect()
                };
                let pieces = StripPieces::new(flight.region(), &self.solids.kit, &both);
                let scene = Scene::new(&self.solids, level, options, &pieces);
                stairs::audit_flight(&scene, flight, &mut findings);
            }
            findings.sort_by_key(|finding| (finding.cell, finding.kind));
            findings.dedup();
            let index = (layout.count() > 1).then_some(index);
            all.extend(findings.into_iter().map(|finding| Finding { level: index, ..finding }));
        }
        all
    }

    fn audit_level(
        &self,
        level: &Level,
        options: Options,
        assemble: Assemble,
        markers: &[PlacedMarker],
        findings: &mut Vec<Finding>,
        progress: &dyn Fn(f32),
    ) {
        let mut ways = ways::Ways::new(level);
        let map = level.region().grown(1);
        for strip in strips(map, STRIP_ROWS) {
            let pieces = StripPieces::new(strip, &self.solids.kit, assemble);
            let scene = Scene::new(&self.solids, level, options, &pieces);
            self.holes.audit(&scene, findings);
            slabs::audit(&scene, &self.footprints, findings);
            self.flicker.audit(&scene, findings);
            gates::audit(&scene, &self.footprints, findings);
            hidden::audit(&scene, findings);
            props::audit(&scene, findings);
            markers::audit(&scene, &self.footprints, markers, findings);
            stairs::audit_relief(&scene, findings);
            ways.survey(&scene, &self.footprints);
            progress((strip.max.y + 1 - map.min.y) as f32 / map.height() as f32);
        }
        ways.audit(&self.solids.kit, assemble, findings);
    }
}

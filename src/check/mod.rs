//! Audits of an assembled dungeon, with the kit's real triangles.
//!
//! The same few pieces meet in the same few ways all over a dungeon, so each audit remembers what
//! a piece in a given pose does to it, and does the geometry once.

pub(crate) mod advice;
mod finding;
mod flicker;
mod gates;
mod hidden;
mod holes;
mod probe;
mod props;
mod scene;
mod slabs;
mod space;
#[cfg(test)]
mod tests;
mod ways;

pub use finding::{Finding, FindingKind};

use crate::assembly::{Assembly, Options, Placed};
use crate::kit::Kit;
use crate::layout::{Cell, Layout, Region};
use scene::{KitSolids, Scene};

/// How many rows are assembled at a time, so that a huge map needs little memory.
const STRIP: i32 = 64;

/// Gives the pieces that belong to a region.
type Assemble<'a> = &'a dyn Fn(Region) -> Vec<Placed>;

/// Everything that is wrong with `layout` when it is built from `kit`, in reading order.
///
/// To check many layouts with one kit, a [`Checker`] is much faster.
pub fn check(layout: &Layout, kit: &Kit, options: Options) -> Vec<Finding> {
    Checker::new(kit).check(layout, options)
}

/// Checks layouts with one kit, and keeps what it learns of that kit. Threads can share it.
pub struct Checker {
    solids: KitSolids,
    holes: holes::Holes,
    flicker: flicker::Flicker,
    footprints: space::Footprints,
}

impl Checker {
    /// A checker for dungeons built from `kit`.
    pub fn new(kit: &Kit) -> Self {
        Self {
            solids: KitSolids::new(kit),
            holes: holes::Holes::new(kit),
            flicker: flicker::Flicker::default(),
            footprints: space::Footprints::default(),
        }
    }

    /// Everything that is wrong with `layout`, in reading order. Gates are tried both open and
    /// closed, whatever their state is now.
    pub fn check(&self, layout: &Layout, options: Options) -> Vec<Finding> {
        let kit = &self.solids.kit;
        let assemble = |region| Assembly::of_region(layout, kit, options, region).pieces().to_vec();
        self.audit(layout, options, &assemble)
    }

    fn audit(&self, layout: &Layout, options: Options, assemble: Assemble) -> Vec<Finding> {
        let mut findings: Vec<_> = layout.problems().iter().map(Finding::of_layout).collect();
        let mut ways = ways::Ways::new(layout);
        let map = layout.region().grown(1);
        for top in (map.min.y..=map.max.y).step_by(STRIP as usize) {
            let strip = Region {
                min: Cell::new(map.min.x, top),
                max: Cell::new(map.max.x, top + STRIP - 1),
            };
            let scene = Scene::new(&self.solids, layout, options, strip, assemble);
            self.holes.audit(&scene, &mut findings);
            slabs::audit(&scene, &self.footprints, &mut findings);
            self.flicker.audit(&scene, &mut findings);
            gates::audit(&scene, &self.footprints, &mut findings);
            hidden::audit(&scene, &mut findings);
            props::audit(&scene, &mut findings);
            ways.survey(&scene, &self.footprints);
        }
        ways.audit(&self.solids.kit, assemble, &mut findings);
        findings.sort_by_key(|finding| (finding.cell, finding.kind));
        findings.dedup();
        findings
    }
}

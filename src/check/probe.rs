//! A probe: a fixed bundle of rays that is cast at many places in a dungeon.

use glam::Affine3A;

use super::scene::{PlacedSolid, Pose, Scene};
use crate::kit::Bounds;
use crate::kit::cache::Cache;
use crate::kit::solid::{Faces, Ray};

/// Rays in a coordinate frame of their own. The probe caches which of them pass each pose of each
/// solid, so that any mix of pieces costs only a few look-ups.
pub(super) struct Probe {
    rays: Vec<Ray>,
    faces: Faces,
    bounds: Bounds,
    passing: Cache<Pose, RaySet>,
}

/// One bit for each ray of a probe.
#[derive(Clone)]
pub(super) struct RaySet(Vec<u64>);

impl RaySet {
    fn of(rays: &[Ray], is_in: impl Fn(Ray) -> bool) -> Self {
        let word =
            |rays: &[Ray]| rays.iter().rfold(0, |bits, &ray| bits << 1 | u64::from(is_in(ray)));
        Self(rays.chunks(64).map(word).collect())
    }

    fn keep_only(&mut self, these: &Self) {
        self.0.iter_mut().zip(&these.0).for_each(|(ours, theirs)| *ours &= theirs);
    }

    /// Takes out those of its rays whose index `is_stopped`.
    fn remove(&mut self, is_stopped: impl Fn(usize) -> bool) {
        for (first, word) in (0..).step_by(64).zip(&mut self.0) {
            let mut left = *word;
            while left != 0 {
                let bit = left.trailing_zeros() as usize;
                *word &= !(u64::from(is_stopped(first + bit)) << bit);
                left &= left - 1;
            }
        }
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn contains(&self, ray: usize) -> bool {
        self.0[ray / 64] >> (ray % 64) & 1 == 1
    }
}

impl Probe {
    pub fn new(faces: Faces, rays: impl IntoIterator<Item = Ray>) -> Self {
        let rays: Vec<_> = rays.into_iter().collect();
        let bounds = Bounds::around(rays.iter().flat_map(|ray| [ray.from, ray.to]));
        Self { rays, faces, bounds: bounds.unwrap_or_default(), passing: Cache::default() }
    }

    pub fn rays(&self) -> &[Ray] {
        &self.rays
    }

    /// The rays that get past every part that `counts`, with the probe placed at `frame`. The parts
    /// in `first` are the likeliest to stop them all, and are tested first.
    pub fn escaping<'a>(
        &self,
        scene: &'a Scene<'a>,
        frame: Affine3A,
        first: impl IntoIterator<Item = &'a PlacedSolid<'a>>,
        counts: impl Fn(&PlacedSolid) -> bool,
    ) -> RaySet {
        let to_frame = frame.inverse();
        let is_slanted = (frame.x_axis.x * frame.x_axis.z).abs() > 1e-4;
        let mut escaping = RaySet(vec![u64::MAX; self.rays.len().div_ceil(64)]);
        if let Some(last) = escaping.0.last_mut() {
            *last >>= self.rays.len().wrapping_neg() % 64;
        }
        let mut stops_the_last = |part: &PlacedSolid| {
            if is_slanted || part.is_one_off() {
                let to_solid = part.transform.inverse() * frame;
                let stops = |ray: Ray| part.solid.stops(ray.transformed(to_solid), self.faces);
                escaping.remove(|nth| stops(self.rays[nth]));
            } else {
                let pose = scene.pose(part, to_frame);
                let compute = || {
                    let to_solid = scene.transform_of(pose).inverse();
                    RaySet::of(&self.rays, |ray| {
                        !part.solid.stops(ray.transformed(to_solid), self.faces)
                    })
                };
                self.passing.with(pose, compute, |passing| escaping.keep_only(passing));
            }
            escaping.0.iter().all(|&word| word == 0)
        };
        if !first.into_iter().any(&mut stops_the_last) {
            let near = scene.near(self.bounds.transformed(frame));
            near.filter(|part| counts(part)).any(stops_the_last);
        }
        escaping
    }
}

//! The three steps of a fit (turn, scale, move). Each is measured unless the manifest states it.

use glam::{Affine3A, Vec3};

use crate::kit::Fit;
use crate::kit::manifest::{Entry, LeafEntry};
use crate::kit::shape::Shape;

/// The parts of a fit that a manifest states.
#[derive(Clone, Copy, Default)]
pub(in crate::kit) struct StatedFit {
    pub(super) rotation: Option<Vec3>,
    pub(super) scale: Option<Vec3>,
    pub(super) offset: Option<Vec3>,
}

impl From<&Entry> for StatedFit {
    fn from(&Entry { rotation, scale, offset, .. }: &Entry) -> Self {
        Self { rotation, scale, offset }
    }
}

impl From<&LeafEntry> for StatedFit {
    fn from(&LeafEntry { rotation, scale, offset, .. }: &LeafEntry) -> Self {
        Self { rotation, scale, offset }
    }
}

/// A model partway through being turned, then scaled, then moved. Each step measures the result of
/// the previous one, unless the manifest states its value.
pub(in crate::kit) struct Fitting {
    pub(super) stated: StatedFit,
    pub(super) fit: Fit,
    pub shape: Shape,
}

impl StatedFit {
    /// The stated values, with the identity for those that are not stated.
    pub(super) fn or_as_modelled(self) -> Fit {
        let Fit { rotation, scale, offset } = Fit::default();
        Fit {
            rotation: self.rotation.unwrap_or(rotation),
            scale: self.scale.unwrap_or(scale),
            offset: self.offset.unwrap_or(offset),
        }
    }

    pub fn turn(self, shape: &Shape, measure: impl FnOnce(&Shape) -> Vec3) -> Fitting {
        let rotation = self.rotation.unwrap_or_else(|| measure(shape));
        Fitting {
            stated: self,
            fit: Fit { rotation, ..Fit::default() },
            shape: shape.turned(rotation),
        }
    }
}

impl Fitting {
    pub(super) fn scale(mut self, measure: impl FnOnce(&Shape) -> Vec3) -> Self {
        let tidy = |factor: f32| {
            if factor.is_normal() && (factor - 1.0).abs() > 1e-4 { factor } else { 1.0 }
        };
        self.fit.scale = self.stated.scale.unwrap_or_else(|| measure(&self.shape).map(tidy));
        self.shape = self.shape.moved(Affine3A::from_scale(self.fit.scale));
        self
    }

    pub(super) fn offset(mut self, measure: impl FnOnce(&Shape) -> Vec3) -> Fit {
        let noise = self.shape.size().max_element() * 1e-4;
        let tidy = |distance: f32| if distance.abs() > noise { distance } else { 0.0 };
        self.fit.offset = self.stated.offset.unwrap_or_else(|| measure(&self.shape).map(tidy));
        self.fit
    }
}

//! Sorts floors or walls into families. Those of one family are variants, which are mixed cell by
//! cell. Those that differ in material or colour are alternatives, which go to different rooms.

use std::sync::Arc;

use glam::Vec3;

use super::reasons::reject_if;
use super::{Candidate, best};
use crate::kit::appearance::{Appearance, contrast};
use crate::kit::fit::first_max;
use crate::kit::{Mesh, Role, Texture};

/// Pieces whose colours contrast by more than this are alternatives.
const OTHER_COLOUR: f32 = 0.3;

/// What the face of a floor or a wall looks like.
pub(super) struct Look {
    appearance: Option<Appearance>,
    /// The texture that covers most of it.
    texture: Option<Arc<Texture>>,
}

impl Look {
    /// `meshes` are ready to draw, and their face is toward `from`.
    pub fn of(meshes: &[Mesh], from: Vec3) -> Self {
        let area = |mesh: &&Mesh| {
            mesh.triangles().map(|[a, b, c]| (b - a).cross(c - a).dot(from).max(0.0)).sum()
        };
        let main = first_max(meshes, area);
        Self {
            appearance: Appearance::of(meshes, from),
            texture: main.and_then(|mesh| mesh.material.base_color_texture.clone()),
        }
    }

    /// How much they differ, where more than 1 makes them alternatives. A large ornament changes
    /// the average colour, and a chequer may change the median, so both must differ.
    fn difference(&self, other: &Self) -> f32 {
        let colour = self.appearance.zip(other.appearance).map_or(0.0, |(ours, theirs)| {
            contrast(ours.color, theirs.color).min(contrast(ours.usual, theirs.usual))
        });
        let [ours, theirs] = [self, other].map(|look| look.texture.as_ref().map(Arc::as_ptr));
        colour / OTHER_COLOUR + if ours == theirs { 0.0 } else { 2.0 }
    }

    fn is_same(&self, other: &Self) -> bool {
        const UNSEEN: f32 = 1e-3;
        let both = self.appearance.zip(other.appearance);
        both.is_none_or(|(ours, theirs)| contrast(ours.color, theirs.color) < UNSEEN)
            && self.difference(other) < 1.0
    }
}

pub(super) struct Family<'a> {
    /// Empty for the main family.
    pub name: String,
    /// The words for the material or the colour that its members' names share.
    style: String,
    /// The first is its plainest.
    members: Vec<(&'a Candidate, Look)>,
}

impl<'a> Family<'a> {
    pub fn plainest(&self) -> &'a Candidate {
        self.members[0].0
    }
}

pub(super) struct Families<'a> {
    role: Role,
    max: usize,
    all: Vec<Family<'a>>,
}

impl<'a> Families<'a> {
    pub fn new(role: Role, max: usize) -> Self {
        Self { role, max, all: Vec::new() }
    }

    /// Adds `model` to the family of this `style` that looks like it, or else begins a new one. The
    /// first model begins the main family. A decorated one begins none, so those must come last.
    pub fn add(
        &mut self,
        model: &'a Candidate,
        style: String,
        look: Look,
        is_decorated: bool,
    ) -> Result<&Family<'a>, String> {
        let mut members = self.all.iter().flat_map(|family| &family.members);
        if let Some((original, _)) =
            members.find(|(other, theirs)| model.repeats(other) && look.is_same(theirs))
        {
            return Err(format!("it is a copy of {}", original.model.id.name()));
        }
        let difference = |&nth: &usize| look.difference(&self.all[nth].members[0].1);
        let named_alike = (0..self.all.len()).filter(|&nth| self.all[nth].style == style);
        let nearest = best(named_alike, difference);
        let nth = match nearest.filter(|nth| is_decorated || difference(nth) < 1.0) {
            Some(nth) => nth,
            None => {
                let Self { role, max, .. } = *self;
                let why = format!("it is decorated, and no plain {role} goes with it");
                reject_if(is_decorated, why)?;
                let why = format!("there are {max} families of {role}s already");
                reject_if(self.all.len() == max, why)?;
                self.all.push(Family { name: self.name_for(model), style, members: Vec::new() });
                self.all.len() - 1
            }
        };
        self.all[nth].members.push((model, look));
        Ok(&self.all[nth])
    }

    /// The words that set `model` apart from the main family or, failing that, its whole name.
    fn name_for(&self, model: &Candidate) -> String {
        let Some(main) = self.all.first() else { return String::new() };
        let words = model.words.style_beyond(&main.plainest().words);
        let is_taken = self.all.iter().any(|family| family.name == words);
        if is_taken { model.model.id.name().into() } else { words }
    }
}

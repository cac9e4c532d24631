//! Room kits: other kits whose pieces a kit holds besides its own, for the rooms that ask for them.
//!
//! Their walls are stretched to the height and the thickness of the kit's own, so that its gates,
//! stairs and colliders fit both.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::folder::Sources;
use super::surface::Surface;
use super::{Form, Kit, Piece, PieceId, Role, Span, Tag, Walls};
use crate::layout::{Layout, Room};
use crate::terms::PurposeRule;

impl Kit {
    /// This kit, and `other` for the rooms whose [`kit`](crate::layout::RoomDetails::kit) is `name`.
    /// They get its floors, walls, posts, ceilings, torches and props. If it has a room kit of that
    /// name already, that stays.
    pub fn with_room_kit(&self, name: &str, other: &Self) -> Self {
        if self.room_kits.iter().any(|own| own == name) {
            return self.clone();
        }
        let mut pieces = self.pieces.to_vec();
        for mut piece in self.borrow_from(other) {
            (piece.id, piece.room_kit) = (PieceId(pieces.len() as u32), Some(self.room_kits.len()));
            pieces.push(piece);
        }
        let surfaces = self
            .surfaces
            .iter()
            .cloned()
            .chain(pieces[self.pieces.len()..].iter().map(Surface::of));
        let mut decor = self.decor.as_ref().clone();
        let on_request = |rule: &PurposeRule| PurposeRule { random: Some(false), ..rule.clone() };
        let is_new =
            |rule: &&PurposeRule| self.decor.purpose(&rule.name).is_none() && !rule.is_built_in();
        decor.purposes.extend(other.decor.purposes.iter().filter(is_new).map(on_request));
        decor.tags.extend(
            other.decor.tags.iter().filter(|it| self.decor.tag(&it.name).is_none()).cloned(),
        );
        Self {
            surfaces: surfaces.collect(),
            pieces: pieces.into(),
            decor: Arc::new(decor),
            room_kits: [&self.room_kits[..], &[name.into()]].concat(),
            sources: Sources([self.files(), other.files()].concat().into()),
            profile: Default::default(),
            ..self.clone()
        }
    }

    /// The kits that rooms of `levels` ask for, and that it neither is nor holds. Those rooms are
    /// built from its own pieces.
    pub fn missing_room_kits(&self, layout: &Layout) -> Vec<String> {
        let rooms = layout.iter().flat_map(|level| level.rooms());
        let mut names = Vec::from_iter(rooms.filter_map(|room| room.details().kit.clone()));
        names.sort_unstable();
        names.dedup();
        names.retain(|name| *name != self.name && !self.room_kits.contains(name));
        names
    }

    /// The number of the room kit that `room` is built from.
    #[inline]
    pub(crate) fn room_kit_of(&self, room: Option<&Room>) -> Option<usize> {
        let name = room?.details().kit.as_ref()?;
        self.room_kits.iter().position(|own| own == name)
    }

    pub(crate) fn room_kit_name(&self, number: usize) -> &str {
        &self.room_kits[number]
    }

    /// The numbers of its room kits.
    pub(crate) fn room_kits(&self) -> std::ops::Range<usize> {
        0..self.room_kits.len()
    }

    /// The pieces in one role of a room kit or, with none, its own.
    pub(crate) fn in_role_of(
        &self,
        room_kit: Option<usize>,
        role: Role,
    ) -> impl Iterator<Item = &Piece> + Clone {
        self.with_lent(role).filter(move |piece| piece.room_kit == room_kit)
    }

    /// The pieces in one role, its own and those of every room kit.
    pub(crate) fn with_lent(&self, role: Role) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces.iter().filter(move |piece| piece.role == role)
    }

    /// Every slab that may stand between two floor cells.
    pub(crate) fn thin_slabs(&self) -> impl Iterator<Item = &Piece> + Clone {
        let lent = self.with_lent(Role::Partition).filter(|piece| piece.room_kit.is_some());
        self.partitions().chain(lent).chain(self.with_lent(Role::Window))
    }

    /// Copies of the pieces of `other`, fitted to this kit's grid.
    fn borrow_from(&self, other: &Self) -> Vec<Piece> {
        let (across, up) = (self.cell_size / other.cell_size, self.wall_height / other.wall_height);
        let stretch = Vec3::new(across, up, across);
        let slab = |piece: &Piece, role, from: Span, to: Span| {
            let depth = to.length() / from.length().max(THINNEST * other.cell_size);
            let shift = Vec3::Z * (to.middle() - from.middle() * depth);
            Piece { role, ..moved(piece, stretch.with_z(depth), shift) }
        };
        let (own_thin, thin) = (self.profile().partition.body, other.profile().partition.body);
        let mut pieces =
            Vec::from_iter(other.partitions().map(|it| slab(it, Role::Partition, thin, own_thin)));
        pieces.extend(other.in_role(Role::Window).map(|it| slab(it, Role::Window, thin, own_thin)));
        let walls = other.in_role(Role::Wall);
        match (self.walls, other.walls) {
            (Walls::Blocks, Walls::Blocks) => {
                pieces.extend(walls.map(|it| moved(it, stretch, Vec3::ZERO)))
            }
            (Walls::Blocks, _) => {}
            (_, Walls::Blocks) => pieces
                .extend(other.partitions().map(|it| slab(it, Role::Wall, thin, self.wall_body()))),
            _ => pieces
                .extend(walls.map(|it| slab(it, Role::Wall, other.wall_body(), self.wall_body()))),
        }
        for role in [Role::Floor, Role::Ceiling, Role::Post] {
            pieces.extend(other.in_role(role).map(|it| moved(it, stretch, Vec3::ZERO)));
        }
        // Furniture keeps its proportions, and what hangs keeps its place on the wall.
        let scale = across.min(up);
        let dressing = other.in_role(Role::Torch).chain(other.in_role(Role::Prop));
        for piece in dressing.filter(|it| it.form == Form::Plain && it.tag != Some(Tag::Stairs)) {
            let hangs = piece.role == Role::Torch || piece.tag == Some(Tag::Hanging);
            let lift = if hangs { piece.bounds.center().y * (up - scale) } else { 0.0 };
            pieces.push(moved(piece, Vec3::splat(scale), Vec3::Y * lift));
        }
        pieces
    }
}

/// A wall that is thinner than this, in cells, is not stretched as if it were so thin.
const THINNEST: f32 = 0.02;

/// A copy of `piece`, which has no leaves, scaled and then shifted.
fn moved(piece: &Piece, scale: Vec3, shift: Vec3) -> Piece {
    let (mut piece, transform) =
        (piece.clone(), Affine3A::from_translation(shift) * Affine3A::from_scale(scale));
    piece.meshes.iter_mut().for_each(|mesh| mesh.transform(transform));
    piece.flame = piece.flame.map(|flame| transform.transform_point3(flame));
    (piece.fit.scale, piece.fit.offset) =
        (piece.fit.scale * scale, piece.fit.offset * scale + shift);
    piece.measure_bounds();
    piece
}

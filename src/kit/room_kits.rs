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

impl Kit {
    /// A copy of this kit that uses `other` for the rooms whose
    /// [`kit`](crate::layout::RoomDetails::kit) is `name`. They get its floors, walls, posts,
    /// ceilings, torches and props. An existing room kit of that name is kept.
    pub fn with_room_kit(&self, name: &str, other: &Self) -> Self {
        if self.room_kits.iter().any(|own| own == name) {
            return self.clone();
        }
        let mut pieces = self.pieces.to_vec();
        for mut piece in self.borrow_from(other) {
            piece.id = PieceId(pieces.len() as u32);
            piece.room_kit = Some(self.room_kits.len());
            pieces.push(piece);
        }
        let added = pieces[self.pieces.len()..].iter().map(Surface::of);
        let surfaces = self.surfaces.iter().cloned().chain(added);
        // Its own purposes go only to rooms that ask for them, and it changes no built-in one.
        let mut lent = other.decor.as_ref().clone();
        lent.purposes.retain(|rule| !rule.is_built_in());
        lent.purposes.iter_mut().for_each(|rule| rule.random = Some(false));
        Self {
            surfaces: surfaces.collect(),
            pieces: pieces.into(),
            decor: Arc::new(self.decor.over(&lent)),
            room_kits: [&self.room_kits[..], &[name.into()]].concat(),
            sources: Sources([self.files(), other.files()].concat().into()),
            profile: Default::default(),
            tag_cache: Default::default(),
            ..self.clone()
        }
    }

    /// The names of the kits that rooms of `layout` ask for, other than this kit and its room kits.
    /// Those rooms are built from this kit's own pieces.
    pub fn missing_room_kits(&self, layout: &Layout) -> Vec<String> {
        let rooms = layout.iter().flat_map(|level| level.rooms());
        let mut names = Vec::from_iter(rooms.filter_map(|room| room.details().kit.clone()));
        names.sort_unstable();
        names.dedup();
        names.retain(|name| *name != self.name && !self.room_kits.contains(name));
        names
    }

    /// The index of the room kit that `room` is built from.
    #[inline]
    pub(crate) fn room_kit_of(&self, room: Option<&Room>) -> Option<usize> {
        let name = room?.details().kit.as_ref()?;
        self.room_kits.iter().position(|own| own == name)
    }

    pub(crate) fn room_kit_name(&self, number: usize) -> &str {
        &self.room_kits[number]
    }

    /// The indices of its room kits.
    pub(crate) fn room_kits(&self) -> std::ops::Range<usize> {
        0..self.room_kits.len()
    }

    /// The pieces in one role of a room kit or, for `None`, of the kit itself.
    pub(crate) fn in_role_of(
        &self,
        room_kit: Option<usize>,
        role: Role,
    ) -> impl Iterator<Item = &Piece> + Clone {
        self.in_role_of_any_kit(role).filter(move |piece| piece.room_kit == room_kit)
    }

    /// The pieces in one role, of the kit itself and of every room kit.
    pub(crate) fn in_role_of_any_kit(&self, role: Role) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces.iter().filter(move |piece| piece.role == role)
    }

    /// Every partition and window, including those of room kits.
    pub(crate) fn all_partitions(&self) -> impl Iterator<Item = &Piece> + Clone {
        let lent =
            self.in_role_of_any_kit(Role::Partition).filter(|piece| piece.room_kit.is_some());
        self.partitions().chain(lent).chain(self.in_role_of_any_kit(Role::Window))
    }

    /// Copies of the pieces of `other`, fitted to this kit's grid.
    fn borrow_from(&self, other: &Self) -> Vec<Piece> {
        let (across, up) = (self.cell_size / other.cell_size, self.wall_height / other.wall_height);
        let stretch = Vec3::new(across, up, across);
        let slab = |piece: &Piece, role, from: Span, to: Span| {
            // A sheet has no thickness but that of its relief.
            let is_sheet = from.length() < MIN_THICKNESS * other.cell_size;
            let from = if is_sheet { piece.bounds.z() } else { from };
            // Squashed onto a sheet, its faces would z-fight and lose their shading.
            let lacking = (MIN_DEPTH * self.cell_size - to.length()).max(0.0);
            let behind = if role == Role::Wall { lacking } else { lacking / 2.0 };
            let to = Span { from: to.from - behind, to: to.to + lacking - behind };
            let depth = to.length() / from.length().max(MIN_THICKNESS * other.cell_size);
            let shift = Vec3::Z * (to.middle() - from.middle() * depth);
            let mut slab = Piece { role, ..moved(piece, stretch.with_z(depth), shift) };
            if is_sheet {
                // What lay behind its face now stands on the floor.
                slab.meshes = super::cut::without_ground(slab.meshes, self.cell_size);
            }
            slab
        };
        let (own_thin, thin) = (self.profile().partition.body, other.profile().partition.body);
        let thin_slab = |piece, role| slab(piece, role, thin, own_thin);
        let wall_from = |piece, body| slab(piece, Role::Wall, body, self.wall_body());
        let stretched = |piece| moved(piece, stretch, Vec3::ZERO);
        let mut pieces = Vec::new();
        pieces.extend(other.partitions().map(|piece| thin_slab(piece, Role::Partition)));
        pieces.extend(other.in_role(Role::Window).map(|piece| thin_slab(piece, Role::Window)));
        let walls = other.in_role(Role::Wall);
        match (self.walls, other.walls) {
            (Walls::Blocks, Walls::Blocks) => pieces.extend(walls.map(stretched)),
            (Walls::Blocks, _) => {}
            (_, Walls::Blocks) => {
                pieces.extend(other.partitions().map(|part| wall_from(part, thin)))
            }
            _ => pieces.extend(walls.map(|wall| wall_from(wall, other.wall_body()))),
        }
        for role in [Role::Floor, Role::Ceiling, Role::Post] {
            pieces.extend(other.in_role(role).map(stretched));
        }
        // Furniture keeps its proportions, and what hangs keeps its place on the wall.
        let scale = across.min(up);
        let dressing = other.in_role(Role::Torch).chain(other.in_role(Role::Prop));
        for piece in
            dressing.filter(|piece| piece.form == Form::Plain && piece.tag != Some(Tag::Stairs))
        {
            let hangs = piece.role == Role::Torch || piece.tag == Some(Tag::Hanging);
            let lift = if hangs { piece.bounds.center().y * (up - scale) } else { 0.0 };
            pieces.push(moved(piece, Vec3::splat(scale), Vec3::Y * lift));
        }
        pieces
    }
}

/// A thinner wall counts as this thick, in cells, to limit how far it is stretched.
const MIN_THICKNESS: f32 = 0.02;
/// The least thickness of a borrowed wall, in cells.
const MIN_DEPTH: f32 = 0.05;

/// A copy of `piece`, which has no leaves, scaled and then shifted.
fn moved(piece: &Piece, scale: Vec3, shift: Vec3) -> Piece {
    let transform = Affine3A::from_translation(shift) * Affine3A::from_scale(scale);
    let mut piece = piece.clone();
    for mesh in &mut piece.meshes {
        mesh.transform(transform);
    }
    piece.flame = piece.flame.map(|flame| transform.transform_point3(flame));
    piece.fit.scale *= scale;
    piece.fit.offset = piece.fit.offset * scale + shift;
    piece.measure_bounds();
    piece
}

//! Kits: sets of models, each fitted to a role (floor, wall, gate and so on) on the grid.
//!
//! Loading one has three steps: models are *read*, pieces are *chosen* for the roles that the
//! manifest leaves out, and each piece is measured and *fitted* to the cell.

mod appearance;
mod archive;
pub(crate) mod cache;
mod choose;
mod clashes;
mod cut;
mod draft;
mod error;
mod fallback;
mod families;
mod fit;
mod folder;
mod formats;
mod library;
mod limits;
mod manifest;
mod manifest_file;
mod material;
mod mesh;
mod missing_tags;
mod model;
mod names;
mod open;
mod person;
mod piece;
pub(crate) mod profile;
mod props;
mod read;
mod role;
mod room_kits;
mod saved;
mod scan;
mod shape;
mod sheet;
pub(crate) mod sketch;
mod slot;
pub(crate) mod solid;
mod stature;
mod stretch;
mod style;
mod surface;
mod synonyms;
mod tagged;
mod tile_cut;

use std::sync::Arc;

use glam::Vec3;

pub(crate) use clashes::{Clash, MAX_MOVE, Pose};
pub use draft::{Alternative, Choice, Draft, ModelCard};
pub use error::KitError;
pub use manifest::{Manifest, ManifestError};
pub use material::{Alpha, Material, Texture, TextureSlot, Wrap};
pub use mesh::{Bounds, Mesh};
pub use model::{LeftOut, ModelId};
pub use open::Location;
pub(crate) use open::Reloader;
pub use piece::{Fit, Leaf, Motion, Piece, PieceId};
pub(crate) use role::Form;
pub use role::{CornerShape, Role};
pub use saved::KitChoice;
pub(crate) use shape::{Span, median};
pub use slot::Slot;
pub use tile_cut::Cut;

use crate::terms::Decor;
pub use crate::terms::Tag;

const WALLS_TO_A_STOREY: f32 = 2.0;
const HEIGHTS_TO_A_WALL: f32 = 6.0;
/// How far the steps between two floor heights reach into the lower cell, in cells.
pub(crate) const STEPS_DEPTH: f32 = 0.3;
pub(crate) const STEPS_TREADS: u8 = 2;

/// A set of fitted pieces. It always has a floor, a wall, a window, a post, a gate for every kind
/// and width, a ceiling, a torch, a key, stairs and a rail. Cloning one is cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Kit {
    pub(crate) name: String,
    pub(crate) cell_size: f32,
    pub(crate) wall_height: f32,
    pub(crate) walls: Walls,
    pub(crate) lighting: Lighting,
    pub(crate) pieces: Arc<[Piece]>,
    /// The purposes and tags that it defines.
    pub(crate) decor: Arc<Decor>,
    /// The names of the other kits whose pieces follow its own in `pieces`.
    room_kits: Vec<String>,
    /// One for each piece.
    surfaces: Arc<[surface::Surface]>,
    pub(crate) warnings: Vec<String>,
    unused: Arc<Unused>,
    sources: folder::Sources,
    profile: profile::LazyProfile,
    tag_cache: tagged::TagCache,
}

/// The models of a kit's folder that it does not use.
#[derive(Debug, Default, PartialEq)]
struct Unused {
    left_out: Vec<LeftOut>,
    lost: Vec<(Role, LeftOut)>,
}

/// Builds a small dungeon from a candidate kit, and returns its faults. It is passed in, because
/// this module may not depend on `assembly` or `check`.
pub(crate) type Validator = fn(&Kit) -> Vec<Fault>;

/// A problem that a [`Validator`] found with a piece.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub piece: PieceId,
    /// A name for the kind of fault.
    pub kind: String,
    pub cause: Cause,
    /// The rest of a sentence whose subject is the piece.
    pub what: String,
}

/// The causes of a [`Fault`] that a trial treats in their own ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cause {
    /// A wall or a floor is out of place on the grid.
    OffGrid,
    /// A post stands in front of a gate.
    HidesGate,
    Other,
}

/// How a kit's walls stand on the grid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Walls {
    /// Thin walls, one on each wall edge, with posts or corner pieces where they meet. Depths are
    /// along the fitted wall's Z: 0 is the cell side, and the floor cell is on the positive side.
    Slabs {
        /// The depth of the body's back.
        back: f32,
        /// The depth of the body's decorated face, on which torches hang.
        face: f32,
    },
    /// Blocks that each fill a rock cell beside or diagonal to the floor. Partitions stay thin.
    Blocks,
}

/// The colours of a kit's light, in linear RGB.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lighting {
    /// Torches and other flames.
    pub torch: Vec3,
    /// The light that reaches everywhere.
    pub ambient: Vec3,
    /// The boss room's light.
    pub boss: Vec3,
    /// The boss room's light while it is sealed.
    pub sealed: Vec3,
}

impl Default for Lighting {
    fn default() -> Self {
        Self {
            torch: Vec3::new(1.0, 0.56, 0.22),
            ambient: Vec3::new(0.55, 0.66, 1.0),
            boss: Vec3::new(1.0, 0.62, 0.3),
            sealed: Vec3::new(1.0, 0.02, 0.015),
        }
    }
}

impl Kit {
    /// What it is called in lists.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The side of one cell, in metres.
    pub fn cell_size(&self) -> f32 {
        self.cell_size
    }

    /// The height of its walls above the floor, in metres.
    pub fn wall_height(&self) -> f32 {
        self.wall_height
    }

    /// How far the floor of each level is below that of the one above, in metres. There is room
    /// between them for a portcullis to rise, and for a door to sink.
    pub fn storey_height(&self) -> f32 {
        WALLS_TO_A_STOREY * self.wall_height
    }

    /// The height of the floor of `level`, where it is not raised or sunk, in metres.
    pub fn floor_of_level(&self, level: usize) -> f32 {
        0.0 - level as f32 * self.storey_height()
    }

    /// The rise from one of the [`HEIGHTS`](crate::layout::HEIGHTS) to the next, in metres.
    pub(crate) fn relief_height(&self) -> f32 {
        self.wall_height / HEIGHTS_TO_A_WALL
    }

    /// How its walls stand on the grid.
    pub fn walls(&self) -> Walls {
        self.walls
    }

    /// The colours of its light.
    pub fn lighting(&self) -> Lighting {
        self.lighting
    }

    /// All its pieces, in the order of their ids.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The piece with this id, which must come from this kit.
    pub fn piece(&self, id: PieceId) -> &Piece {
        &self.pieces[id.0 as usize]
    }

    /// Its own pieces in one role, without those of its [room kits](Self::with_room_kit).
    pub fn in_role(&self, role: Role) -> impl Iterator<Item = &Piece> + Clone {
        self.in_role_of(None, role)
    }

    /// The generated piece of this form. Every kit has one of each.
    pub(crate) fn formed(&self, form: Form) -> Option<&Piece> {
        self.pieces.iter().rfind(|piece| piece.form == form)
    }

    /// The thin walls for use between two floor cells: its partitions or, with none, its walls.
    pub(crate) fn partitions(&self) -> impl Iterator<Item = &Piece> + Clone {
        let plain = |role| self.in_role(role).filter(|piece| piece.form == Form::Plain);
        plain(plain(Role::Partition).next().map_or(Role::Wall, |piece| piece.role))
    }

    /// What the user should know: models that could not be read, and roles that got a fallback.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The models in its folder that it does not use, in order, and why. If a manifest states every
    /// role, the folder is not searched and there are none.
    pub fn left_out(&self) -> &[LeftOut] {
        &self.unused.left_out
    }

    /// The roles that have a fallback only because the kit's own model failed its trial, and why.
    pub(crate) fn lost(&self) -> &[(Role, LeftOut)] {
        &self.unused.lost
    }

    /// The files that [`open`](Self::open) made it from: the manifest, and each model that it
    /// looked at, with that model's buffers and images. A built-in kit has none.
    pub fn files(&self) -> &[std::path::PathBuf] {
        &self.sources.0
    }

    /// The same kit with everything scaled, so that a cell is this many metres wide.
    pub fn with_cell_size(&self, metres: f32) -> Result<Self, KitError> {
        if !manifest::LENGTHS.contains(&metres) {
            return Err(KitError::CellSize(metres));
        }
        let factor = metres / self.cell_size;
        Ok(Self {
            cell_size: metres,
            wall_height: self.wall_height * factor,
            walls: match self.walls {
                Walls::Slabs { back, face } => {
                    Walls::Slabs { back: back * factor, face: face * factor }
                }
                Walls::Blocks => Walls::Blocks,
            },
            pieces: self.pieces.iter().map(|piece| piece.clone().scaled(factor)).collect(),
            profile: Default::default(),
            ..self.clone()
        })
    }
}

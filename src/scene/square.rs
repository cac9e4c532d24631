//! A square of a level, about 32 cells across, which is drawn and lit as one.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};

use super::{Collision, Extras, Label, LightMap, Names, solid_box};
use crate::assembly::{Anchor, Assembly, Options, Placed, stands_in_the_way};
use crate::kit::{Bounds, Kit, Mesh, Piece, PieceId, Role};
use crate::layout::{KeyId, Layout, Level, Region};
use crate::light::{Fixtures, Palette, REACH};
use crate::terms::is_same_name;

/// A model whose copies in a square have no more vertices than this between them is merged with
/// others, since a draw call would cost more than the copying.
const MAX_MERGED_VERTICES: usize = 1500;
/// The most triangles of one collision mesh. An engine prepares that many in a millisecond or two.
const MAX_TRIANGLES: usize = 1200;

/// A square of a [`Scene`](super::Scene).
#[non_exhaustive]
pub struct Square {
    /// The level that it is on.
    pub level: usize,
    /// Its cells.
    pub region: Region,
    /// The models that it has many copies of.
    pub batches: Vec<Batch>,
    /// The others, and tiles that are cut to a slanted wall, as one mesh for each material.
    pub merged: Vec<Mesh>,
    /// The pieces that a game may remove or replace.
    pub loose: Vec<LoosePiece>,
    /// Its collision, as a few lists of triangles. Their fronts wind anticlockwise.
    pub collision: Vec<Vec<[Vec3; 3]>>,
    /// The name and the corners of a convex ramp for each flight of stairs.
    pub ramps: Vec<(String, Vec<Vec3>)>,
    /// Its light, with the gates as they start.
    pub light: LightMap,
    /// Its flames, with which to light what the game adds.
    pub lamps: Vec<Lamp>,
    /// Where a flame must be drawn, since the model that burns has none.
    pub bare_flames: Vec<Vec3>,
    pub(super) fixtures: Fixtures,
}

/// The copies of one piece.
#[non_exhaustive]
pub struct Batch {
    /// Which piece.
    pub piece: PieceId,
    /// Where each is.
    pub transforms: Vec<Affine3A>,
}

/// A key, the mark of a lock, or a piece that the game replaces. No batch or collision mesh has it.
#[non_exhaustive]
pub struct LoosePiece {
    /// Such as `key_0`.
    pub label: Label,
    /// What and where it is.
    pub placed: Placed,
    /// The key that it is, if it is one to pick up.
    pub key: Option<KeyId>,
    /// The index of the name that it is replaced for.
    pub replaced_for: Option<usize>,
    /// Its collision box, if it needs one: scaled, but neither turned nor moved.
    pub solid: Option<Bounds>,
}

/// A flame, as a point light.
#[non_exhaustive]
pub struct Lamp {
    /// Where it is.
    pub position: Vec3,
    /// Its linear colour, times its share of a torch's strength.
    pub color: Vec3,
    /// How far it reaches, in metres.
    pub range: f32,
}

impl Square {
    /// The square, still without its light.
    pub(super) fn new(
        layout: &Layout,
        index: usize,
        region: Region,
        kit: &Kit,
        options: Options,
        replaced: &[String],
    ) -> Self {
        let (level, offset) = (&layout[index], Vec3::Y * kit.floor_of_level(index));
        let assembly = Assembly::of_region(level, kit, options, region);
        let fixtures = Fixtures::among(assembly.pieces().iter(), kit);
        let mut collision = Collision::default();
        collision.add_shell(&assembly.own_colliders(level, kit, region), &assembly, kit);

        let replacements = Vec::from_iter(
            kit.pieces().iter().map(|piece| replacement(piece, replaced, level, kit)),
        );
        let (mut names, mut loose) = (Names::new(kit), Vec::new());
        let mut copies = BTreeMap::<_, Vec<Placed>>::new();
        for placed in assembly.pieces() {
            let is_whole = placed.cut.is_none() && placed.role != Role::Gate;
            let is_on_gate = matches!(placed.anchor, Anchor::Gate(_));
            let replaced_for =
                replacements[placed.piece.0 as usize].filter(|_| is_whole && !is_on_gate);
            let solid = stands_in_the_way(placed, kit)
                .then(|| solid_box(kit.piece(placed.piece).bounds, kit));
            let lowered = Placed { level: index, ..placed.raised(offset.y) };
            if replaced_for.is_some() || placed.role == Role::Key {
                loose.push(LoosePiece {
                    label: Label::new(names.of(placed), &Extras::of_piece(placed, level, kit)),
                    placed: lowered,
                    key: placed.key.filter(|_| !is_on_gate),
                    replaced_for,
                    solid: solid.map(|solid| solid.transformed(Affine3A::from_scale(placed.scale))),
                });
                continue;
            }
            if let Some(solid) = solid {
                let transform = placed.transform();
                collision.add_box(&solid.corners().map(|at| transform.transform_point3(at)));
            }
            copies.entry((placed.piece, placed.cut.is_some())).or_default().push(lowered);
        }

        let bare_flames = Vec::from_iter(copies.values().flatten().filter_map(|placed| {
            Some(placed.transform().transform_point3(kit.piece(placed.piece).bare_flame()?))
        }));
        let (batches, merged) = batch_or_merge(copies, kit);
        let lowered = |solid: &Collision, nth: u32| solid.positions[nth as usize] + offset;
        let triangles = |indices: &[[u32; 3]]| {
            Vec::from_iter(
                indices.iter().map(|corners| corners.map(|nth| lowered(&collision, nth))),
            )
        };
        let ramps = Collision::of_flights(level, kit, region).into_iter().map(|(name, ramp)| {
            (name, ramp.positions.iter().map(|corner| corner + offset).collect())
        });
        let palette = Palette::new(level, kit, false);
        let lamps = fixtures.flames.iter().map(|flame| Lamp {
            position: flame.position + offset,
            color: palette.at(flame.cell).flame * flame.strength,
            range: REACH * kit.cell_size(),
        });
        Self {
            level: index,
            region,
            batches,
            merged,
            loose,
            collision: collision
                .indices
                .as_chunks()
                .0
                .chunks(MAX_TRIANGLES)
                .map(triangles)
                .collect(),
            ramps: ramps.collect(),
            light: LightMap::default(),
            lamps: lamps.collect(),
            bare_flames,
            fixtures,
        }
    }
}

/// The index of the name that `piece` is replaced for. The name of its model goes before a tag, and
/// of two tags the later is used.
fn replacement(piece: &Piece, names: &[String], level: &Level, kit: &Kit) -> Option<usize> {
    let is_its_model = |name: &String| piece.role == Role::Prop && is_same_name(name, &piece.name);
    let is_its_tag = |name: &String| kit.is_replaced_by(piece, name, &level.design.decor);
    names.iter().position(is_its_model).or_else(|| names.iter().rposition(is_its_tag))
}

/// `copies` has the pieces of each model, with those that are cut apart.
fn batch_or_merge(
    copies: BTreeMap<(PieceId, bool), Vec<Placed>>,
    kit: &Kit,
) -> (Vec<Batch>, Vec<Mesh>) {
    let (mut batches, mut meshes) = (Vec::new(), Vec::new());
    for ((piece, is_cut), pieces) in copies {
        let vertices: usize = kit.piece(piece).meshes.iter().map(|mesh| mesh.positions.len()).sum();
        if !is_cut && vertices * pieces.len() > MAX_MERGED_VERTICES {
            batches
                .push(Batch { piece, transforms: pieces.iter().map(Placed::transform).collect() });
            continue;
        }
        for placed in pieces {
            for mut mesh in placed.meshes(kit).into_owned() {
                mesh.transform(placed.transform());
                meshes.push(mesh);
            }
        }
    }
    (batches, Mesh::merged(meshes, Affine3A::IDENTITY))
}

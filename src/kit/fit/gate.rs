//! Fits a gate's frame to the cell sides that it spans. A missing frame or leaf is generated.

use glam::{Affine3A, Vec3};

use super::cut_gate::{portcullis, stuck_on_door};
use super::facing::{lengthwise, mirror, through_z};
use super::frame::Opening;
use super::leaf::{self, UnplacedLeaf};
use super::motion::Doorway;
use super::parts::{GateParts, Part, take_apart};
use super::roomy::with_room_to_pass;
use super::shell::{BLOCK, Panel, rise};
use super::{GridMetrics, StatedFit, model_of, piece_from_entry};
use crate::kit::fallback::FallbackBuilder;
use crate::kit::library::Library;
use crate::kit::manifest::{Entry, LeafEntry};
use crate::kit::model::Model;
use crate::kit::names::Words;
use crate::kit::shape::{Shape, Span};
use crate::kit::{Fit, KitError, Mesh, Piece, Role, Walls, cut};
use crate::layout::GateKind;

pub(super) fn fit(
    entry: &Entry,
    library: &Library,
    builder: &FallbackBuilder,
    warnings: &mut Vec<String>,
) -> Result<Piece, KitError> {
    let (model, frame, mut leaves) = parts(entry, library)?;
    let is_cut_from_wall = frame.is_empty();
    let (frame, fit) = if is_cut_from_wall {
        let shapes = leaves.iter().map(UnplacedLeaf::shape);
        let sizes = shapes.map(|shape| shape.turned(lengthwise(&shape)).size());
        let (frame, _) = builder.doorway(sizes.map(|size| size.x / size.y).sum());
        (frame, StatedFit::from(entry).or_as_modelled())
    } else {
        let frame = with_a_back(frame, entry);
        let fit = frame_fit(entry.into(), &Shape::of(&frame), builder);
        (walled_in(frame, entry, builder), fit)
    };
    let mut meshes = Mesh::merged(frame, fit.transform());
    if entry.scale.is_none() {
        meshes = with_room_to_pass(meshes, builder.grid);
    }
    let opening = Opening::of(&Shape::of(&meshes)).ok_or_else(|| {
        let advice = "name its door as the gate's `leaf`, or correct its `rotation`";
        library.error(&model.id.file, format!("it has no opening to walk through; {advice}"))
    })?;
    let gate = piece_from_entry(Role::Gate, entry, &model, fit, meshes);
    if leaves.is_empty() {
        warnings.push(format!("the gate {} has no leaf, so it gets a fallback", model.id.name()));
        leaves = fallback_leaves(builder, opening, &entry.kinds, fit.transform().inverse());
    }
    let mut gate = finish(gate, leaves, opening, builder);
    if is_cut_from_wall {
        gate.meshes.extend(builder.spandrels(&gate.leaves, opening));
    }
    Ok(gate)
}

/// A gate is seen from both sides, so a frame with no back gets a mirrored copy of its front.
fn with_a_back(mut frame: Vec<Mesh>, entry: &Entry) -> Vec<Mesh> {
    /// The back must cover this fraction of what the front covers.
    const MIN_BACK: f32 = 0.5;
    let rotation = entry.rotation.unwrap_or_else(|| through_z(&Shape::of(&frame)));
    let turn = Fit::turn(rotation);
    let turned = Mesh::merged(frame.clone(), turn);
    let whole = Shape::of(&turned).bounds;
    let [back, front] = [Vec3::NEG_Z, Vec3::Z]
        .map(|from| Shape::seen_from(&turned, from).scan_within(whole.x(), whole.y()));
    if back.cover() < front.cover() * MIN_BACK {
        let behind = Affine3A::from_translation(Vec3::Z * whole.min.z * 2.0)
            * Affine3A::from_scale(Vec3::new(1.0, 1.0, -1.0));
        frame.extend(Mesh::merged(turned, turn.inverse() * behind));
    }
    frame
}

/// A frame, with wall around it if it does not fill the cell side. The wall is added in the model's
/// space, so that it follows a scale or an offset that the manifest states.
fn walled_in(mut frame: Vec<Mesh>, entry: &Entry, builder: &FallbackBuilder) -> Vec<Mesh> {
    let (shape, grid) = (Shape::of(&frame), builder.grid);
    let measured =
        frame_fit(StatedFit { rotation: entry.rotation, ..StatedFit::default() }, &shape, builder)
            .transform();
    let shape = shape.moved(measured);
    if let Some(opening) = Opening::of(&shape).filter(|&opening| leaves_gaps(&shape, opening, grid))
    {
        frame.extend(Mesh::merged(builder.infill(&shape, opening), measured.inverse()));
    }
    frame
}

/// A doorway cut from the kit's wall, with a generated leaf.
pub(super) fn fallback(builder: &FallbackBuilder, kinds: Vec<GateKind>) -> Piece {
    /// The ratio of width to height.
    const ASPECT: f32 = 0.68;
    let (meshes, opening) = builder.doorway(ASPECT);
    let leaves = fallback_leaves(builder, opening, &kinds, Affine3A::IDENTITY);
    let name = if kinds.is_empty() { "fallback door" } else { "fallback boss gate" };
    finish(Piece { kinds, ..Piece::new(name, Role::Gate, meshes) }, leaves, opening, builder)
}

/// Bars for the boss and a door for the rest, or a pair of doors in a wide frame.
fn fallback_leaves(
    builder: &FallbackBuilder,
    opening: Opening,
    kinds: &[GateKind],
    to_model: Affine3A,
) -> Vec<UnplacedLeaf> {
    let leaf = |meshes, place| unplaced(vec![Part::of(meshes).moved(to_model * place)], "");
    if kinds == [GateKind::Boss] && !builder.is_modern() {
        return vec![leaf(builder.bars(opening), Affine3A::IDENTITY)];
    }
    if builder.width == 1 && kinds != [GateKind::Boss] {
        return vec![leaf(builder.door(opening), Affine3A::IDENTITY)];
    }
    let left = Opening { x: Span { to: opening.x.middle(), ..opening.x }, ..opening };
    [Affine3A::IDENTITY, mirror(left.x.to)].map(|place| leaf(builder.door(left), place)).into()
}

fn unplaced(parts: Vec<Part>, name: &str) -> UnplacedLeaf {
    UnplacedLeaf { parts, words: Words::of(name), entry: LeafEntry::default() }
}

fn finish(
    mut gate: Piece,
    leaves: Vec<UnplacedLeaf>,
    opening: Opening,
    builder: &FallbackBuilder,
) -> Piece {
    let (opening, grid) = (opening.through(Panel::of(&Shape::of(&gate.meshes)).body), builder.grid);
    let doorway =
        Doorway { opening, frame_top: gate.bounds.max.y, grid, is_modern: builder.is_modern() };
    gate.opening = Some(opening);
    gate.leaves = leaf::hang(leaves, gate.fit.transform(), doorway);
    for leaf in &mut gate.leaves {
        leaf::lift_off_floor(leaf, grid.cell);
    }
    gate.meshes = cut::without_ground(gate.meshes, grid.cell);
    gate.measure_bounds();
    gate
}

/// The gate's model, its frame's meshes (which may be empty) and its leaves.
fn parts(
    entry: &Entry,
    library: &Library,
) -> Result<(Model, Vec<Mesh>, Vec<UnplacedLeaf>), KitError> {
    let parts_of = |model: &Model, except: &[Model]| -> Vec<Part> {
        let finished = |part: Part| Part { meshes: library.finished(&part.meshes), ..part };
        Part::all_of(model, except).into_iter().map(finished).collect()
    };
    let gate = entry.file.as_ref().map(|_| model_of(entry, library)).transpose()?;
    let mut models = Vec::new();
    let mut leaves = Vec::new();
    for leaf in entry.leaves() {
        let model = match (&gate, &leaf.file, &leaf.node) {
            (Some(gate), None, Some(node)) => {
                gate.node(node).map_err(|problem| library.error(&gate.id.file, problem))?
            }
            (_, file, node) => {
                library.model(file.as_deref().unwrap_or_default(), node.as_deref())?
            }
        };
        leaves.push(UnplacedLeaf {
            entry: leaf.clone(),
            ..unplaced(parts_of(&model, &[]), model.id.name())
        });
        models.push(model);
    }
    let Some(gate) = gate else { return Ok((models.swap_remove(0), Vec::new(), leaves)) };

    let nodes = parts_of(&gate, &models);
    let whole = Part::joined(&nodes).meshes;
    if !leaves.is_empty() {
        return Ok((gate, whole, leaves));
    }
    let shape = Shape::of(&whole);
    let rotation = entry.rotation.unwrap_or_else(|| through_z(&shape));
    let is_open = || Opening::of(&shape.turned(rotation)).is_some();
    let breached = || portcullis(&nodes, rotation).or_else(|| stuck_on_door(&nodes, rotation));
    let apart = take_apart(&nodes, rotation).or_else(|| breached().filter(|_| !is_open()));
    let (frame, leaves) = match apart {
        Some(GateParts { frame, leaves }) => {
            (frame, leaves.into_iter().map(|leaf| vec![leaf]).collect())
        }
        None if is_open() => (whole, Vec::new()),
        None => (Vec::new(), vec![nodes]),
    };
    let leaves = leaves.into_iter().map(|parts| unplaced(parts, gate.id.name())).collect();
    Ok((gate, frame, leaves))
}

fn frame_scale(shape: &Shape, grid: GridMetrics) -> Vec3 {
    /// The maximum height of the opening, and the minimum height of the frame, in wall heights.
    const HEADROOM: f32 = 0.95;
    const MIN_HEIGHT: f32 = 0.7;
    /// A frame narrower than this fraction of a wall of its height is only a door surround.
    const NARROW: f32 = 0.8;
    /// The minimum width of the opening, in cells.
    const MIN_OPENING: f32 = 0.36;
    let panel = Panel::of(shape);
    let (length, height) = (panel.length.length(), panel.height.length());
    let along = grid.cell / length;
    let fits_under =
        |opening: Opening| (opening.y.to - panel.height.from) * along < grid.height * HEADROOM;
    if height * along > grid.height && Opening::of(shape).is_some_and(fits_under) {
        // It may be taller than the walls on purpose, to house a portcullis.
        return Vec3::splat(along);
    }
    if length / height < grid.cell / grid.height * NARROW {
        // Keep its proportions. Wall is added around it later.
        let tall = shape.size().y;
        let scale = (tall * grid.unit).clamp(grid.height * MIN_HEIGHT, grid.height) / tall;
        // If it is shrunk to fit a low wall, it must stay wide enough to walk through.
        let wide_enough =
            Opening::of(shape).map_or(scale, |hole| grid.cell * MIN_OPENING / hole.x.length());
        return Vec3::new(scale.max(wide_enough.min(along)), scale, scale);
    }
    let reaches = height * along < grid.height && shape.size().y * along >= grid.height;
    let up = if reaches { along } else { rise(height, along, grid) };
    let fills_cell = grid.walls == Walls::Blocks && is_deep(shape);
    Vec3::new(along, up, if fills_cell { along } else { up })
}

/// Scales a wide frame to span its cells from end to end, however high its towers are.
fn wide_fit(stated: StatedFit, shape: &Shape, grid: GridMetrics) -> Fit {
    let scale = |shape: &Shape| {
        let along = grid.cell / shape.size().x;
        Vec3::splat(along).with_y(along.max(grid.height / shape.size().y))
    };
    stated.turn(shape, through_z).scale(scale).offset(|shape| {
        -shape.bounds.center().with_y(shape.bounds.min.y).with_z(Panel::of(shape).body.middle())
    })
}

fn frame_fit(stated: StatedFit, shape: &Shape, builder: &FallbackBuilder) -> Fit {
    /// A frame that is thicker than this many cells is thinned.
    const THICK: f32 = 0.35;
    let grid = builder.grid;
    if builder.width > 1 {
        return wide_fit(stated, shape, grid);
    }
    let scale = |shape: &Shape| {
        let (scale, depth) = (frame_scale(shape, grid), Panel::of(shape).body.length());
        // A thick frame is thinned as a thick wall is.
        let limit = (grid.cell * THICK).max(grid.body().length());
        let is_thick = grid.walls != Walls::Blocks && depth * scale.z > limit;
        let thinned = grid.body().length().max(grid.cell * THICK / 2.0);
        if is_thick { scale.with_z(thinned / depth) } else { scale }
    };
    stated.turn(shape, through_z).scale(scale).offset(|shape| {
        let panel = Panel::of(shape);
        Vec3::new(
            -panel.length.middle(),
            -panel.height.from,
            grid.body().middle() - panel.body.middle(),
        )
    })
}

/// Whether a frame is a block with a tunnel in it.
fn is_deep(frame: &Shape) -> bool {
    frame.size().z > frame.size().x * BLOCK
}

/// Whether there are gaps around a frame, as above the curves of an arch.
fn leaves_gaps(frame: &Shape, opening: Opening, grid: GridMetrics) -> bool {
    /// The fraction of the wall's height that is tested, and of its area that may be open.
    const BELOW_TOP: f32 = 0.97;
    const MAX_OPEN: f32 = 0.01;
    if is_deep(frame) {
        return false;
    }
    let half = grid.cell / 2.0;
    let high = Span { from: 0.0, to: grid.height * BELOW_TOP };
    let around = [
        (Span { from: -half, to: opening.x.from }, high),
        (Span { from: opening.x.to, to: half }, high),
        (opening.x, Span { from: opening.y.to, to: high.to }),
    ];
    let open = |&(x, y): &(Span, Span)| {
        x.length().max(0.0) * y.length().max(0.0) * (1.0 - frame.scan_within(x, y).cover())
    };
    around.iter().map(open).sum::<f32>() > grid.cell * grid.height * MAX_OPEN
}

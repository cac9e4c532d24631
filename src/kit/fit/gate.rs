//! Fits a gate's frame to one cell side. What the kit lacks of frame or leaf is made up.

use glam::{Affine3A, Vec3};

use super::facing::{lengthwise, through_z};
use super::frame::{Opening, Part, take_apart};
use super::leaf::{self, Loose};
use super::shell::{Panel, rise};
use super::{Grid, Stated, described, model_of};
use crate::kit::fallback::Workshop;
use crate::kit::library::Library;
use crate::kit::manifest::{Entry, LeafEntry};
use crate::kit::model::{Model, Node};
use crate::kit::shape::{Shape, Span};
use crate::kit::{Fit, KitError, Mesh, Piece, Role, Walls, cut};
use crate::layout::GateKind;

pub(super) fn fit(
    entry: &Entry,
    library: &Library,
    workshop: &Workshop,
    warnings: &mut Vec<String>,
) -> Result<Piece, KitError> {
    let (model, frame, mut leaves) = parts(entry, library)?;
    let (frame, fit) = if frame.is_empty() {
        let shapes = leaves.iter().map(|leaf| Shape::of(&leaf.part.meshes));
        let sizes = shapes.map(|shape| shape.turned(lengthwise(&shape)).size());
        let (frame, _) = workshop.doorway(sizes.map(|size| size.x / size.y).sum());
        (frame, Stated::from(entry).or_as_modelled())
    } else {
        let fit = frame_fit(entry.into(), &Shape::of(&frame), workshop.grid);
        (walled_in(frame, entry, workshop), fit)
    };
    let meshes = Mesh::merged(frame, fit.transform());
    let opening = Opening::of(&Shape::of(&meshes)).ok_or_else(|| {
        let advice = "name its door as the gate's `leaf`, or correct its `rotation`";
        library.error(&model.id.file, format!("it has no opening to walk through; {advice}"))
    })?;
    if leaves.is_empty() {
        warnings.push(format!("the gate {} has no leaf, so it gets a fallback", model.id.name()));
        leaves.push(made_leaf(workshop, opening, &entry.kinds, fit.transform().inverse()));
    }
    Ok(finish(described(Role::Gate, entry, &model, fit, meshes), leaves, opening, workshop.grid))
}

/// A frame, with wall around it if it does not fill the cell side. The wall is added in the model's
/// space, so that it follows a scale or an offset that the manifest states.
fn walled_in(mut frame: Vec<Mesh>, entry: &Entry, workshop: &Workshop) -> Vec<Mesh> {
    let (shape, grid) = (Shape::of(&frame), workshop.grid);
    let measured =
        frame_fit(Stated { rotation: entry.rotation, ..Stated::default() }, &shape, grid)
            .transform();
    let shape = shape.moved(measured);
    if let Some(opening) = Opening::of(&shape).filter(|&opening| leaves_gaps(&shape, opening, grid))
    {
        frame.extend(Mesh::merged(workshop.infill(&shape, opening), measured.inverse()));
    }
    frame
}

/// A doorway cut from the kit's wall, with a made-up leaf.
pub(super) fn fallback(workshop: &Workshop, kinds: Vec<GateKind>) -> Piece {
    let (meshes, opening) = workshop.doorway(0.68);
    let leaf = made_leaf(workshop, opening, &kinds, Affine3A::IDENTITY);
    let name = if kinds.is_empty() { "fallback door" } else { "fallback bars" };
    finish(
        Piece { kinds, ..Piece::new(name, Role::Gate, meshes) },
        vec![leaf],
        opening,
        workshop.grid,
    )
}

fn made_leaf(
    workshop: &Workshop,
    opening: Opening,
    kinds: &[GateKind],
    to_model: Affine3A,
) -> Loose {
    let meshes =
        if kinds == [GateKind::Boss] { workshop.bars(opening) } else { workshop.planks(opening) };
    Loose {
        part: Part { meshes: Mesh::merged(meshes, to_model), pivot: None },
        entry: LeafEntry::default(),
    }
}

fn finish(mut gate: Piece, leaves: Vec<Loose>, opening: Opening, grid: Grid) -> Piece {
    let body = Panel::of(&Shape::of(&gate.meshes)).body;
    gate.opening = Some(opening.through(body));
    gate.leaves = leaf::hang(leaves, &gate, opening.through(body), grid);
    gate.meshes = cut::without_ground(gate.meshes, grid.cell);
    gate.measure_bounds();
    gate
}

/// The gate's model, its frame, which may be nothing, and its leaves.
fn parts(entry: &Entry, library: &Library) -> Result<(Model, Vec<Mesh>, Vec<Loose>), KitError> {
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
        let pivot = model.nodes().first().map(|node| node.pivot);
        leaves.push(Loose {
            part: Part { meshes: library.decoded(&model, model.meshes())?, pivot },
            entry: leaf.clone(),
        });
        models.push(model);
    }
    let Some(gate) = gate else { return Ok((models.swap_remove(0), Vec::new(), leaves)) };

    let fixed =
        |node: &&Node| !node.meshes.is_empty() && !models.iter().any(|leaf| leaf.holds(node));
    let part = |node: &Node| {
        Ok(Part { meshes: library.decoded(&gate, &node.meshes)?, pivot: Some(node.pivot) })
    };
    let nodes: Vec<Part> =
        gate.nodes().iter().filter(fixed).map(part).collect::<Result<_, KitError>>()?;
    let whole: Vec<Mesh> = nodes.iter().flat_map(|node| node.meshes.clone()).collect();
    if !leaves.is_empty() {
        return Ok((gate, whole, leaves));
    }
    let shape = Shape::of(&whole);
    let rotation = entry.rotation.unwrap_or_else(|| through_z(&shape));
    let loose = |part| Loose { part, entry: LeafEntry::default() };
    Ok(match take_apart(&nodes, rotation) {
        Some((frame, leaves)) => (gate, frame, leaves.into_iter().map(loose).collect()),
        None if Opening::of(&shape.turned(rotation)).is_some() => (gate, whole, Vec::new()),
        None => (gate, Vec::new(), vec![loose(Part { meshes: whole, pivot: nodes[0].pivot })]),
    })
}

fn frame_fit(stated: Stated, shape: &Shape, grid: Grid) -> Fit {
    let scale = |shape: &Shape| {
        let panel = Panel::of(shape);
        let (length, height) = (panel.length.length(), panel.height.length());
        let along = grid.cell / length;
        let fits_under =
            |opening: Opening| (opening.y.to - panel.height.from) * along < grid.height * 0.95;
        if height * along > grid.height && Opening::of(shape).is_some_and(fits_under) {
            // It may be taller than the walls on purpose, to house a portcullis.
            return Vec3::splat(along);
        }
        if length / height < grid.cell / grid.height * 0.8 {
            // A frame for the door alone keeps its shape, and wall is put around it.
            let tall = shape.size().y;
            return Vec3::splat((tall * grid.unit).clamp(grid.height * 0.7, grid.height) / tall);
        }
        let reaches = height * along < grid.height && shape.size().y * along >= grid.height;
        let up = if reaches { along } else { rise(height, along, grid) };
        let fills_cell = grid.walls == Walls::Blocks && is_deep(shape);
        Vec3::new(along, up, if fills_cell { along } else { up })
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
    frame.size().z > frame.size().x * 0.7
}

/// Whether one can see past a frame, as at the shoulders of an arch.
fn leaves_gaps(frame: &Shape, opening: Opening, grid: Grid) -> bool {
    if is_deep(frame) {
        return false;
    }
    let half = grid.cell / 2.0;
    let high = Span { from: 0.0, to: grid.height * 0.97 };
    let around = [
        (Span { from: -half, to: opening.x.from }, high),
        (Span { from: opening.x.to, to: half }, high),
        (opening.x, Span { from: opening.y.to, to: high.to }),
    ];
    let open = |&(x, y): &(Span, Span)| {
        x.length().max(0.0) * y.length().max(0.0) * (1.0 - frame.scan_within(x, y).cover())
    };
    around.iter().map(open).sum::<f32>() > grid.cell * grid.height * 0.01
}

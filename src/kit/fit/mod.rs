//! Fitting: measures each model of a manifest, then turns, scales and moves it onto the grid as its
//! [`Role`] requires. No rule here depends on where a model's origin is.

mod between;
mod changes;
pub(super) mod corner;
pub(super) mod cut_gate;
mod decor;
pub(super) mod facing;
mod fallbacks;
pub(super) mod frame;
mod gate;
mod gate_warnings;
mod leaf;
mod low_gates;
mod motion;
pub(super) mod parts;
mod roomy;
pub(super) mod shell;
pub(super) mod stairs;
mod stand_ins;
mod stated;
pub(super) mod tile;
mod torch;
pub(super) mod trim;

use glam::{Affine3A, Vec3};
use rayon::prelude::*;
use strum::VariantArray;

use super::fallback::{FallbackBuilder, avoid_z_fighting, backing, ledges};
use super::library::Library;
use super::manifest::Entry;
use super::model::Model;
use super::shape::{Dimensions, Shape, Span};
use super::{Fit, Kit, KitError, Manifest, Mesh, Piece, PieceId, Role, Tag, Walls, cut};
pub(super) use gate_warnings::{false_leaves, gate_warnings};
pub(super) use leaf::is_barred;
pub(super) use stand_ins::stand_in_names;
pub(super) use stated::StatedFit;
pub(super) use tile::FLAT_CEILING;
pub(super) use torch::TORCH_TOP;

/// The roles that are fitted last, since they are made to match the fitted walls.
const FITTED_TO_WALLS: [Role; 4] = [Role::Partition, Role::Window, Role::Corner, Role::Gate];

/// The sizes that the main wall sets for every other piece, in metres.
#[derive(Clone, Copy, Debug)]
pub(super) struct GridMetrics {
    pub cell: f32,
    pub height: f32,
    pub walls: Walls,
    /// The scale from the models' units to metres.
    pub unit: f32,
    /// The Z at which thin walls meet end to end.
    joint: f32,
}

impl GridMetrics {
    /// This grid, with thin walls whose back and face are at these Z coordinates.
    pub fn with_slabs(self, back: f32, face: f32) -> Self {
        Self { walls: Walls::Slabs { back, face }, joint: back.midpoint(face), ..self }
    }

    /// Its sizes in the models' own units.
    pub fn dimensions(self) -> Dimensions {
        let blocks = self.walls == Walls::Blocks;
        Dimensions { cell: self.cell / self.unit, height: self.height / self.unit, blocks }
    }

    /// The Z range of a fitted wall, from its back to its face, without trim.
    pub fn body(self) -> Span {
        match self.walls {
            Walls::Slabs { back, face } => Span { from: back, to: face },
            Walls::Blocks => Span { from: -self.cell / 2.0, to: self.cell / 2.0 },
        }
    }
}

/// Measures the main wall or, if there is none, the main floor.
pub(super) fn grid(manifest: &Manifest, library: &Library) -> Result<GridMetrics, KitError> {
    let main = |role| first_max(manifest.entries(role)?, |entry| entry.precedence());
    let entry = main(Role::Wall).or(main(Role::Floor));
    let entry = entry.ok_or_else(|| KitError::NoShell(library.folder.path.clone()))?;
    let model = model_of(entry, library)?;
    let role = if main(Role::Wall).is_some() { Role::Wall } else { Role::Floor };
    let measure = if role == Role::Wall { shell::grid } else { shell::grid_from_floor };
    let shape = Shape::of(&trim::trimmed(role, model.meshes().cloned().collect(), entry));
    measure(manifest, entry.into(), &shape)
        .map_err(|problem| library.error(&model.id.file, problem))
}

/// Fits every piece that `manifest` names, and makes fallbacks for the roles that have none.
pub(super) fn kit(
    manifest: &Manifest,
    library: &Library,
    name: &str,
    mut warnings: Vec<String>,
) -> Result<Kit, KitError> {
    let entries = |role| manifest.entries(role).unwrap_or_default();
    let grid = grid(manifest, library)?;
    warnings.extend(library.warnings(manifest));
    warnings.extend(decor::parts_as_props(entries(Role::Prop), library));
    let roles = Role::VARIANTS.iter().filter(|role| !FITTED_TO_WALLS.contains(role));
    let first = roles.flat_map(|&role| entries(role).iter().map(move |entry| (role, entry)));
    let first = Vec::from_iter(first);
    let furnished = decor::furniture_grid(entries(Role::Prop), library, grid, &mut warnings);
    let mut pieces = fit_each(&first, |&(role, entry)| {
        let is_furniture =
            role == Role::Prop && !matches!(entry.tag, Some(Tag::Pillar | Tag::Stairs));
        piece(role, entry, library, if is_furniture { furnished } else { grid })
    })?;
    tile::pave(&mut pieces, grid.cell);
    let main = |role| fallbacks::main(&pieces, role);
    let builder =
        FallbackBuilder::new(grid, &pieces, [Role::Floor, Role::Wall].map(main), library.style());
    repair(&mut pieces, entries(Role::Floor), &builder);
    let partition = |entry| two_faced(Role::Partition, entry, library, &builder);
    pieces.extend(fit_each(entries(Role::Partition), partition)?);
    let mut lacking = Vec::new();
    let thin = fallbacks::add_shell(&mut pieces, &builder, &mut lacking);
    let window = |entry| two_faced(Role::Window, entry, library, &thin);
    pieces.extend(fit_each(entries(Role::Window), window)?);
    let corner = |entry| corner_piece(entry, library, &builder, &pieces);
    pieces.extend(fit_each(entries(Role::Corner), corner)?);
    let gate = |entry: &Entry| {
        let wide = entry.is_wide().then(|| thin.widened(entry.width()));
        let mut warnings = Vec::new();
        let gate = gate::fit(entry, library, wide.as_ref().unwrap_or(&builder), &mut warnings)?;
        Ok((gate, warnings))
    };
    for (gate, more) in fit_each(entries(Role::Gate), gate)? {
        pieces.push(gate);
        // One model may serve as several kinds of gate.
        let unsaid = Vec::from_iter(more.into_iter().filter(|warning| !warnings.contains(warning)));
        warnings.extend(unsaid);
    }
    fallbacks::add_others(&mut pieces, &builder, &thin, &mut lacking);
    fallbacks::add_wide_gates(&mut pieces, &thin);
    fallbacks::add_stairs(&mut pieces, &builder);
    pieces.extend(between::partitions(&pieces, &thin));
    pieces.extend(stand_ins::for_kit(&pieces, manifest, grid, builder.is_modern()));
    if !lacking.is_empty() {
        let roles = Vec::from_iter(lacking.iter().map(Role::to_string)).join(", ");
        warnings
            .push(format!("the kit has no model for these roles, so they get fallbacks: {roles}"));
    }

    pieces.par_iter_mut().for_each(|piece| {
        piece.is_changed = !changes::is_as_modelled(piece, library);
        builder.map_textures(piece);
    });
    pieces.sort_by_key(|piece| piece.role);
    for (id, piece) in (0..).zip(&mut pieces) {
        piece.id = PieceId(id);
    }
    low_gates::add(&mut pieces, grid.height);
    let stated_name = manifest.name.as_deref().filter(|name| !name.trim().is_empty());
    Ok(Kit {
        name: stated_name.unwrap_or(name).into(),
        cell_size: grid.cell,
        wall_height: grid.height,
        walls: grid.walls,
        lighting: manifest.light.lighting(builder.is_modern()),
        surfaces: pieces.par_iter().map(super::surface::Surface::of).collect(),
        pieces: pieces.into(),
        decor: manifest.decor().into(),
        room_kits: Vec::new(),
        warnings,
        unused: Default::default(),
        sources: Default::default(),
        profile: Default::default(),
        tag_cache: Default::default(),
    })
}

/// Runs `fit` on each entry in parallel. If several fail, returns the first entry's error.
fn fit_each<'e, E: Sync, T: Send>(
    entries: &'e [E],
    fit: impl Fn(&'e E) -> Result<T, KitError> + Send + Sync,
) -> Result<Vec<T>, KitError> {
    entries.par_iter().with_max_len(1).map(fit).collect::<Vec<_>>().into_iter().collect()
}

/// The item with the greatest `weight`. The first wins a tie.
pub(super) fn first_max<T>(
    all: impl IntoIterator<Item = T>,
    weight: impl Fn(&T) -> f32,
) -> Option<T> {
    all.into_iter().min_by(|a, b| weight(b).total_cmp(&weight(a)))
}

fn model_of(entry: &Entry, library: &Library) -> Result<Model, KitError> {
    library.model(entry.file.as_deref().unwrap_or_default(), entry.node.as_deref())
}

/// Fits a piece of any role except a gate or a corner.
fn piece(
    role: Role,
    entry: &Entry,
    library: &Library,
    grid: GridMetrics,
) -> Result<Piece, KitError> {
    let model = model_of(entry, library)?;
    let mut meshes = trim::trimmed(role, library.finished(model.meshes()), entry);
    for part in entry.parts() {
        let part_meshes =
            library.finished(library.model(&part.file, part.node.as_deref())?.meshes());
        let place = Affine3A::from_translation(part.offset.unwrap_or_default());
        meshes.extend(Mesh::merged(part_meshes, place));
    }
    if role == Role::Floor {
        meshes = tile::restored(meshes);
    }
    let (shape, stated) = (Shape::of(&meshes), StatedFit::from(entry));
    let tag = decor::tag(role, entry, &model);
    if role == Role::Stairs {
        let fitted = stairs::flight(stated, meshes, grid);
        let (fit, meshes, form) =
            fitted.map_err(|problem| library.error(&model.id.file, problem))?;
        return Ok(Piece { form, ..piece_from_entry(role, entry, &model, fit, meshes) });
    }
    let fit = match role {
        Role::Floor | Role::Ceiling => tile::fit(role, stated, &shape, grid),
        Role::Wall | Role::Partition | Role::Window => shell::wall(stated, &shape, grid),
        Role::Post => Ok(shell::post(stated, &shape, grid)),
        Role::Gate | Role::Corner | Role::Stairs => {
            unreachable!("they are fitted in their own ways")
        }
        Role::Steps | Role::Riser | Role::Portal | Role::Water => {
            unreachable!("they take no models")
        }
        Role::Rail => Ok(stairs::rail(stated, &shape, grid)),
        Role::Torch => Ok(torch::fit(stated, &model, &shape, grid)),
        Role::Key => Ok(decor::key(stated, &shape, grid)),
        Role::Prop => tag
            .map(|tag| decor::prop(tag, stated, &model, &shape, grid))
            .ok_or("its name does not say what kind of prop it is; give it a `tag`"),
    };
    let fit = fit.map_err(|problem| library.error(&model.id.file, problem))?;
    let mut meshes = Mesh::merged(meshes, fit.transform());
    if role.is_slab() && entry.scale.is_none() {
        shell::shorten_trim(&mut meshes, grid.cell);
    }
    if entry.backed == Some(true) {
        meshes.extend(backing(&meshes, grid));
    }
    if role == Role::Ceiling && meshes.iter().any(|mesh| mesh.material.double_sided) {
        meshes = cut::without_cell_sides(meshes, grid.cell);
    }
    let mut piece = Piece { tag, ..piece_from_entry(role, entry, &model, fit, meshes) };
    let of_group = || decor::flame_in_group(&model).filter(|_| tag == Some(Tag::Arrangement));
    piece.flame = entry
        .flame
        .or_else(of_group)
        .map(|at| fit.transform().transform_point3(at))
        .or_else(|| decor::flame(&piece));
    Ok(piece)
}

/// Fits a partition or a window: a thin wall that is centred on its cell side and has a back.
fn two_faced(
    role: Role,
    entry: &Entry,
    library: &Library,
    builder: &FallbackBuilder,
) -> Result<Piece, KitError> {
    let mut piece = piece(role, entry, library, builder.grid.with_slabs(0.0, 0.0))?;
    if !builder.has_back(&piece.meshes) {
        piece.meshes = builder.back_to_back(&piece.meshes, Shape::of(&piece.meshes).scan().body());
        piece.measure_bounds();
    }
    builder.between_rooms(&piece).seal(&mut piece);
    Ok(piece)
}

fn corner_piece(
    entry: &Entry,
    library: &Library,
    builder: &FallbackBuilder,
    others: &[Piece],
) -> Result<Piece, KitError> {
    let (model, grid) = (model_of(entry, library)?, builder.grid);
    let meshes = library.finished(model.meshes());
    let wall = fallbacks::main(others, Role::Wall);
    let two_faced = wall.is_some_and(|wall| builder.suits_both_sides(&wall.meshes));
    let (fit, shape) = corner::fit(entry.into(), entry.shape, &meshes, grid, two_faced)
        .map_err(|problem| library.error(&model.id.file, problem))?;
    let depth = wall.map_or(grid.body(), |wall| wall.bounds.z());
    let meshes = corner::with_short_arms(Mesh::merged(meshes, fit.transform()), shape, grid, depth);
    Ok(Piece { shape: Some(shape), ..piece_from_entry(Role::Corner, entry, &model, fit, meshes) })
}

/// A piece with these fitted meshes, and the settings of its manifest entry.
fn piece_from_entry(
    role: Role,
    entry: &Entry,
    model: &Model,
    fit: Fit,
    meshes: Vec<Mesh>,
) -> Piece {
    Piece {
        file: Some(model.id.file.clone()),
        node: model.id.node.clone(),
        fit,
        weight: entry.weight.unwrap_or(1.0),
        family: entry.family.clone().unwrap_or_default(),
        kinds: entry.kinds.clone(),
        width: entry.width(),
        ..Piece::new(model.id.name(), role, meshes)
    }
}

/// Repairs cracks, open tops and z-fighting. `pieces` must begin with those of `floors`.
fn repair(pieces: &mut [Piece], floors: &[Entry], builder: &FallbackBuilder) {
    let cell = builder.grid.cell;
    let walls = pieces.iter().filter(|piece| piece.role == Role::Wall);
    let wall_ledges: Vec<_> = walls.flat_map(|wall| ledges(wall, cell)).collect();
    for (floor, entry) in pieces.iter_mut().zip(floors) {
        if entry.scale.or(entry.offset).is_none() {
            avoid_z_fighting(floor, &wall_ledges, cell);
        }
    }
    pieces.par_iter_mut().for_each(|piece| builder.seal(piece));
}

/// The offset that stands a shape on the floor, centred on the origin.
fn standing(shape: &Shape) -> Vec3 {
    -shape.bounds.center().with_y(shape.bounds.min.y)
}

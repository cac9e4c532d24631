//! Fitting: measures each piece of a manifest, and moves it to where its [`Role`] says it belongs.
//! No rule here looks at where a model's origin is, so any pivot will do.

pub(super) mod breach;
mod changes;
pub(super) mod corner;
mod decor;
mod doubts;
pub(super) mod facing;
mod fallbacks;
pub(super) mod frame;
mod gate;
mod leaf;
mod motion;
pub(super) mod parts;
pub(super) mod shell;
pub(super) mod stairs;
mod stated;
pub(super) mod tile;
mod torch;

use glam::Vec3;
use rayon::prelude::*;
use strum::VariantArray;

use super::fallback::{Workshop, ledges, settle};
use super::library::Library;
use super::manifest::Entry;
use super::model::Model;
use super::shape::{Shape, Span};
use super::{Fit, Kit, KitError, Manifest, Mesh, Piece, PieceId, Role, Walls};
pub(super) use doubts::{doubts, false_leaves};
pub(super) use leaf::is_barred;
pub(super) use stated::Stated;
pub(super) use tile::FLAT_CEILING;
pub(super) use torch::TORCH_TOP;

/// The roles that are fitted last, since they are made to match the fitted walls.
const FITTED_TO_WALLS: [Role; 4] = [Role::Partition, Role::Window, Role::Corner, Role::Gate];

/// What the main wall decides for every other piece.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub cell: f32,
    pub height: f32,
    pub walls: Walls,
    /// From the models' units to metres.
    pub unit: f32,
    /// The depth at which slabs meet end to end.
    joint: f32,
}

impl Grid {
    /// The same, with slabs of this depth for its walls.
    pub fn with_slabs(self, back: f32, face: f32) -> Self {
        Self { walls: Walls::Slabs { back, face }, joint: back.midpoint(face), ..self }
    }

    /// The depths of a fitted wall's back and face.
    pub fn body(self) -> Span {
        match self.walls {
            Walls::Slabs { back, face } => Span { from: back, to: face },
            Walls::Blocks => Span { from: -self.cell / 2.0, to: self.cell / 2.0 },
        }
    }
}

/// Measures the main wall or, if there is none, the main floor.
pub(super) fn grid(manifest: &Manifest, library: &Library) -> Result<Grid, KitError> {
    let main = |role| heaviest(manifest.entries(role)?, |entry| entry.weight.unwrap_or(1.0));
    let entry = main(Role::Wall).or(main(Role::Floor));
    let entry = entry.ok_or_else(|| KitError::NoShell(library.folder.path.clone()))?;
    let model = model_of(entry, library)?;
    let measure = if main(Role::Wall).is_some() { shell::grid } else { shell::grid_from_floor };
    measure(manifest, entry.into(), &model.shape())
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
    let first =
        Vec::from_iter(roles.flat_map(|&role| entries(role).iter().map(move |it| (role, it))));
    let mut pieces = fit_each(&first, |&(role, entry)| piece(role, entry, library, grid))?;
    tile::pave(&mut pieces, grid.cell);
    let main = |role| fallbacks::main(&pieces, role);
    let workshop = Workshop::new(grid, main(Role::Floor), main(Role::Wall), library.style());
    mend(&mut pieces, entries(Role::Floor), &workshop);
    let partition = |entry| two_faced(Role::Partition, entry, library, &workshop);
    pieces.extend(fit_each(entries(Role::Partition), partition)?);
    let mut lacking = Vec::new();
    let thin = fallbacks::add_shell(&mut pieces, &workshop, &mut lacking);
    pieces
        .extend(fit_each(entries(Role::Window), |it| two_faced(Role::Window, it, library, &thin))?);
    pieces.extend(fit_each(entries(Role::Corner), |it| {
        corner_piece(it, library, &workshop, &pieces)
    })?);
    let gate = |entry: &Entry| {
        let (wide, mut warnings) =
            (entry.is_wide().then(|| thin.widened(entry.width())), Vec::new());
        gate::fit(entry, library, wide.as_ref().unwrap_or(&workshop), &mut warnings)
            .map(|it| (it, warnings))
    };
    for (gate, more) in fit_each(entries(Role::Gate), gate)? {
        pieces.push(gate);
        warnings.extend(more);
    }
    fallbacks::add_others(&mut pieces, &workshop, &thin, &mut lacking);
    fallbacks::add_stairs(&mut pieces, &workshop);
    if !lacking.is_empty() {
        let roles = Vec::from_iter(lacking.iter().map(Role::to_string)).join(", ");
        warnings
            .push(format!("the kit has no model for these roles, so they get fallbacks: {roles}"));
    }

    pieces
        .par_iter_mut()
        .for_each(|piece| piece.is_changed = !changes::is_as_modelled(piece, library));
    pieces.sort_by_key(|piece| piece.role);
    (0..).zip(&mut pieces).for_each(|(id, piece)| piece.id = PieceId(id));
    Ok(Kit {
        name: manifest
            .name
            .as_deref()
            .filter(|name| !name.trim().is_empty())
            .unwrap_or(name)
            .into(),
        cell_size: grid.cell,
        wall_height: grid.height,
        walls: grid.walls,
        lighting: manifest.light.lighting(workshop.is_modern()),
        surfaces: pieces.par_iter().map(super::surface::Surface::of).collect(),
        pieces: pieces.into(),
        decor: manifest.decor().into(),
        room_kits: Vec::new(),
        warnings,
        left_out: Default::default(),
        sources: Default::default(),
        profile: Default::default(),
    })
}

/// On all cores. If several fail, the error is that of the first.
fn fit_each<'e, E: Sync, T: Send>(
    entries: &'e [E],
    fit: impl Fn(&'e E) -> Result<T, KitError> + Send + Sync,
) -> Result<Vec<T>, KitError> {
    entries.par_iter().with_max_len(1).map(fit).collect::<Vec<_>>().into_iter().collect()
}

/// The first of those with the greatest weight.
pub(super) fn heaviest<T>(
    all: impl IntoIterator<Item = T>,
    weight: impl Fn(&T) -> f32,
) -> Option<T> {
    all.into_iter().min_by(|a, b| weight(b).total_cmp(&weight(a)))
}

fn model_of(entry: &Entry, library: &Library) -> Result<Model, KitError> {
    library.model(entry.file.as_deref().unwrap_or_default(), entry.node.as_deref())
}

/// A piece of any role but those that are [`FITTED_TO_WALLS`].
fn piece(role: Role, entry: &Entry, library: &Library, grid: Grid) -> Result<Piece, KitError> {
    let model = model_of(entry, library)?;
    let mut meshes = library.finished(model.meshes());
    if role == Role::Floor {
        meshes = tile::restored(meshes);
    }
    let (shape, stated) = (Shape::of(&meshes), Stated::from(entry));
    let tag = decor::tag(role, entry, &model);
    if role == Role::Stairs {
        let fitted = stairs::flight(stated, meshes, grid);
        let (fit, meshes, form) =
            fitted.map_err(|problem| library.error(&model.id.file, problem))?;
        return Ok(Piece { form, ..described(role, entry, &model, fit, meshes) });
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
    let mut piece = Piece { tag, ..described(role, entry, &model, fit, meshes) };
    piece.flame =
        entry.flame.map(|at| fit.transform().transform_point3(at)).or_else(|| decor::flame(&piece));
    Ok(piece)
}

/// A partition or a window: a slab that is centred on its side, with a back.
fn two_faced(
    role: Role,
    entry: &Entry,
    library: &Library,
    workshop: &Workshop,
) -> Result<Piece, KitError> {
    let mut piece = piece(role, entry, library, workshop.grid.with_slabs(0.0, 0.0))?;
    if !workshop.has_back(&piece.meshes) {
        piece.meshes = workshop.back_to_back(&piece.meshes, Shape::of(&piece.meshes).scan().body());
        piece.measure_bounds();
    }
    workshop.between_rooms(&piece).caulk(&mut piece);
    Ok(piece)
}

fn corner_piece(
    entry: &Entry,
    library: &Library,
    workshop: &Workshop,
    others: &[Piece],
) -> Result<Piece, KitError> {
    let (model, grid) = (model_of(entry, library)?, workshop.grid);
    let meshes = library.finished(model.meshes());
    let wall = fallbacks::main(others, Role::Wall);
    let two_faced = wall.is_some_and(|wall| workshop.suits_both_sides(&wall.meshes));
    let (fit, shape) = corner::fit(entry.into(), entry.shape, &meshes, grid, two_faced)
        .map_err(|problem| library.error(&model.id.file, problem))?;
    let depth = wall.map_or(grid.body(), |it| Span { from: it.bounds.min.z, to: it.bounds.max.z });
    let meshes = corner::with_short_arms(Mesh::merged(meshes, fit.transform()), shape, grid, depth);
    Ok(Piece { shape: Some(shape), ..described(Role::Corner, entry, &model, fit, meshes) })
}

fn described(role: Role, entry: &Entry, model: &Model, fit: Fit, meshes: Vec<Mesh>) -> Piece {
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

/// `pieces` begins with those of the entries `floors`.
fn mend(pieces: &mut [Piece], floors: &[Entry], workshop: &Workshop) {
    let cell = workshop.grid.cell;
    let walls = pieces.iter().filter(|piece| piece.role == Role::Wall);
    let wall_ledges: Vec<_> = walls.flat_map(|wall| ledges(wall, cell)).collect();
    for (floor, entry) in pieces.iter_mut().zip(floors) {
        if entry.scale.or(entry.offset).is_none() {
            settle(floor, &wall_ledges, cell);
        }
    }
    pieces.par_iter_mut().for_each(|piece| workshop.caulk(piece));
}

/// The offset that stands a shape on the floor, around the origin.
fn standing(shape: &Shape) -> Vec3 {
    -shape.bounds.center().with_y(shape.bounds.min.y)
}

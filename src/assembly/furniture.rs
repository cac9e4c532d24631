//! The furniture of one room as a list, for a designer to change.

use glam::{Vec2, Vec3Swizzles};

use super::{Options, Placed, Shell, dressing};
use crate::edit::Edit;
use crate::kit::{Kit, Piece, Role, Tag};
use crate::layout::{Cell, Level, Prop};

/// A placed piece matches a prop if it is within this many cells of it.
const NEAR: f32 = 0.6;

/// The props of one room, or of one cell of corridor, as they stand now.
///
/// ```
/// use undercroft::assembly::Furniture;
/// use undercroft::edit::History;
/// use undercroft::{Kit, Recipe, generate::generate};
///
/// let (mut layout, kit) = (generate(&Recipe::default())?, Kit::built_in("stone")?);
/// let middle = layout.boss_room().unwrap().center;
/// let mut furniture = Furniture::at(middle, &layout, &kit, Default::default());
/// furniture.turn(0, 45);
/// History::default().apply(&mut layout, furniture.into_edit())?;
/// assert!(layout.boss_room().unwrap().details().is_furnished_by_hand);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Furniture {
    cell: Cell,
    /// The props. The methods take indices into this list.
    pub props: Vec<Prop>,
}

impl Furniture {
    /// The furniture of the room that holds `cell`, without torches, keys, columns or the entrance.
    pub fn at(cell: Cell, level: &Level, kit: &Kit, options: Options) -> Self {
        let mut props = Vec::from_iter(level.props_with(cell).cloned());
        if level.is_floor(cell) {
            props.extend(dressing::furniture_at(&Shell::new(level, kit), options, cell));
        }
        Self { cell, props }
    }

    /// The props that a room at `cell` can be given from `kit`.
    pub fn palette<'a>(cell: Cell, level: &Level, kit: &'a Kit) -> Vec<&'a Piece> {
        let props = kit.in_role_of(kit.room_kit_of(level.room_at(cell)), Role::Prop);
        props.filter(|piece| piece.tag != Some(Tag::Stairs)).collect()
    }

    /// The index of the prop that `placed` was made from, if any.
    pub fn find(&self, placed: &Placed, kit: &Kit) -> Option<usize> {
        let (piece, at) = (kit.piece(placed.piece), placed.translation.xz() / kit.cell_size());
        let lift = (placed.translation.y - placed.ground) / kit.wall_height();
        let is_like = |prop: &Prop| {
            let tag = Tag::named(&prop.tag);
            prop.model.as_ref() == Some(&piece.name)
                || placed.is_by_hand && tag.is_none_or(|tag| piece.tag == Some(tag))
        };
        let distance_to = |prop: &Prop| {
            prop.point().distance(at) + (f32::from(prop.lift) / Prop::UNIT - lift).abs() / 2.0
        };
        let near = self.props.iter().enumerate().filter(|(_, prop)| {
            prop.cell == placed.cell && is_like(prop) && distance_to(prop) < NEAR
        });
        let (index, _) = near.min_by(|a, b| distance_to(a.1).total_cmp(&distance_to(b.1)))?;
        (placed.role == Role::Prop).then_some(index)
    }

    /// Stands a model at a [`point`](Prop::point), on top of any prop that is there.
    pub fn add(&mut self, piece: &Piece, kit: &Kit, point: Vec2) {
        let tag = piece.tag.map(|tag| tag.to_string()).unwrap_or_default();
        let size =
            piece.bounds.size() / glam::Vec3::splat(kit.cell_size()).with_y(kit.wall_height());
        self.props.push(Prop {
            model: Some(piece.name.clone()),
            size: Some((size * Prop::UNIT).round().as_u16vec3().into()),
            ..Prop::new(tag, self.cell)
        });
        self.set_down(self.props.len() - 1, point, &[]);
    }

    /// Moves a prop to a [`point`](Prop::point), with all that stands on it.
    pub fn move_to(&mut self, index: usize, point: Vec2) {
        let Some(prop) = self.props.get(index) else { return };
        let (by, load) = (point - prop.point(), self.load_of(index));
        self.set_down(index, point, &load);
        for other in load {
            let point = self.props[other].point() + by;
            self.props[other].move_to(point);
        }
    }

    /// Turns a prop anticlockwise, with all that stands on it.
    pub fn turn(&mut self, index: usize, degrees: i16) {
        let Some(pivot) = self.props.get(index).map(Prop::point) else { return };
        let (degrees, turn) = (degrees % 360, Vec2::from_angle(-f32::from(degrees).to_radians()));
        for turned in self.load_of(index).into_iter().chain([index]) {
            let prop = &mut self.props[turned];
            prop.degrees = (prop.degrees % 360 + degrees).rem_euclid(360);
            prop.move_to(pivot + turn.rotate(prop.point() - pivot));
        }
    }

    /// Removes a prop, with all that stands on it.
    pub fn remove(&mut self, index: usize) {
        let (load, mut places) = (self.load_of(index), 0..);
        self.props
            .retain(|_| places.next().is_some_and(|nth| nth != index && !load.contains(&nth)));
    }

    /// The edit that gives the room these props, and no others from then on.
    pub fn into_edit(self) -> Edit {
        Edit::Furnish(self.cell, self.props)
    }

    /// Moves a prop to `point`, on top of any larger prop there that is not part of its `load`.
    fn set_down(&mut self, index: usize, point: Vec2, load: &[usize]) {
        let footprint = |prop: &Prop| prop.size.map_or(0, |[x, _, z]| u32::from(x) * u32::from(z));
        let own = footprint(&self.props[index]);
        let others = (0..self.props.len()).filter(|nth| *nth != index && !load.contains(nth));
        let larger = others.map(|nth| &self.props[nth]).filter(|prop| footprint(prop) > own);
        let top = |prop: &Prop| prop.lift.saturating_add(prop.size.map_or(1, |size| size[1]));
        let lift = larger.filter(|prop| carries(prop, point)).map(top).max().unwrap_or(0);
        let old = std::mem::replace(&mut self.props[index].lift, lift);
        self.props[index].move_to(point);
        for &other in load {
            self.props[other].lift = (self.props[other].lift - old).saturating_add(lift);
        }
    }

    /// The indices of the props that stand on this one.
    fn load_of(&self, index: usize) -> Vec<usize> {
        let Some(under) = self.props.get(index) else { return Vec::new() };
        let is_on_it = |prop: &Prop| prop.lift > under.lift && carries(under, prop.point());
        (0..self.props.len()).filter(|&other| is_on_it(&self.props[other])).collect()
    }
}

/// Whether `point` is over `prop`. Nothing stands on a hanging.
fn carries(prop: &Prop, point: Vec2) -> bool {
    let own = Vec2::from_angle(f32::from(prop.degrees).to_radians()).rotate(point - prop.point());
    let half =
        prop.size.map_or(Vec2::ZERO, |[x, _, z]| Vec2::new(x.into(), z.into()) / Prop::UNIT / 2.0);
    own.abs().cmplt(half).all() && Tag::named(&prop.tag) != Some(Tag::Hanging)
}

//! The furniture of one room as a list, for a designer to change.

use glam::{Vec2, Vec3Swizzles};

use super::{Options, Placed, Shell, dressing};
use crate::edit::Edit;
use crate::kit::{Kit, Role, Tag};
use crate::layout::{Cell, Level, Prop};

/// A placed piece matches a prop if it is within this many cells of it.
const NEAR: f32 = 0.6;
/// A seat belongs to a table if its middle is within this many cells of the table's edge.
const SEAT_REACH: f32 = 0.3;

/// The props of one room, or of one cell of corridor, as they stand now.
///
/// Its methods take the indices of some of its props. What stands on those goes with them, and so do
/// the seats of a table.
///
/// ```
/// use undercroft::assembly::Furniture;
/// use undercroft::edit::History;
/// use undercroft::{Kit, Recipe, generate::generate};
///
/// let (mut layout, kit) = (generate(&Recipe::default())?, Kit::built_in("stone")?);
/// let middle = layout.boss_room().unwrap().center;
/// let mut furniture = Furniture::at(middle, &layout, &kit, Default::default());
/// furniture.turn(&[0], 45);
/// History::default().apply(&mut layout, furniture.into_edit())?;
/// assert!(layout.boss_room().unwrap().details().is_furnished_by_hand);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Furniture {
    cell: Cell,
    /// The props.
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

    /// All that can be [added](Self::add) to a room of `level`, by name: each arrangement that `kit`
    /// can make, and then each of its props.
    pub fn palette(level: &Level, kit: &Kit) -> Vec<(String, Vec<Prop>)> {
        let mut pieces = Vec::from_iter(kit.in_role_of_any_kit(Role::Prop));
        pieces.retain(|piece| piece.tag != Some(Tag::Stairs));
        pieces.sort_by_key(|piece| (piece.tag, &piece.name));
        let alone = pieces
            .into_iter()
            .map(|piece| (piece.name.clone(), vec![dressing::prop_of(piece, kit)]));
        dressing::arrangements(level, kit).into_iter().chain(alone).collect()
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

    /// Appends `props`, which stand around the middle of cell (0, 0), turned anticlockwise and moved
    /// to a [`point`](Prop::point). One alone goes on top of any larger prop that is there.
    pub fn add(&mut self, props: &[Prop], point: Vec2, degrees: i16) {
        let first = self.props.len();
        self.props.extend_from_slice(props);
        for prop in &mut self.props[first..] {
            prop.turn_about(Vec2::ZERO, degrees);
            prop.move_to(prop.point() + point);
        }
        if props.len() == 1 {
            self.set_down(first, &[first]);
        }
    }

    /// The `chosen` props as [`add`](Self::add) takes them. The first is in the middle.
    pub fn copy(&self, chosen: &[usize]) -> Vec<Prop> {
        let mut props =
            Vec::from_iter(self.group(chosen).into_iter().map(|nth| self.props[nth].clone()));
        let middle = props.first().map_or(Vec2::ZERO, Prop::point);
        let floor = props.iter().map(|prop| prop.lift).min().unwrap_or(0);
        for prop in &mut props {
            prop.move_to(prop.point() - middle);
            prop.lift -= floor;
        }
        props
    }

    /// Moves the `chosen` props so that the first is at a [`point`](Prop::point). One alone goes on
    /// top of any larger prop that is there.
    pub fn move_to(&mut self, chosen: &[usize], point: Vec2) {
        let group = self.group(chosen);
        let Some(&first) = group.first() else { return };
        let by = point - self.props[first].point();
        for &nth in &group {
            let point = self.props[nth].point() + by;
            self.props[nth].move_to(point);
        }
        if chosen.len() == 1 {
            self.set_down(first, &group);
        }
    }

    /// Turns the `chosen` props anticlockwise, about the first.
    pub fn turn(&mut self, chosen: &[usize], degrees: i16) {
        let group = self.group(chosen);
        let Some(pivot) = group.first().map(|&first| self.props[first].point()) else { return };
        for nth in group {
            self.props[nth].turn_about(pivot, degrees);
        }
    }

    /// Removes the `chosen` props.
    pub fn remove(&mut self, chosen: &[usize]) {
        let (group, mut places) = (self.group(chosen), 0..);
        self.props.retain(|_| places.next().is_some_and(|nth| !group.contains(&nth)));
    }

    /// The indices of the `chosen` props, and then of those that go with them.
    pub fn group(&self, chosen: &[usize]) -> Vec<usize> {
        let mut group = Vec::new();
        let mut pending = std::collections::VecDeque::from_iter(chosen.iter().copied());
        while let Some(next) = pending.pop_front() {
            if next < self.props.len() && !group.contains(&next) {
                group.push(next);
                pending.extend((0..self.props.len()).filter(|&other| self.belongs_to(other, next)));
            }
        }
        group
    }

    /// The edit that gives the room these props, and no others from then on.
    pub fn into_edit(self) -> Edit {
        Edit::Furnish(self.cell, self.props)
    }

    /// Whether one prop stands on another, or is a seat that is nearer to it than to any other table.
    fn belongs_to(&self, part: usize, whole: usize) -> bool {
        let (prop, owner) = (&self.props[part], &self.props[whole]);
        let is = |prop: &Prop, tag| Tag::named(&prop.tag) == Some(tag);
        let gap = |table: &Prop| gap_to(table, prop.point());
        let is_its_seat = || {
            let mut tables = self.props.iter().filter(|other| is(other, Tag::Table));
            gap(owner) < SEAT_REACH && tables.all(|other| gap(other) >= gap(owner))
        };
        prop.lift > owner.lift && carries(owner, prop.point())
            || is(prop, Tag::Seat) && is(owner, Tag::Table) && is_its_seat()
    }

    /// Lifts or lowers `group` so that its member `index` rests on the floor or on a larger prop.
    fn set_down(&mut self, index: usize, group: &[usize]) {
        let footprint = |prop: &Prop| prop.size.map_or(0, |[x, _, z]| u32::from(x) * u32::from(z));
        let own = &self.props[index];
        let others = (0..self.props.len()).filter(|nth| !group.contains(nth));
        let larger =
            others.map(|nth| &self.props[nth]).filter(|prop| footprint(prop) > footprint(own));
        let top = |prop: &Prop| prop.lift.saturating_add(prop.size.map_or(1, |size| size[1]));
        let lift = larger.filter(|prop| carries(prop, own.point())).map(top).max().unwrap_or(0);
        let old = own.lift;
        for &nth in group {
            self.props[nth].lift = self.props[nth].lift.saturating_sub(old).saturating_add(lift);
        }
    }
}

/// How far `point` is outside the footprint of `prop`, in cells. It is negative inside.
fn gap_to(prop: &Prop, point: Vec2) -> f32 {
    let own = Vec2::from_angle(f32::from(prop.degrees).to_radians()).rotate(point - prop.point());
    let half =
        prop.size.map_or(Vec2::ZERO, |[x, _, z]| Vec2::new(x.into(), z.into()) / Prop::UNIT / 2.0);
    (own.abs() - half).max_element()
}

/// Whether `point` is over `prop`. Nothing stands on a hanging.
pub(super) fn carries(prop: &Prop, point: Vec2) -> bool {
    gap_to(prop, point) < 0.0 && !prop.is_hanging()
}

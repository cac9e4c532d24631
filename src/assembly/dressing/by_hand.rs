//! Props that a designer placed: turns a level's [`Prop`] records into pieces of any kit, and back.

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};

use super::catalog::Catalog;
use super::site::Site;
use super::spot::Item;
use crate::assembly::Placed;
use crate::assembly::furniture::carries;
use crate::kit::{Bounds, Kit, Piece, Role, Tag};
use crate::layout::{Cell, Prop, Side};
use crate::terms::Arrangement;

/// A model is not rescaled if its size is within this many record units of the recorded size.
const SAME_SIZE: f32 = 1.0;
/// A length under this many record units is too imprecise to scale by.
const TOO_THIN: f32 = 30.0;
/// A prop whose base is above this fraction of the wall height stands on another prop.
const OFF_THE_FLOOR: f32 = 0.02;

/// Places the level's own props that are in the site's plot, even if they overlap something.
pub(super) fn place(site: &mut Site) {
    let (plot, first) = (site.plot, site.placed().len());
    let props = site.shell.level.props_in(plot.bounds).filter(|prop| plot.has(prop.cell));
    let mut props = Vec::from_iter(props);
    // Hangings go last, since only they are left out when something is in their way.
    props.sort_by_key(|prop| (!prop.is_hanging(), prop.lift));
    for prop in props {
        match item_for(prop, site) {
            Some(item) if item.piece.tag == Some(Tag::Hanging) => hang(site, prop, item),
            Some(item) => stand(site, prop, item, first),
            None => {}
        }
    }
    site.mark_by_hand(first);
}

/// The model that `prop` names or, failing that, the nearest in size of those with its tag.
fn item_for<'a>(prop: &Prop, site: &Site<'a>) -> Option<Item<'a>> {
    let kit = site.shell.kit;
    let wanted = prop.size.map(|size| Vec3::from(size.map(f32::from)));
    let size = |piece: &Piece| piece.bounds.size() / unit(kit);
    let mismatch =
        |piece: &Piece| wanted.map_or(-piece.weight, |wanted| wanted.distance(size(piece)));
    let own =
        prop.model.as_ref().and_then(|model| site.catalog.props().find(|prop| prop.name == *model));
    let piece = own.or_else(|| {
        site.catalog.tagged(&prop.tag).iter().min_by(|a, b| mismatch(a).total_cmp(&mismatch(b)))
    })?;
    let differs = |wanted: &Vec3| (wanted - size(piece)).abs().max_element() > SAME_SIZE;
    let Some(wanted) = wanted.filter(differs) else {
        return Some(piece.into());
    };
    let ratios =
        Vec3::select(size(piece).cmpgt(Vec3::splat(TOO_THIN)), wanted / size(piece), Vec3::MAX);
    let across = ratios.xz().min_element();
    let scale = match (piece.tag, own) {
        (Some(Tag::Pillar), _) => Vec3::new(across, ratios.y, across),
        (_, Some(_)) => Vec3::splat(ratios.min_element()),
        (_, None) => Vec3::splat(across.min(1.0)),
    };
    Some(Item { scale: Vec3::select(scale.cmplt(Vec3::MAX), scale, Vec3::ONE), ..piece.into() })
}

/// The size of one record unit along each axis, in metres.
fn unit(kit: &Kit) -> Vec3 {
    Vec3::splat(kit.cell_size()).with_y(kit.wall_height()) / Prop::UNIT
}

fn hang(site: &mut Site, prop: &Prop, item: Item) {
    let offset = Vec2::from(prop.offset.map(f32::from)) / Prop::UNIT * site.cell;
    if let Some(wall) = site.shell.level.wall_of(prop) {
        let (middle, ..) = site.shell.wall_pose(wall);
        let from_middle = (prop.cell.to_world(site.cell) - middle).xz() + offset;
        let along = from_middle.dot(-site.shell.outline.inward(wall).perp());
        if site.hang(item, wall, along).is_none() {
            site.hang(item, wall, 0.0);
        }
    }
}

/// Stands `prop` on the floor, or on one of the site's props from index `first` on.
fn stand(site: &mut Site, prop: &Prop, item: Item, first: usize) {
    let (kit, point) = (site.shell.kit, prop.point() * site.cell);
    let at = Vec3::new(point.x, 0.0, point.y);
    let yaw = f32::from(prop.degrees).to_radians();
    let mut placed = Placed { yaw, scale: item.scale, ..Placed::new(item.piece, prop.cell, at) };
    let bounds_of = |placed: &Placed| placed.bounds(kit);
    // Walls differ in thickness from kit to kit.
    let sides = prop.cell.sides();
    for wall in sides.into_iter().filter(|&wall| site.plot.has_straight_wall(wall)) {
        let (bounds, outward) = (bounds_of(&placed), wall.facing.to_world());
        let reach = bounds.min.dot(outward).max(bounds.max.dot(outward));
        let face = match site.shell.wall(wall).as_ref().map(bounds_of) {
            Some(slab) => slab.min.dot(outward).min(slab.max.dot(outward)),
            None => wall.to_world(site.cell).dot(outward) - site.wall_depth,
        };
        let past = reach - face;
        placed.translation -= outward * if past > 0.0 { past + site.gap } else { 0.0 };
    }
    let is_slanted = |&wall: &Side| site.plot.has_wall(wall) && site.shell.outline.is_slanted(wall);
    for wall in sides.into_iter().filter(is_slanted) {
        let (middle, yaw, _) = site.shell.wall_pose(wall);
        let to_wall =
            Affine3A::from_rotation_translation(Quat::from_rotation_y(yaw), middle).inverse();
        let clear =
            item.piece.bounds.transformed(to_wall * placed.transform()).min.z - site.wall_depth;
        let inward = Quat::from_rotation_y(yaw) * Vec3::Z;
        placed.translation += inward * if clear < 0.0 { site.gap - clear } else { 0.0 };
    }
    if prop.lift > 0 {
        let standing = site.placed()[first..].iter().filter(|other| other.facing.is_none());
        let is_under =
            |Bounds { min, max }: &Bounds| (min.xz().cmple(point) & max.xz().cmpge(point)).all();
        let under = standing.map(bounds_of).filter(is_under);
        if let Some(top) = under.map(|below| below.max.y).reduce(f32::max) {
            placed.translation.y = top + site.gap / 16.0 - item.bounds().min.y;
        }
    }
    site.add_obstacle(placed, bounds_of(&placed));
}

/// The record for a piece on a flat floor, or `None` if it is not furniture that may be moved.
pub(super) fn record(placed: &Placed, kit: &Kit) -> Option<Prop> {
    let piece = kit.piece(placed.piece);
    let tag = piece.tag.filter(|&tag| placed.role == Role::Prop && tag != Tag::Stairs)?;
    let offset =
        ((placed.translation - placed.cell.to_world(kit.cell_size())) / unit(kit)).xz().round();
    let half = f32::from(Prop::HALF_A_CELL);
    let foot = placed.translation.y + piece.bounds.min.y * placed.scale.y;
    let is_lifted = placed.facing.is_none() && foot > OFF_THE_FLOOR * kit.wall_height();
    Some(Prop {
        offset: offset.to_array().map(|along| along.clamp(-half, half) as i16),
        degrees: (placed.yaw.to_degrees().round() as i16).rem_euclid(360),
        model: Some(piece.name.clone()),
        size: Some((piece.bounds.size() * placed.scale / unit(kit)).round().as_u16vec3().into()),
        lift: if is_lifted { (foot / unit(kit).y).round() as u16 } else { 0 },
        ..Prop::new(tag.to_string(), placed.cell)
    })
}

/// The record for `piece` at its own size, in the middle of cell (0, 0).
pub(in crate::assembly) fn prop_of(piece: &Piece, kit: &Kit) -> Prop {
    Prop {
        model: Some(piece.name.clone()),
        size: Some((piece.bounds.size() / unit(kit)).round().as_u16vec3().into()),
        ..Prop::new(piece.tag.map(|tag| tag.to_string()).unwrap_or_default(), Cell::default())
    }
}

/// The records for an arrangement whose parts all have an `at`. Unlike automatic furniture, they may
/// touch each other.
pub(super) fn exact_arrangement(
    rule: &Arrangement,
    catalog: &Catalog,
    kit: &Kit,
) -> Option<Vec<Prop>> {
    (rule.model.is_some() && rule.parts.iter().all(|part| part.at.is_some())).then_some(())?;
    let mut props = Vec::<Prop>::new();
    for part in [rule].into_iter().chain(&rule.parts) {
        let Some(piece) = catalog.group_for(part, 0).and_then(|group| group.pool.iter().next())
        else {
            continue;
        };
        let mut prop = Prop { degrees: part.turn.unwrap_or(0.0) as i16, ..prop_of(piece, kit) };
        prop.move_to(part.at.map_or(Vec2::ZERO, Vec2::from));
        let below = props.iter().filter(|other| part.is_on_top() && carries(other, prop.point()));
        let tops =
            below.map(|other| other.lift.saturating_add(other.size.map_or(0, |size| size[1])));
        prop.lift = tops.max().unwrap_or(0);
        props.push(prop);
    }
    Some(props).filter(|props| !props.is_empty())
}

//! Finds the doors, the start and the boss of a Tiled map, from its tiles and its objects.

use super::data::ID_BITS;
use super::layers::{Layer, Layers};
use super::model::Object;
use super::names::{Class, LayerKind, is_generic_spawn, is_non_player};
use super::shape::ObjectShape;
use super::{doors, restore};
use crate::import::error::Fault;
use crate::import::parsed::ParsedMap;
use crate::import::parts::{parts, touching};
use crate::layout::{Cell, GateKind};

/// Adds the doors and marks to `map`, whose floor is already set.
pub(super) fn mark(layers: &Layers, map: &mut ParsedMap) -> Result<(), Fault> {
    mark_tiles(layers, map)?;
    let mut spawns = Vec::new();
    let mut has_others = false;
    map.is_finished = layers.all.iter().flat_map(|layer| &layer.objects).any(restore::is_room);
    for layer in &layers.all {
        for object in &layer.objects {
            let shape = ObjectShape::of(object, layer, layers);
            if restore::object(object, &shape, layers, map)? {
                continue;
            }
            match class_of(object, layer, layers) {
                Some(Class::Door(kind)) => {
                    let is_certain = exact_class_of(object, layers).is_some();
                    if !doors::add(map, &shape.cells(layers)?, kind) && is_certain {
                        mark_cell(map, shape.middle(), Class::Door(kind));
                    }
                    restore::lock(object, shape.middle(), map);
                }
                Some(class @ (Class::Start | Class::Boss)) => mark_cell(map, shape.middle(), class),
                Some(Class::Wall | Class::Obstacle) => {}
                None if is_spawn(object, layer) => spawns.push(shape.middle()),
                Some(Class::Floor) | None => has_others = true,
            }
        }
    }
    if map.starts.is_empty() {
        map.starts = spawns;
    }
    map.not_shown.extend(has_others.then_some("objects other than doors, start and boss"));
    Ok(())
}

fn mark_tiles(layers: &Layers, map: &mut ParsedMap) -> Result<(), Fault> {
    for layer in layers.with_tiles().filter(|_| !layers.tilesets.classes.is_empty()) {
        let (mut marks, mut tiles) = (Vec::new(), 0);
        layers.visit(layer, |cell, id| {
            let mark = layers.tilesets.class(id).filter(|class| class.is_mark());
            marks.extend(mark.map(|class| (cell, class)));
            tiles += 1;
        })?;
        let is_door = |(_, class): &(Cell, Class)| matches!(class, Class::Door(_));
        let doors = marks.iter().filter(|mark| is_door(mark)).count();
        // Some tilesets call a wall a door because a door can be put in it.
        let are_walls = layer.purpose == LayerKind::Wall && doors * 3 > tiles && doors < tiles;
        if are_walls && layer.counts() {
            let name = &layer.name;
            map.warnings
                .push(format!("so much of {name:?} is door tiles that they are taken for walls"));
        }
        marks.retain(|mark| !is_door(mark) || (layer.counts() && !are_walls));
        marks.into_iter().for_each(|(cell, class)| mark_cell(map, cell, class));
    }
    for layer in
        layers.with_tiles().filter(|layer| layer.counts() && layer.purpose == LayerKind::Door)
    {
        let kind = match Class::described_by(&layer.name) {
            Some(Class::Door(kind)) => kind,
            _ => GateKind::Door,
        };
        for mut cells in parts(layers.cells(layer)?, touching) {
            if !cells.iter().any(|cell| map.doors.contains_key(cell)) {
                cells.sort_unstable();
                doors::add(map, &cells, kind);
            }
        }
    }
    Ok(())
}

fn mark_cell(map: &mut ParsedMap, cell: Cell, class: Class) {
    match class {
        Class::Door(kind) if map.floor.region().contains(cell) => {
            map.floor[cell] = true;
            map.add_door(cell, kind);
        }
        Class::Start => map.starts.push(cell),
        Class::Boss => map.bosses.push(cell),
        _ => {}
    }
}

/// The class of `object`, from its own name and type or else from its tile's or its layer's.
pub(super) fn class_of(object: &Object, layer: &Layer, layers: &Layers) -> Option<Class> {
    let names = [&object.name, &object.class];
    let described = names.iter().filter_map(|name| Class::described_by(name)).reduce(Class::and);
    let by_layer = || match layer.purpose {
        LayerKind::Wall | LayerKind::Collision => Some(Class::Obstacle),
        _ => Class::described_by(&layer.name).filter(|_| {
            object.class.is_empty() && (object.name.is_empty() || layer.purpose == LayerKind::Door)
        }),
    };
    let class =
        exact_class_of(object, layers).into_iter().chain(described).reduce(|plain, described| {
            if matches!(plain, Class::Start | Class::Boss) && matches!(described, Class::Door(_)) {
                described
            } else {
                plain.and(described)
            }
        });
    let flags = || object.properties.that_are(true).filter_map(Class::called);
    // A chest may be locked too.
    let flagged =
        || flags().find(|class| !matches!(class, Class::Door(kind) if *kind != GateKind::Door));
    let class = class.or_else(flagged).or_else(by_layer)?;
    if !matches!(class, Class::Door(_)) {
        return Some(class);
    }
    let kind = object.properties.get::<String>("kind").and_then(|kind| Class::called(&kind));
    let more = flags().chain(kind).chain(layers.tilesets.class(object.gid & ID_BITS));
    Some(more.filter(|other| matches!(other, Class::Door(_))).fold(class, Class::and))
}

/// The class whose exact name `object` or its tile has.
fn exact_class_of(object: &Object, layers: &Layers) -> Option<Class> {
    let own = [&object.name, &object.class].into_iter().filter_map(|name| Class::called(name));
    own.reduce(Class::and).or(layers.tilesets.class(object.gid & ID_BITS))
}

/// Whether `object` is a generic spawn point, which is the start if nothing else is.
fn is_spawn(object: &Object, layer: &Layer) -> bool {
    let mut names = [&object.name, &object.class].into_iter().filter(|name| !name.is_empty());
    let is_generic = match names.clone().next() {
        None => is_generic_spawn(&layer.name),
        Some(_) => names.all(|name| is_generic_spawn(name)),
    };
    is_generic && !is_non_player(&layer.name)
}

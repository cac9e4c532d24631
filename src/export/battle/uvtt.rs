//! Universal VTT, in the form that the most importers take: version 0.3, with its origin at 0.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{IVec2, Vec2};
use serde_json::{Value, json};

use super::{Light, Map};
use crate::export::lines::{ends, span};
use crate::layout::{Boundary, Cell, Grid, Layout, PartitionKind, Room};

pub(super) fn write(map: &Map, png: &[u8]) -> Vec<u8> {
    let layout = &map.layout;
    let walls =
        map.lines(|it| matches!(it, Boundary::Wall | Boundary::Partition(PartitionKind::Wall)));
    let chains = chains(&walls).into_iter().map(|it| Vec::from_iter(it.into_iter().map(corner)));
    // Importers take a portal that is not closed for a window, so even an open gate is closed.
    let doors = map.gates().map(|gate| {
        let mut door = portal(span(gate), true);
        if !map.options.player {
            door["undercroft"] = json!({ "kind": gate.kind, "facing": gate.facing });
        }
        door
    });
    let windows = layout.partitions().filter(|it| it.kind == PartitionKind::Window);
    let rooms = if map.options.player { &[] } else { layout.rooms() };
    let room = |it: &Room| json!({ "role": it.role, "center": it.center, "cells": it.cells });
    let file = json!({
        "format": 0.3,
        "resolution": {
            "map_origin": corner(IVec2::ZERO),
            "map_size": { "x": layout.width(), "y": layout.height() },
            "pixels_per_grid": map.pixels_per_cell,
        },
        "line_of_sight": Vec::from_iter(chains),
        "objects_line_of_sight": [],
        "portals": Vec::from_iter(doors.chain(windows.map(|it| portal(ends(it.side), false)))),
        "environment": { "baked_lighting": true, "ambient_light": "ffffffff" },
        "lights": Vec::from_iter(map.lights.iter().map(light)),
        "image": BASE64_STANDARD.encode(png),
        // What the format cannot say, for reading it back.
        "undercroft": { "floor": seeds(layout), "rooms": Vec::from_iter(rooms.iter().map(room)) },
    });
    file.to_string().into()
}

fn corner(at: IVec2) -> Value {
    json!({ "x": at.x, "y": at.y })
}

fn point(at: Vec2) -> Value {
    let short = |along: f32| (f64::from(along) * 1000.0).round() / 1000.0;
    json!({ "x": short(at.x), "y": short(at.y) })
}

fn portal([from, to]: [IVec2; 2], is_closed: bool) -> Value {
    json!({
        "position": point((from + to).as_vec2() / 2.0),
        "bounds": [corner(from), corner(to)],
        "rotation": if from.x == to.x { FRAC_PI_2 } else { 0.0 },
        "closed": is_closed,
        "freestanding": false,
    })
}

fn light(&Light { position, range, color: [r, g, b] }: &Light) -> Value {
    let color = format!("ff{r:02x}{g:02x}{b:02x}");
    json!({ "position": point(position), "range": range, "intensity": 1, "color": color, "shadows": true })
}

/// Joins straight runs end to end. At most two end at one corner, so no chain ends where another
/// begins.
fn chains(runs: &[[IVec2; 2]]) -> Vec<Vec<IVec2>> {
    let mut others = BTreeMap::<[i32; 2], Vec<IVec2>>::new();
    for &[a, b] in runs {
        others.entry(a.into()).or_default().push(b);
        others.entry(b.into()).or_default().push(a);
    }
    // Loose ends come first, so that only rings begin in their middle.
    let mut starts = Vec::from_iter(others.keys().copied());
    starts.sort_by_key(|start| others[start].len());
    let mut chains = Vec::new();
    for start in starts {
        let (mut chain, mut at) = (vec![IVec2::from(start)], IVec2::from(start));
        while let Some(next) = others.get_mut(&at.to_array()).and_then(Vec::pop) {
            others.entry(next.into()).or_default().retain(|&back| back != at);
            chain.push(next);
            at = next;
        }
        chains.extend((chain.len() > 1).then_some(chain));
    }
    chains
}

/// A cell of each stretch of floor that walls and doors close in. Lines alone cannot tell such a
/// stretch from a pocket of rock.
fn seeds(layout: &Layout) -> Vec<Cell> {
    let (mut seeds, mut is_seen) = (Vec::new(), Grid::new(layout.width(), layout.height(), false));
    for cell in layout.floor_cells() {
        if !std::mem::replace(&mut is_seen[cell], true) {
            seeds.push(cell);
            layout.flood([cell], |side| {
                layout.gate_on(side).is_none()
                    && !std::mem::replace(&mut is_seen[side.beyond()], true)
            });
        }
    }
    seeds
}

//! Writes Universal VTT, in the form that most importers take: version 0.3, with its origin at 0.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{IVec2, Vec2};
use serde_json::{Value, json};

use super::{Light, Map, is_opaque};
use crate::export::lines::{ends, span, windows};
use crate::import::embed;

/// The file's bytes. All lengths in the file are in squares.
pub(super) fn write(map: &Map, png: &[u8]) -> Vec<u8> {
    let (level, squares) = (&map.level, map.scale.squares_per_cell as i32);
    let walls = map.lines(is_opaque);
    let mut chains = chains(&walls);
    // Players would see any portal, so a secret door is a separate wall for the master to delete.
    for secret in map.gates().filter(|gate| gate.is_secret()) {
        chains.push(best_direction(span(secret), &chains));
    }
    let line =
        |chain: Vec<IVec2>| Value::from_iter(chain.into_iter().map(|at| corner(at * squares)));
    let walls = Value::from_iter(chains.into_iter().map(line));
    // Importers take a portal that is not closed for a window, so even an open gate is closed.
    let doors = map.gates().filter(|gate| !gate.is_secret()).map(|gate| (span(gate), true));
    let portals = doors.chain(windows(level).map(|side| (ends(side), false)));
    let portals = portals.map(|(ends, is_closed)| portal(ends.map(|end| end * squares), is_closed));
    let portals = Value::from_iter(portals);
    let file = json!({
        "format": 0.3,
        "resolution": {
            "map_origin": corner(IVec2::ZERO),
            "map_size": corner(IVec2::new(level.width() as i32, level.height() as i32) * squares),
            "pixels_per_grid": map.scale.pixels_per_square,
        },
        "line_of_sight": walls,
        "objects_line_of_sight": [],
        "portals": portals,
        "environment": { "baked_lighting": true, "ambient_light": "ffffffff" },
        "lights": Vec::from_iter(map.lights.iter().map(|source| light(source, squares as f32))),
        "image": BASE64_STANDARD.encode(png),
        "undercroft": embed(&map.source, map.level_number, &walls, &portals),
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

fn light(&Light { position, range, color: [r, g, b] }: &Light, squares: f32) -> Value {
    let (position, range) = (position * squares, range * squares);
    let color = format!("ff{r:02x}{g:02x}{b:02x}");
    json!({ "position": point(position), "range": range, "intensity": 1, "color": color, "shadows": true })
}

/// Joins straight runs into polylines. At most two runs end at one corner, so no polyline ends
/// where another begins.
fn chains(runs: &[[IVec2; 2]]) -> Vec<Vec<IVec2>> {
    let mut others = BTreeMap::<[i32; 2], Vec<IVec2>>::new();
    for &[a, b] in runs {
        others.entry(a.into()).or_default().push(b);
        others.entry(b.into()).or_default().push(a);
    }
    // Start from loose ends first, so that only closed loops begin in their middle.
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

/// Orders the two ends of a wall so that it touches the fewest chains end to start. Foundry's
/// importer adds a wall of no length at each such joint.
fn best_direction([a, b]: [IVec2; 2], chains: &[Vec<IVec2>]) -> Vec<IVec2> {
    let meetings = |[from, to]: &[IVec2; 2]| {
        let touches = |chain: &&Vec<IVec2>| chain.last() == Some(from) || chain.first() == Some(to);
        chains.iter().filter(touches).count()
    };
    std::cmp::min_by_key([a, b], [b, a], meetings).into()
}

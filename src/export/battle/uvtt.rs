//! Writes Universal VTT, in the form that most importers take: version 0.3, with its origin at 0.

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{IVec2, Vec2};
use serde_json::{Value, json};

use super::{Light, Map, is_opaque};
use crate::export::lines::{chains, in_cells, windows};
use crate::export::plan::size_of;
use crate::import::embed;
use crate::layout::Shift;

/// The file's bytes. All lengths in the file are in squares.
pub(super) fn write(map: &Map, png: &[u8]) -> Vec<u8> {
    let (level, squares) = (&map.stage.walls, map.scale.squares_per_cell as i32);
    let mut chains = chains(&map.lines(is_opaque));
    // Players would see any portal, so a secret door is a separate wall for the master to delete.
    for (_, ends) in map.gates().filter(|(gate, _)| gate.is_secret()) {
        chains.push(best_direction(ends, &chains));
    }
    // Foundry's importer skips `objects_line_of_sight`, so pillars are among the walls.
    chains.extend(map.pillars().map(Vec::from));
    let line =
        |chain: Vec<IVec2>| Value::from_iter(chain.into_iter().map(|at| corner(at * squares)));
    let walls = Value::from_iter(chains.into_iter().map(line));
    // Importers take a portal that is not closed for a window, so even an open gate is closed.
    let doors = map.gates().filter(|(gate, _)| !gate.is_secret()).map(|(_, ends)| ends);
    let doors = doors.chain(map.entrance()).map(|ends| (ends, true));
    let portals = doors.chain(windows(level).map(|side| (map.slab(side), false)));
    let portals = portals.map(|(ends, is_closed)| portal(ends.map(|end| end * squares), is_closed));
    let portals = Value::from_iter(portals);
    let file = json!({
        "format": 0.3,
        "resolution": {
            "map_origin": corner(IVec2::ZERO),
            "map_size": corner(size_of(map.region).as_ivec2() * squares * Shift::STEPS),
            "pixels_per_grid": map.scale.pixels_per_square,
        },
        "line_of_sight": walls,
        "objects_line_of_sight": [],
        "portals": portals,
        "environment": { "baked_lighting": true, "ambient_light": "ffffffff" },
        "lights": Vec::from_iter(map.lights.iter().map(|source| light(map, source))),
        "image": BASE64_STANDARD.encode(png),
        "undercroft": embed(&map.source, map.level_number, &walls, &portals),
    });
    file.to_string().into()
}

/// A point that is given in steps, exactly.
fn corner(at: IVec2) -> Value {
    let exact = |steps: i32| match steps % Shift::STEPS {
        0 => json!(steps / Shift::STEPS),
        _ => json!(f64::from(steps) / f64::from(Shift::STEPS)),
    };
    json!({ "x": exact(at.x), "y": exact(at.y) })
}

fn point(at: Vec2) -> Value {
    let short = |along: f32| (f64::from(along) * 1000.0).round() / 1000.0;
    json!({ "x": short(at.x), "y": short(at.y) })
}

fn portal([from, to]: [IVec2; 2], is_closed: bool) -> Value {
    json!({
        "position": point(in_cells(from + to) / 2.0),
        "bounds": [corner(from), corner(to)],
        "rotation": (to - from).as_vec2().to_angle(),
        "closed": is_closed,
        "freestanding": false,
    })
}

fn light(map: &Map, &Light { position, range, color: [r, g, b] }: &Light) -> Value {
    let squares = map.scale.squares_per_cell as f32;
    let (position, range) = (map.on_picture(position) * squares, range * squares);
    let color = format!("ff{r:02x}{g:02x}{b:02x}");
    json!({ "position": point(position), "range": range, "intensity": 1, "color": color, "shadows": true })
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

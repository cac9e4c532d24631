use std::collections::HashMap;

use serde_json::json;
use undercroft::generate::generate;
use undercroft::layout::Steps;
use undercroft::recipe::Generator;
use undercroft::{Cell, Facing, Layout, Recipe};

use super::{at, drawn, gate};

fn length(path: &[Cell]) -> f64 {
    path.windows(2)
        .map(|step| f64::from(step[0].x - step[1].x).hypot((step[0].y - step[1].y).into()))
        .sum()
}

#[test]
fn a_closed_gate_blocks_its_one_step() {
    let mut layout = drawn(&["S...B", ".###.", "....."], json!([gate(2, 0, "east", "boss", None)]));
    let steps = |layout: &Layout| {
        layout.shortest_path(at(0, 0), at(4, 0), Steps::Orthogonal).unwrap().len() - 1
    };
    assert_eq!((steps(&layout), layout.is_boss_sealed()), (4, false));
    layout.set_gate_open(0, at(3, 0).side(Facing::West), false);
    assert_eq!((steps(&layout), layout.is_boss_sealed()), (8, true));
}

#[test]
fn reach_stops_at_closed_gates_and_at_rock() {
    let layout = drawn(&["S...#."], json!([gate(2, 0, "east", "secret", None)]));
    let reached = layout.reachable_from(at(0, 0));
    assert_eq!(
        reached.iter().collect::<Vec<_>>(),
        [at(0, 0), at(1, 0), at(2, 0)].map(|cell| cell.on(0))
    );
    assert!(reached.len() == 3 && !reached.contains(at(-1, 0)) && !layout.is_boss_sealed());
    assert!(layout.reachable_from(at(4, 0)).is_empty());
    assert_eq!(layout.shortest_path(at(0, 0), at(5, 0), Steps::Diagonal), None);
    assert_eq!(
        layout.shortest_path(at(5, 0), at(5, 0), Steps::Diagonal),
        Some(vec![at(5, 0).on(0)])
    );
}

#[test]
fn diagonals_never_cut_a_corner_or_slip_round_a_gate() {
    let across = |rows, gates| {
        drawn(rows, gates)
            .shortest_path(at(0, 0), at(1, 1), Steps::Diagonal)
            .map(|path| path.len() - 1)
    };
    assert_eq!(across(&["..", ".."], json!([])), Some(1));
    assert_eq!(across(&[".#", ".."], json!([])), Some(2));
    assert_eq!(across(&[".#", "#."], json!([])), None);
    for (x, y, facing) in [(0, 0, "east"), (0, 0, "south"), (1, 1, "north"), (1, 1, "west")] {
        assert_eq!(across(&["..", ".."], json!([gate(x, y, facing, "locked", None)])), Some(2));
    }
}

#[test]
fn diagonal_paths_are_as_short_as_plain_relaxation_finds() {
    let mut layout = generate(&Recipe::new(Generator::Caves)).unwrap();
    layout.set_all_gates_open(true);
    let start = layout.start().unwrap().cell;
    let mut best = HashMap::from([(start, 0.0)]);
    let mut pending = std::collections::VecDeque::from([start]);
    while let Some(cell) = pending.pop_front() {
        for next in [cell.neighbours(), cell.diagonals()].concat() {
            let cost = best[&cell] + length(&[cell, next]);
            let is_open = [next, at(cell.x, next.y), at(next.x, cell.y)]
                .iter()
                .all(|&corner| layout.is_floor(corner));
            if is_open && best.get(&next).is_none_or(|known| cost < known - 1e-9) {
                best.insert(next, cost);
                pending.push_back(next);
            }
        }
    }
    for cell in layout.floor_cells().step_by(7) {
        let path = layout.shortest_path(start, cell, Steps::Diagonal).unwrap();
        let path = Vec::from_iter(path.iter().map(|place| place.cell));
        assert!((length(&path) - best[&cell]).abs() < 1e-6, "{cell}");
    }
}

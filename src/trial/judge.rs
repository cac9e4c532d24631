//! Judges a kit's shell by building a small map from it, and checking that.

use std::collections::BTreeMap;

use crate::assembly::Options;
use crate::check::{Checker, FindingKind};
use crate::kit::{Fault, Kit, Role};
use crate::layout::{Cell, Facing, Gate, GateKind, Layout, LayoutBuilder};

/// Every way in which walls meet: corners both ways, a bend, a dead end, a wall's end, a lone rock,
/// and cells that touch only at a corner. One gate is in the middle of a wall, and one in a corner.
const MAP: [&str; 7] = [
    "##########",
    "#...>...##",
    "#...#....#",
    "#...#...##",
    "##^###.#.#",
    "##.......#",
    "##########",
];
const KINDS: [GateKind; 4] = [GateKind::Door, GateKind::Locked, GateKind::Boss, GateKind::Secret];

const GAPING: [FindingKind; 3] =
    [FindingKind::WallHole, FindingKind::FloorHole, FindingKind::UnevenFloor];

pub(super) fn judge(kit: &Kit) -> Vec<Fault> {
    let checker = Checker::new(kit);
    let mut faults = BTreeMap::new();
    let rounds = [false, true].into_iter().flat_map(|ceiling| KINDS.map(|kind| (ceiling, kind)));
    // Each round has another seed, so that the variants meet in other ways.
    for (seed, (ceiling, kind)) in (0..).zip(rounds) {
        for finding in checker.check(&map(kind, seed), Options { props: 0.0, ceiling }) {
            let Some((piece, what)) = finding.blamed else { continue };
            let is_shell = !matches!(kit.piece(piece).role, Role::Torch | Role::Key | Role::Prop);
            if is_shell && finding.kind != FindingKind::PropOverlap {
                faults.entry((finding.kind, piece)).or_insert(what);
            }
        }
    }
    faults
        .into_iter()
        .map(|((kind, piece), what)| Fault {
            piece,
            kind: kind.to_string(),
            is_gaping: GAPING.contains(&kind),
            what,
        })
        .collect()
}

fn map(kind: GateKind, seed: u64) -> Layout {
    let marks = (0..)
        .zip(MAP)
        .flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, mark)| (Cell::new(x, y), mark)));
    let build = || -> Result<Layout, Box<dyn std::error::Error>> {
        let mut map = LayoutBuilder::new(MAP[0].len() as u32, MAP.len() as u32)?;
        map.floor(marks.clone().filter(|&(_, mark)| mark != '#').map(|(cell, _)| cell))?;
        for (cell, mark) in marks.clone() {
            match mark {
                '>' => map.gate(Gate::new(cell.side(Facing::East), kind, None))?,
                '^' => map.gate(Gate::new(cell.side(Facing::North), kind, None))?,
                _ => {}
            }
        }
        Ok(map.build()?)
    };
    let mut layout = build().expect("the trial's map is a valid one");
    layout.set_dressing_seed(seed);
    layout
}

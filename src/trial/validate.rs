//! Validates a candidate kit's floors, walls and gates by building small maps and checking them.

use std::collections::BTreeMap;

use crate::assembly::Options;
use crate::check::{Checker, FindingKind};
use crate::kit::{Cause, Fault, Kit};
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

/// Every way in which partitions meet, with windows, doors and wide gates among them.
const BUILDING: &str = "thin walls
+-+-+-+-+-+-+-+
|< . .:. . . .|
+ + + + + + + +
|. . .D. . . >|
+-+D+:+-+D+D+-+
|. . .|. . . .|
+ + + + + + + +
|. . .S. . . .|
+D+D+-+ +-+ + +
|. . . . .|. .|
+ + + + + + + +
|. . . . . . .|
+-+D+D+D+-+-+-+
|. . . . . . .|
+ + + + + + + +
|. . . . . . .|
+-+-+-+-+-+-+-+";

pub(super) fn validate(kit: &Kit) -> Vec<Fault> {
    let checker = Checker::new(kit);
    let mut faults = BTreeMap::new();
    let rounds =
        [false, true].into_iter().flat_map(|ceiling| KINDS.map(|kind| (map(kind), ceiling)));
    let building = crate::import::text(BUILDING).expect("the trial's building is a valid one");
    let mut with_boss_gates = building[0].clone();
    for gate in with_boss_gates.gates.iter_mut().filter(|gate| gate.width() > 1) {
        gate.kind = GateKind::Boss;
    }
    // Use the smallest body: small pieces are no fault, since the dungeon can be scaled up.
    let [agent_radius, agent_height] = kit.min_body().map(Some);
    let bare = Options { props: 0.0, agent_radius, agent_height, ..Options::default() };
    // Each round has another seed, so that the variants meet in other ways.
    for (seed, (mut layout, ceiling)) in
        (0..).zip(rounds.chain([(building, false), (with_boss_gates.into(), true)]))
    {
        layout.set_dressing_seed(seed);
        for finding in checker.check(&layout, Options { ceiling, ..bare }) {
            let Some((piece, what)) = finding.blamed else { continue };
            if kit.piece(piece).role.is_shell() && finding.kind != FindingKind::PropOverlap {
                faults.entry((finding.kind, piece)).or_insert(what);
            }
        }
    }
    let fault = |((kind, piece), what): ((FindingKind, _), _)| Fault {
        piece,
        kind: kind.to_string(),
        cause: match kind {
            FindingKind::WallHole | FindingKind::FloorHole | FindingKind::UnevenFloor => {
                Cause::OffGrid
            }
            FindingKind::HiddenGate => Cause::HidesGate,
            _ => Cause::Other,
        },
        what,
    };
    faults.into_iter().map(fault).collect()
}

fn map(kind: GateKind) -> Layout {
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
    build().expect("the trial's map is a valid one")
}

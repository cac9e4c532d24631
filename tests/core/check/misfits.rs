//! One deliberate misfit, or more, for each kind of finding.

use undercroft::check::{Finding, FindingKind as Kind, check};
use undercroft::edit::{Edit, History};
use undercroft::layout::GateKind;
use undercroft::recipe::Generator;
use undercroft::{Kit, Layout};

use crate::lopsided::{self, every_joint, misfitted};
use crate::support::{locked_dungeon, with_props};

fn findings(layout: &Layout, kit: &Kit) -> Vec<Finding> {
    let mut options = with_props(0.0);
    options.ceiling = true;
    check(layout, kit, options)
}

/// The first finding of `kind` when `piece` is misfitted by `lines`.
#[track_caller]
fn found(kind: Kind, piece: &str, lines: &[&str]) -> Finding {
    let all = findings(&every_joint(), &misfitted(piece, lines));
    let first = all.iter().find(|finding| finding.kind == kind);
    first.unwrap_or_else(|| panic!("no {kind} for {lines:?}, only {:#?}", all.first())).clone()
}

/// Asserts that a misfit is found, is blamed on its piece, and is mended by the suggested change.
#[track_caller]
fn assert_mended(kind: Kind, piece: &str, lines: &[&str]) {
    let finding = found(kind, piece, lines);
    let role = if piece == "frame" { "gate" } else { piece };
    assert_eq!(finding.role.unwrap().to_string(), role, "{finding}");
    assert_eq!(finding.file.as_deref(), Some("boxes.gltf"));
    let (_, change) = finding.suggestion.split_once(", set ").expect(&finding.suggestion);
    let mut mended = Vec::from_iter(change.split_inclusive(']').filter(|part| part.contains('=')));
    mended.iter_mut().for_each(|line| *line = line.trim_start_matches(", "));
    mended.extend(lines.iter().filter(|line| !change.contains(line.split(' ').next().unwrap())));
    let left = findings(&every_joint(), &misfitted(piece, &mended));
    assert_eq!(left.first(), None, "after {mended:?}");
}

#[test]
fn a_wall_that_is_short_low_raised_or_set_back_leaves_a_hole() {
    assert_mended(Kind::WallHole, "wall", &["scale = [0.97, 1, 1]"]);
    assert_mended(Kind::WallHole, "wall", &["scale = [1, 0.8, 1]"]);
    assert_mended(Kind::WallHole, "wall", &["offset = [0, 0.05, 0]"]);
    assert_mended(Kind::WallHole, "wall", &["offset = [0, 0, -0.3]"]);
    assert_mended(Kind::WallHole, "wall", &["offset = [1, 0, 0]"]);
}

#[test]
fn a_one_sided_wall_that_faces_the_rock_is_a_hole() {
    assert_mended(Kind::WallHole, "wall", &["node = 'sheet'", "rotation = 180"]);
}

#[test]
fn a_floor_that_is_small_or_off_centre_leaves_a_hole() {
    assert_mended(Kind::FloorHole, "floor", &["scale = [1, 1, 0.97]"]);
    assert_mended(Kind::FloorHole, "floor", &["offset = [1, 0, 1]"]);
}

#[test]
fn a_floor_that_is_raised_or_sunk_is_uneven() {
    assert_mended(Kind::UnevenFloor, "floor", &["offset = [0, 0.1, 0]"]);
    assert_mended(Kind::UnevenFloor, "floor", &["offset = [0, -0.5, 0]"]);
}

#[test]
fn a_ceiling_that_is_small_or_high_leaves_a_hole() {
    assert_mended(Kind::CeilingHole, "ceiling", &["scale = [0.9, 1, 0.9]"]);
    assert_mended(Kind::CeilingHole, "ceiling", &["offset = [0, 0.1, 0]"]);
}

#[test]
fn a_post_off_its_vertex_leaves_the_corner_open_and_the_wall_tops_flickering() {
    let astray = ["offset = [0.5, 0, 0.5]"];
    assert_mended(Kind::OpenCorner, "post", &astray);
    assert!(found(Kind::CoplanarOverlap, "post", &astray).suggestion.contains("post"));
}

#[test]
fn pieces_that_are_too_long_overlap() {
    assert_mended(Kind::CoplanarOverlap, "wall", &["scale = [1.02, 1, 1]"]);
    assert_mended(Kind::CoplanarOverlap, "floor", &["scale = [1.02, 1, 1]"]);
}

#[test]
fn a_closed_gate_must_stop_a_body_a_fifth_of_a_cell_wide() {
    let leaving = |gap: f32| {
        // The opening is 0.9 wide. The leaf keeps to its left side.
        let scale = (0.9 - gap * lopsided::CELL) / 0.9;
        let lines = [
            format!("scale = [{scale}, 1, 1]"),
            format!("offset = [{}, 0, 0]", (scale - 1.0) / 2.0),
        ];
        let all = findings(&every_joint(), &misfitted("leaf", &[&lines[0], &lines[1]]));
        all.iter().any(|finding| finding.kind == Kind::GateGap)
    };
    assert!(leaving(0.24) && !leaving(0.18));
    found(Kind::GateGap, "leaf", &["offset = [0, 1.1, 0]"]);
}

#[test]
fn a_frame_that_does_not_reach_the_posts_leaves_a_gap() {
    assert_mended(Kind::GateGap, "frame", &["scale = [0.7, 1, 1]"]);
}

#[test]
fn an_open_gate_must_let_that_body_through() {
    found(Kind::GateBlocks, "leaf", &["swing = -25"]);
    found(Kind::GateBlocks, "frame", &["scale = [1, 0.6, 1]"]);
}

#[test]
fn walls_that_fill_a_corridor_block_the_way() {
    let finding = found(Kind::BlockedWay, "wall", &["scale = [1, 1, 8.5]"]);
    assert!(finding.piece.is_some());
}

#[test]
fn a_leaf_that_slides_across_the_room_meets_its_props() {
    let manifest = lopsided::manifest("leaf", &["slide = [3, 0, 3]"]);
    let kit = lopsided::open(&manifest.replace("hinge = [-0.5, 0, 0]\nswing = -90\n", ""));
    let layouts = (0..4).map(|seed| locked_dungeon(Generator::Rooms, seed));
    let mut all = layouts.flat_map(|layout| check(&layout, &kit, with_props(2.0)));
    assert!(
        all.any(|finding| finding.kind == Kind::PropOverlap
            && finding.piece.as_deref() == Some("crate"))
    );
}

#[test]
fn faults_of_the_map_are_findings_with_no_piece() {
    let kinds = |layout: &Layout| {
        let all = findings(layout, &lopsided::kit());
        Vec::from_iter(
            all.iter().filter(|finding| finding.piece.is_none()).map(|finding| finding.kind),
        )
    };
    let apart = undercroft::import::text("#######\n#<.#..#\n#######").unwrap();
    assert_eq!(kinds(&apart), [Kind::UnreachableFloor]);

    let whole = locked_dungeon(Generator::Rooms, 1);
    let edited = |edit| {
        let mut layout = whole.clone();
        History::default().apply(&mut layout, edit).unwrap();
        layout
    };
    let gate = whole.gates().iter().find(|gate| gate.kind == GateKind::Boss).unwrap();
    assert_eq!(kinds(&edited(Edit::ToggleGate(gate.cell))), [Kind::BossRoomUnsealed]);
    let key_room = whole.room_at(whole.keys()[0].cell).unwrap();
    let ways_in = whole.ways_into(key_room).map(|way| way.cell).collect();
    assert!(kinds(&edited(Edit::Erase(ways_in))).contains(&Kind::StrandedKey));

    let saved = r########"{ "format": "undercroft", "version": 1, "width": 6, "height": 4,
        "rows": ["######", "#....#", "#....#", "######"], "rooms": [], "keys": [],
        "gates": [{ "cell": [2, 1], "facing": "east", "kind": "door" }] }"########;
    let read = undercroft::import::read("saved.json", saved.as_bytes(), &Default::default());
    assert_eq!(kinds(&read.unwrap().layout), [Kind::MisplacedGate]);
}

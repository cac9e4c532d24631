use serde_json::json;
use undercroft::Facing::{East, West};
use undercroft::layout::{KeyId, Problem};

use super::{at, drawn, gate};

#[test]
fn unreachable_floor_is_counted() {
    let problems = drawn(&["S.#..#."], json!([])).problems();
    assert_eq!(problems, [(0, Problem::Unreachable { cell: at(3, 0), count: 3 })]);
    assert_eq!(
        problems[0].1.to_string(),
        "3 floor cells cannot be reached from the start, beginning at (3, 0)"
    );
}

#[test]
fn a_boss_room_must_seal_and_cut_off_nothing_else() {
    let front = gate(1, 0, "east", "boss", None);
    assert_eq!(drawn(&["S.B"], json!([front])).problems(), []);
    assert_eq!(
        drawn(&["S.B", ".#.", "..."], json!([front]))
            .problems()
            .iter()
            .map(|(_, problem)| problem.cell())
            .collect::<Vec<_>>(),
        [at(2, 1)]
    );
    assert_eq!(
        drawn(&["S.B.R"], json!([front, gate(3, 0, "west", "boss", None)])).problems(),
        [(0, Problem::BossGatesCutOff { cell: at(3, 0), count: 2 })]
    );
}

#[test]
fn a_key_behind_its_own_lock_is_stranded() {
    let gates =
        json!([gate(2, 0, "east", "locked", Some(0)), gate(5, 0, "east", "locked", Some(1))]);
    assert_eq!(drawn(&["Sa..b..R"], gates.clone()).problems(), []);
    assert_eq!(
        drawn(&["Sa....bR"], gates).problems(),
        [(0, Problem::StrandedKey { key: KeyId(1), cell: at(6, 0) })]
    );
}

#[test]
fn a_gate_needs_a_wall_or_another_gate_at_each_end() {
    let door = |y| gate(0, y, "east", "door", None);
    assert_eq!(
        drawn(&["..", ".."], json!([door(0)])).problems(),
        [(0, Problem::GateInOpenFloor(at(0, 0).side(East)))]
    );
    assert_eq!(drawn(&["..", ".."], json!([door(0), door(1)])).problems(), []);
}

#[test]
fn gates_in_adjacent_cells_of_a_passage_are_back_to_back() {
    let pair = |x| {
        drawn(
            &["......"],
            json!([gate(1, 0, "west", "door", None), gate(x, 0, "east", "door", None)]),
        )
    };
    assert_eq!(
        pair(2).problems(),
        [(0, Problem::GatesBackToBack(at(1, 0).side(West), at(2, 0).side(East)))]
    );
    assert_eq!((pair(1).problems().len(), pair(3).problems().len()), (1, 0));
}

#[test]
fn a_one_way_gate_must_not_part_a_key_from_its_lock() {
    let drop = |x, facing| {
        let mut gate = gate(x, 0, facing, "door", None);
        gate["one_way"] = json!(true);
        gate
    };
    let (key, lock) = (KeyId(0), gate(6, 0, "east", "locked", Some(0)));
    let problems = |row, drop| drawn(&[row], json!([drop, lock])).problems();
    let gate = at(6, 0).side(East);
    assert_eq!(problems("S...a...R", drop(2, "east")), []);
    assert_eq!(problems("Sa......R", drop(2, "east")), [(0, Problem::KeyLeftBehind { key, gate })]);
    assert_eq!(problems("a...S...R", drop(2, "west")), [(0, Problem::KeyOutOfReach { key, gate })]);
    let stranded = Problem::StrandedKey { key, cell: at(7, 0) };
    assert_eq!(problems("S......aR", drop(2, "east")), [(0, stranded)]);
}

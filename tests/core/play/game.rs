//! The rules, for players that an engine moves.

use undercroft::layout::GateKind;
use undercroft::play::{BossFight, Game, GameEvent, Refusal};

use super::{dungeon, stone};

const RADIUS: f32 = 0.4;
const FRAME: f32 = 1.0 / 60.0;

#[test]
fn a_key_goes_to_one_player_and_opens_its_gates_for_that_one() {
    for seed in 0..8 {
        let (layout, kit) = (dungeon(seed), stone());
        let mut game = Game::new(layout.clone(), kit.clone());
        let mut locks = 0;
        for (index, level) in layout.iter().enumerate() {
            for key in level.keys() {
                let at = layout.position_of(key.cell.on(index), &kit);
                game.update(FRAME, &[(1, at), (2, at)], RADIUS);
                assert!(game.take_events().contains(&GameEvent::KeyTaken(1, key.id)));
                assert!(!game.keys_of(2).has(key.id));
            }
        }
        for (index, level) in layout.iter().enumerate() {
            for gate in level.gates().iter().filter(|gate| gate.is_first()) {
                let Some(key) = gate.key else { continue };
                let (at, doorway) =
                    (gate.side().on(index), layout.position_of(gate.cell.on(index), &kit));
                assert_eq!(game.open_gate(at, 2, doorway), Err(Refusal::NeedsKey(key)));
                assert_eq!(game.open_gate(at, 1, doorway), Ok(()));
                assert_eq!(game.take_events(), [GameEvent::GateMoved(at, true)]);
                locks += 1;
            }
        }
        assert!(locks > 0, "seed {seed}");
    }
}

#[test]
fn the_boss_room_seals_once_everyone_is_inside_and_its_gates_have_had_time_to_shut() {
    let (mut layout, kit) = (dungeon(1), stone());
    layout.set_all_gates_open(true);
    let (boss, start) = (layout.boss().unwrap(), layout.start().unwrap());
    let [inside, outside] = [boss, start].map(|place| layout.position_of(place, &kit));
    let gate = layout[boss.level].gates().iter().find(|gate| gate.kind == GateKind::Boss).unwrap();
    let at = gate.first_side().on(boss.level);
    let mut game = Game::new(layout, kit);

    let mut after = |seconds, second_player| {
        game.update(seconds, &[(1, inside), (2, second_player)], RADIUS);
        game.fight()
    };
    assert_eq!(after(5.0, outside), BossFight::Waiting);
    assert_eq!(after(FRAME, inside), BossFight::Closing);
    assert_eq!(after(0.5, inside), BossFight::Closing);
    assert_eq!(after(1.0, inside), BossFight::Sealed);
    assert!(game.take_events().contains(&GameEvent::GateMoved(at, false)));
    assert_eq!(game.open_gate(at, 1, inside), Err(Refusal::Sealed));

    game.defeat_boss();
    let events = game.take_events();
    assert!(events.contains(&GameEvent::GateMoved(at, true)));
    assert_eq!(events.last(), Some(&GameEvent::FightChanged(BossFight::Won)));
}

#[test]
fn a_player_who_is_gone_has_left_its_room() {
    let (layout, kit) = (dungeon(2), stone());
    let start = layout.start().unwrap();
    let (at, room) = (layout.position_of(start, &kit), layout.room_at(start).unwrap().id);
    let mut game = Game::new(layout, kit);
    for players in [&[(4, at)][..], &[(4, at)], &[]] {
        game.update(FRAME, players, RADIUS);
    }
    assert_eq!(
        game.take_events(),
        [GameEvent::RoomEntered(4, 0, room), GameEvent::RoomLeft(4, 0, room)]
    );
}

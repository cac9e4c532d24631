//! What the players are shown.

use serde_json::Value;
use strum::VariantArray;
use undercroft::check::check;
use undercroft::export::{self, ExportError, Format};
use undercroft::layout::{GateKind, RoomRole};
use undercroft::recipe::Generator;
use undercroft::{Kit, Layout, import};

use super::{bytes, crypt, dungeon, for_players, small};

#[test]
fn they_see_what_they_can_reach_without_a_secret_door_and_no_plot() {
    let generated = Generator::VARIANTS
        .iter()
        .flat_map(|&generator| (0..30).map(move |seed| dungeon(generator, seed)));
    let mut hidden = 0;
    for layout in generated.chain((0..20).map(crypt)) {
        let (seen, mut open) = (layout.for_players(), layout.clone());
        for (index, level) in layout.iter().enumerate() {
            for gate in level.gates() {
                open.set_gate_open(index, gate.side(), gate.kind != GateKind::Secret);
            }
        }
        let reached = open.reachable_from(layout.start().unwrap());
        let count =
            |level: &Layout| level.iter().map(|index| index.floor_cells().count()).sum::<usize>();
        for (index, level) in layout.iter().enumerate() {
            for cell in level.rooms().iter().map(|room| room.center) {
                let is_seen = seen.get(index).is_some_and(|own| own.is_floor(cell));
                assert_eq!(is_seen, reached.contains(cell.on(index)));
            }
        }
        hidden += count(&layout) - count(&seen);
        for (index, level) in seen.iter().enumerate() {
            assert!(level.floor_cells().all(|cell| reached.contains(cell.on(index))));
            assert!(
                level.gates().iter().all(|gate| gate.kind == GateKind::Door && gate.key.is_none())
            );
            assert!(
                level
                    .rooms()
                    .iter()
                    .all(|room| room.role == RoomRole::Plain && room.name().is_none())
            );
            assert!(
                level.keys().is_empty() && level.notes().is_empty() && level.recipe().is_none()
            );
        }
        assert_eq!(Layout::from_json(seen.to_json()).as_ref(), Ok(&seen));
    }
    assert!(hidden > 500);
}

#[test]
fn their_dungeon_is_built_without_a_hole() {
    let kit = Kit::built_in("stone").unwrap();
    for seed in 0..4 {
        assert_eq!(check(&crypt(seed).for_players(), &kit, Default::default()), []);
    }
}

#[test]
fn a_secret_door_leaves_no_notch_even_if_it_became_the_boss_gate() {
    let mut options = import::Options::default();
    options.legend = "secret=S".parse().unwrap();
    let map = import::read("map", b"...#...\n.<.S...\n...#...", &options).unwrap().layout;
    assert_eq!(map.gates()[0].kind, GateKind::Boss);
    assert_eq!(Layout::from_json(map.to_json()).unwrap().for_players()[0].floor_cells().count(), 9);
}

/// Two dungeons that differ only in what is not for the players give the same bytes, so no byte
/// holds any of that, however it is packed.
#[test]
fn no_byte_of_their_files_holds_a_note_or_a_secret() {
    let layout = crypt(2);
    let json = layout.to_json().replace("NOTE-", "other ").replace("NAME-", "other ");
    let mut other: Value = serde_json::from_str(&json).unwrap();
    let vault = layout[0].room_named("NAME-vault").unwrap();
    let top = &mut other["levels"][0];
    top["story"] = "A story".into();
    top["columns"] = serde_json::json!([vault.center]);
    let other = Layout::from_json(other.to_string()).unwrap();

    for &format in Format::VARIANTS.iter().filter(|&&format| format != Format::Markdown) {
        let file = bytes(format, &layout, &for_players());
        assert!(file == bytes(format, &other, &for_players()), "{format}");
        assert!(
            bytes(format, &layout, &small()) != bytes(format, &other, &small())
                || format == Format::Text,
            "{format}"
        );
        let text = String::from_utf8_lossy(&file);
        // A tileset, like a list of models, has every kind of gate.
        let has_tile = |word: &&str| {
            (format.has_tileset() || format == Format::Json) && ["secret", "locked"].contains(word)
        };
        let words = ["NOTE-", "NAME-", "secret", "locked", "\"start\""];
        assert_eq!(
            words.iter().find(|word| !has_tile(word) && text.contains(*word)),
            None,
            "{format}"
        );
    }
    let key = export::to_bytes(Format::Markdown, &layout, None, &for_players());
    assert!(matches!(key, Err(ExportError::KeyForPlayers)));
}

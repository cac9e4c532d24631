//! Recipe files.

use undercroft::generate::generate;
use undercroft::recipe::{Generator, Setting, Theme};
use undercroft::{Kit, Recipe};

const FILE: &str = "version = 1\ngenerator = \"lines\"\nseed = \"7\"\nsize = \"64x48\"\nroom-tile = 8\nlocks = 2\n";

#[test]
fn a_recipe_file_comes_back_as_it_was() {
    let recipe = Recipe::from_toml(FILE.as_bytes()).unwrap();
    assert_eq!(
        (recipe.generator, recipe.seed, recipe.width, recipe.height),
        (Generator::Lines, 7, 64, 48)
    );
    assert_eq!((recipe.get(Setting::Locks), recipe.get(Setting::Fill)), (Some(2), None));
    assert_eq!(recipe.to_toml(), FILE.replace("version = 1", "version = 3"));
}

#[test]
fn recipes_read_the_same_however_they_were_saved() {
    let windows = format!("\u{feff}{}", FILE.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let typed = FILE.replace("\"7\"", "7").replace("64x48", "64 X 48").replace("lines", "Lines");
    for bytes in [windows.into_bytes(), utf16, typed.into_bytes()] {
        assert_eq!(Recipe::from_toml(&bytes), Recipe::from_toml(FILE.as_bytes()));
    }
}

#[test]
fn a_size_that_is_left_out_suits_the_settings() {
    let recipe = Recipe::from_toml(b"generator = 'lines'\nroom-tile = 32").unwrap();
    assert_eq!((recipe.width, recipe.height), (224, 192));
}

#[test]
fn mistakes_are_named_with_what_would_do() {
    for (file, words) in [
        ("version = 99\nnew = true", "version 99, newer"),
        ("", "the recipe is empty"),
        ("generator = 'maze'", "the valid ones are rooms, lines, caves"),
        (
            "lock = 2",
            "unknown key `lock`; the valid ones are version, generator, seed, size, rooms, loops, locks",
        ),
        ("[[rooms]]\nname = 'a'", "unknown table [[rooms]]"),
        ("room = [{ name = 'a' }, { name = 'b' }]\n[[links]]", "did you mean `link`?"),
        ("room-tile = 8\nroom_tile = 9", "`room-tile` is there twice"),
        (
            "room = [{ name = 'ab' }, { name = 'Ab' }]\nlink = [{ from = 'ab', to = 'AB' }]",
            "no room is called `AB`",
        ),
        ("fill = 50", "`fill` is not a setting of the rooms generator"),
        ("doors = 101", "`doors` is 101, but it must be a whole number from 0 to 100"),
        ("locks = -1", "`locks` is -1"),
        ("seed = 1.5", "`seed` is 1.5"),
        ("size = 32", "such as \"32x26\""),
        ("\nseed =", "line 2"),
        ("version = 0", "`version` is 0"),
        ("locks = 1\nseed\u{a0}= 7", "line 2, column 5 has a no-break space (U+00A0)"),
        ("seed =\u{200b} 7", "an invisible mark"),
        ("generator = “caves”", "column 13 has a curly quotation mark"),
        ("size = '9\u{a0}x' 9 # “quoted”", "TOML parse error"),
        (&" ".repeat(1 << 21), "the limit of 1 MiB"),
    ] {
        let error = Recipe::from_toml(file.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn names_and_keys_are_read_in_any_case_and_either_spelling() {
    let usual = "size = '40x30'\nboss-gate-width = 2
        room = [{ name = 'porch', role = 'start', size = '5x4', key = 'old brass' }, { name = 'nave' }]
        link = [{ from = 'porch', to = 'nave', gate = 'secret', key = 'old brass', one-way = true }]
        tag = [{ name = 'urn', like = 'storage' }]";
    let typed = "Size = [40, 30]\nboss_gate_width = 2
        Room = [{ Name = 'porch', role = 'Start', SIZE = [5, 4], key = 'old brass' }, { name = 'nave' }]
        link = [{ From = 'Porch', to = 'NAVE', gate = 'Secret', key = 'Old_Brass', oneWay = true }]
        tag = [{ name = 'urn', Like = 'Storage' }]";
    let [usual, typed] =
        [usual, typed].map(|text| generate(&Recipe::from_toml(text.as_bytes()).unwrap()).unwrap());
    assert_eq!((typed.width(), typed.start_room().unwrap().cells.len()), (40, 20));
    assert_eq!((typed.gates(), typed.rooms()), (usual.gates(), usual.rooms()));
    assert_eq!(typed.recipe().unwrap().get(Setting::BossGateWidth), Some(2));
    assert_eq!(Recipe::preset("Two_Routes").unwrap(), Recipe::preset("two-routes").unwrap());
    assert_eq!(Kit::open("Mine").unwrap().name(), "mine");
}

#[test]
fn too_many_cells_over_all_levels_are_refused_before_any_is_made() {
    let validate = |text: &str| Recipe::from_toml(text.as_bytes()).unwrap().validate();
    assert_eq!(validate("levels = 16\nsize = '2048x2048'"), Ok(()));
    assert_eq!(validate("generator = 'flow'\nlevels = 16\nsize = '4096x4096'"), Ok(()));
    let error = validate("levels = 5\nsize = '4096x4096'").unwrap_err().to_string();
    assert!(error.contains("limit is 67108864 in all; lower `levels` or `size`"), "{error}");
}

#[test]
fn a_tag_that_the_kit_has_no_model_for_is_warned_of() {
    let warnings = |tag: &str| {
        let text = format!(
            "room = [{{ name = 'porch' }}, {{ name = 'ossuary' }}]
             link = [{{ from = 'porch', to = 'ossuary' }}]
             purpose = [{{ name = 'ossuary', rows = 'reliquary' }}]
             tag = [{{ name = 'reliquary', {tag} }}, {{ name = 'unused' }}]"
        );
        let layout = generate(&Recipe::from_toml(text.as_bytes()).unwrap()).unwrap();
        Kit::built_in("stone").unwrap().missing_tag_warnings(&layout)
    };
    assert_eq!(warnings("models = ['barrel']"), [""; 0]);
    let lacks = "the kit `stone` has no model for the tag `reliquary`, so";
    assert_eq!(warnings("models = ['amphora']"), [format!("{lacks} it is left out")]);
    let stand_ins = warnings("like = 'storage'").concat();
    assert!(stand_ins.starts_with(lacks) && stand_ins.contains("`barrel`"), "{stand_ins}");
}

#[test]
fn a_new_dungeon_is_a_castle_but_a_file_with_no_generator_is_rooms() {
    assert_eq!(Recipe::default(), Recipe::themed(Theme::named("castle").unwrap()));
    for stored in ["seed = 1", "version = 1", "version = 2"] {
        assert_eq!(Recipe::from_toml(stored.as_bytes()), Ok(Recipe::new(Generator::Rooms)));
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_command_line_has_the_same_default_as_the_library() {
    for (flags, seed) in [(&[][..], Recipe::default().seed), (&["--seed", "7"], 7)] {
        let mut export = crate::support::undercroft();
        let run = export.args(["export", "--format", "json", "-o", "-"]).args(flags).assert();
        let exported = undercroft::Layout::from_json(&run.success().get_output().stdout).unwrap();
        let mut recipe = Recipe::default();
        recipe.seed = seed;
        assert_eq!(exported.recipe(), Some(&recipe));
        assert_eq!(exported.wall_edges(), generate(&recipe).unwrap().wall_edges());
    }
}

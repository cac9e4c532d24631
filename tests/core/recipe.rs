//! Recipe files.

use undercroft::Recipe;
use undercroft::recipe::{Generator, Setting};

const FILE: &str = "version = 1\ngenerator = \"lines\"\nseed = \"7\"\nsize = \"64x48\"\nroom-tile = 8\nlocks = 2\n";

#[test]
fn a_recipe_file_comes_back_as_it_was() {
    let recipe = Recipe::from_toml(FILE.as_bytes()).unwrap();
    assert_eq!(
        (recipe.generator, recipe.seed, recipe.width, recipe.height),
        (Generator::Lines, 7, 64, 48)
    );
    assert_eq!((recipe.get(Setting::Locks), recipe.get(Setting::Fill)), (Some(2), None));
    assert_eq!(recipe.to_toml(), FILE);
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

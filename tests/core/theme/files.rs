//! Theme files, and themes in recipes.

use undercroft::Recipe;
use undercroft::recipe::Theme;

use super::{dungeon, sixth_theme};

const ROOM: &str = "[[room]]\npurpose = 'hall'\n";

#[test]
fn a_recipe_stores_a_built_in_theme_by_name_and_any_other_whole() {
    let crypt = Recipe::themed(Theme::named("Crypt").unwrap());
    assert!(crypt.to_toml().contains("theme = \"crypt\""));
    assert_eq!(Recipe::from_toml(b"theme = 'crypt'").as_ref(), Ok(&crypt));
    let own = Recipe::themed(Theme::from_toml(sixth_theme().as_bytes()).unwrap());
    assert!(own.to_toml().contains("brewhouse"));
    assert_eq!(Recipe::from_toml(sixth_theme().as_bytes()).as_ref(), Ok(&own));
    for recipe in [crypt, own] {
        assert_eq!(Recipe::from_toml(recipe.to_toml().as_bytes()), Ok(recipe));
    }
}

#[test]
fn a_recipe_finds_its_theme_file_from_its_own_folder() {
    let folder = tempfile::tempdir().unwrap();
    let recipe = folder.path().join("recipe.toml");
    std::fs::write(&recipe, "theme = 'abbey.toml'").unwrap();
    assert!(Recipe::open(&recipe).unwrap_err().to_string().contains("abbey.toml"));
    std::fs::write(folder.path().join("abbey.toml"), sixth_theme()).unwrap();
    assert_eq!(Recipe::open(&recipe).unwrap().theme.unwrap().name(), "abbey");
    let error = Recipe::from_toml(b"theme = 'abbey.toml'").unwrap_err().to_string();
    assert!(error.contains("is another file"), "{error}");
}

#[test]
fn a_theme_reads_the_same_however_it_was_saved_or_typed() {
    let usual = dungeon(&Theme::from_toml(sixth_theme().as_bytes()).unwrap(), 1);
    let windows = format!("\u{feff}{}", sixth_theme().replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let typed = sixth_theme()
        .replace("counts-for", "Counts_For")
        .replace("\"dining hall\"", "\"Dining-Hall\"")
        .replace("\"dead end\"", "\"Dead End\"");
    for bytes in [windows.into_bytes(), utf16, typed.into_bytes()] {
        let layout = dungeon(&Theme::from_toml(&bytes).unwrap(), 1);
        assert_eq!((layout.rooms(), layout.notes()), (usual.rooms(), usual.notes()));
    }
}

#[test]
fn a_name_may_be_in_any_script() {
    for name in ["Abbe\u{301}'s cell", "मंदिर", "地牢"] {
        let theme = Theme::from_toml(format!("name = \"{name}\"\n{ROOM}").as_bytes()).unwrap();
        assert_eq!(theme.name(), name);
    }
}

#[test]
fn mistakes_are_named_with_what_would_do() {
    let top = |text: &str| format!("{text}\n{ROOM}");
    let room = |text: &str| format!("{ROOM}{text}");
    let doubling = "[words]\na = '{b}{b}{b}{b}{b}{b}{b}{b}'\nb = '{c}{c}{c}{c}{c}{c}{c}{c}'\nc = '{d}{d}{d}{d}{d}{d}{d}{d}'\nd = 'again'";
    for (file, words) in [
        (String::new(), "the theme has no rooms"),
        (top("version = 99"), "version 99, newer"),
        (top("title = 'A'"), "did you mean `titles`?"),
        (top("seed = 1"), "if this is a recipe"),
        (top("generator = 'flow'"), "give the flow's recipe a `theme`"),
        (top("generator = 'maze'"), "unknown generator `maze`"),
        (top("doors = 101"), "`doors` is 101"),
        (top("size = '5000x9'"), "`size`"),
        (top("generator = 'caves'\ndoors = 10"), "`doors` is not a setting of the caves generator"),
        (top("secrets = -1"), "`secrets` is -1"),
        (top("counts-for = 0"), "`counts-for` is 0"),
        (top("name = '../up'"), "letters, digits, spaces or hyphens"),
        (top("titles = 7"), "`titles` must be a list"),
        (top("titles = 'Under {lnad}'"), "did you mean `land`?"),
        (top("titles = 'Under {land'"), "has no partner"),
        (top("titles = '{a}'\n[words]\na = '{a}'"), "a list names itself"),
        (top(&format!("titles = '{{a}}'\n{doubling}")), "can grow past the limit"),
        (top("[words]\nmood = []"), "`words.mood` is an empty list"),
        (top("[facts]\nsquare = 'x'"), "unknown fact `square`"),
        (top("[facts]\npool = 'To the {side}.'"), "is called `side`"),
        (top("[hints]\nlounge = 'sofa'"), "unknown purpose `lounge`"),
        ("[[room]]\npurpose = 'kichen'".into(), "did you mean `kitchen`?"),
        ("[[room]]\ncount = 1".into(), "missing field `purpose`"),
        (room("cuont = 1"), "unknown field `cuont`"),
        (room("count = [3, 1]"), "the least comes first"),
        (room("count = 'few'"), "as in [1, 3]"),
        (room("pool = 101"), "it is a percentage"),
        (room("way = 'near'"), "`dead end`"),
        (room("shape = 'star'"), "`octagon`"),
        (room("beside = 'kitchen'"), "no [[room]] has that purpose"),
        (room("role = 'boss'\ndepth = [0, 50]"), "the generator places the boss room"),
        (room(ROOM), "it is there twice"),
        (ROOM.repeat(65), "the limit is 64"),
        (" ".repeat(1 << 21), "the limit of 1 MiB"),
    ] {
        let error = Theme::from_toml(file.as_bytes()).expect_err(words).to_string();
        assert!(error.contains(words), "{error}");
    }
    let error = Theme::named("cript").unwrap_err().to_string();
    assert!(error.contains("did you mean `crypt`?"), "{error}");
    let error = Recipe::from_toml(b"titles = ['A']").unwrap_err().to_string();
    assert!(error.contains("only a theme has it"), "{error}");
}

#[test]
fn rules_that_no_map_can_keep_still_give_a_dungeon() {
    for rules in [
        "count = 4000000000",
        "count = [0, 4000000000]\nbeside = 'hall'\npast = 'hall'",
        "count = 0",
        "count = 3\ncells = [5000, 6000]\npool = 100",
        "role = 'treasure'\ncount = 4000000000",
        "role = 'start'\nflood = 100",
        "role = 'boss'\nflood = 100\nshape = 'round'",
    ] {
        let layout = dungeon(&Theme::from_toml(format!("{ROOM}{rules}").as_bytes()).unwrap(), 1);
        assert_eq!(layout.problems(), [], "{rules}");
        assert!(layout.rooms().iter().all(|room| room.details().purpose.is_some()), "{rules}");
    }
}

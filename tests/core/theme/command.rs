//! `--theme`, and `undercroft theme`.

use std::path::Path;

use undercroft::Layout;
use undercroft::recipe::{Generator, Theme};

use super::{dungeon, purpose};
use crate::support::undercroft;

fn exported(folder: &Path, args: &[&str]) -> Layout {
    let mut export = undercroft();
    let run = export.current_dir(folder).args(["export", "--format", "json", "-o", "-"]);
    Layout::from_json(&run.args(args).assert().success().get_output().stdout).unwrap()
}

#[test]
fn a_theme_is_copied_changed_and_used() {
    let folder = tempfile::tempdir().unwrap();
    let copy =
        || undercroft().current_dir(&folder).args(["theme", "crypt", "-o", "my.toml"]).assert();
    copy().success();
    copy().failure();
    let crypt = dungeon(&Theme::named("crypt").unwrap(), 7);
    for theme in ["Crypt", "my.toml"] {
        assert!(exported(folder.path(), &["--theme", theme, "--seed", "7"]) == crypt, "{theme}");
    }
    let path = folder.path().join("my.toml");
    let changed = std::fs::read_to_string(&path).unwrap().replace("\"great tomb\"", "\"lair\"");
    std::fs::write(&path, changed).unwrap();
    let layout = exported(folder.path(), &["--theme", "my.toml"]);
    assert_eq!(purpose(layout.boss_room().unwrap()), "lair");

    // A recipe holds the whole theme, so it outlives the file.
    let args = ["export", "--theme", "my.toml", "-o"];
    undercroft().current_dir(&folder).args(args).arg("my.toml").assert().failure();
    undercroft().current_dir(&folder).args(args).arg("recipe.toml").assert().success();
    std::fs::remove_file(path).unwrap();
    assert!(exported(folder.path(), &["recipe.toml"]) == layout);
}

#[test]
fn a_generator_alone_has_no_theme_and_a_theme_goes_over_anything() {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    assert_eq!(exported(here, &["--generator", "keep"]).title(), None);
    let caves = exported(here, &["--theme", "crypt", "--generator", "caves"]);
    assert_eq!(caves.recipe().unwrap().generator, Generator::Caves);
    let [flow, map] = [&["--preset", "hub"][..], &["assets/maps/crypt.txt"]]
        .map(|source| exported(here, &[source, &["--theme", "crypt"]].concat()));
    for layout in [caves, flow, map] {
        assert_eq!(purpose(layout.boss_room().unwrap()), "great tomb");
    }
}

#[test]
fn a_wrong_name_or_file_is_named() {
    for (theme, code, words) in [
        ("cript", 2, "did you mean `crypt`?"),
        ("none.toml", 1, "none.toml"),
        ("Cargo.toml", 1, "Cargo.toml: unknown key"),
    ] {
        let mut export = undercroft();
        let run = export.args(["export", "--theme", theme, "-o", "-"]).assert().code(code);
        let said = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(said.contains(words), "{said}");
    }
}

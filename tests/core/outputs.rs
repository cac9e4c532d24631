//! What the command line will write over, and what it will not.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;
use undercroft::Layout;
use undercroft::edit::{Edit, History};

use crate::support::undercroft;

/// Runs the program in `folder`, and gives its exit code and messages.
fn run(folder: &TempDir, args: &str) -> (i32, String) {
    let run = undercroft().current_dir(folder).args(args.split(' ')).output().unwrap();
    (run.status.code().unwrap(), String::from_utf8(run.stderr).unwrap())
}

/// A folder with a map of each kind, and a kit in `kit`.
fn studio() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("kit")).unwrap();
    for (from, to) in [("tests/fixtures/maps", ""), ("assets/kits/mine", "kit")] {
        for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(from)).unwrap() {
            let file = file.unwrap();
            _ = fs::copy(file.path(), folder.path().join(to).join(file.file_name()));
        }
    }
    folder
}

#[test]
fn an_input_that_would_not_read_back_whole_is_never_written_over() {
    let folder = studio();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("recipe.toml"), "seed = 3").unwrap();
    fs::hard_link(path("tiled.tmx"), path("alias.tmx")).unwrap();
    run(&folder, "export -o saved.json");
    let saved = fs::read_to_string(path("saved.json")).unwrap();
    fs::write(path("extended.json"), saved.replacen('{', r#"{"monsters": [1],"#, 1)).unwrap();
    let model = fs::read_dir(path("kit")).unwrap().map(|file| file.unwrap().file_name());
    let model =
        model.map(|name| format!("kit/{}", name.display())).find(|file| file.ends_with(".glb"));

    let cases = [
        ("export tiled.tmx", "tiled.tmx"),
        ("export tiled.tmx", "kit/../tiled.tmx"),
        ("export tiled.tmx", "alias.tmx"),
        ("export watabou.json", "watabou.json"),
        ("export text.txt", "text.txt"),
        ("export extended.json", "extended.json"),
        ("export saved.json --format text", "saved.json"),
        ("export --recipe recipe.toml --format json", "recipe.toml"),
        ("export --kit kit", "kit/kit.toml"),
        ("export --kit kit/kit.toml --format svg", "kit/kit.toml"),
        ("export --kit kit", &model.unwrap()),
    ];
    for (command, output) in cases {
        let before = fs::read(path(output)).unwrap();
        let (code, message) = run(&folder, &format!("{command} -o {output}"));
        assert_eq!(code, 1, "{command} -o {output}: {message}");
        assert!(message.contains("one of the files being read"), "{message}");
        assert_eq!(fs::read(path(output)).unwrap(), before, "{command}");
    }
    for command in ["export saved.json -o saved.json", "export recipe.toml -o recipe.toml"] {
        assert_eq!(run(&folder, command), (0, String::new()), "{command}");
    }
}

#[test]
fn a_recipe_that_lacks_the_edits_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("map.json");
    run(&folder, "export -o map.json");
    assert_eq!(run(&folder, "export map.json -o r.toml"), (0, String::new()));

    let mut layout = Layout::from_json(fs::read(&file).unwrap()).unwrap();
    let corner = layout.start_room().unwrap().cells[0];
    History::default().apply(&mut layout, Edit::Erase(vec![corner])).unwrap();
    fs::write(&file, layout.to_json()).unwrap();
    let (code, message) = run(&folder, "export map.json -o r.toml");
    assert!(code == 0 && message.contains("the recipe lacks those edits"), "{message}");
}

#[test]
fn a_recipe_that_is_written_again_keeps_its_comments() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let recipe = "# Mine.\nversion = 2\nseed = 1 # lucky\n\n# The way in.\n[[room]]\nname = 'a' # short\nrole = 'start'\n\n[[room]]\nname = 'b'\nrole = 'boss'\n\n[[link]]\nfrom = 'a'\nto = 'b'\n# The end.\n";
    fs::write(folder.path().join("r.toml"), recipe).unwrap();
    for output in ["other.toml", "r.toml"] {
        assert_eq!(
            run(&folder, &format!("export r.toml --seed 4 --doors 10 -o {output}")),
            (0, String::new())
        );
        let (text, mut lines) =
            (read(output), recipe.lines().filter(|line| !line.starts_with("seed")));
        assert!(lines.all(|line| text.contains(line)), "{text}");
        assert!(text.contains("seed = \"4\" # lucky") && text.contains("doors = 10"), "{text}");
    }
}

#[test]
fn a_recipe_names_the_flags_that_it_does_not_keep() {
    let folder = tempfile::tempdir().unwrap();
    let (code, message) =
        run(&folder, "export --kit mine --props 2 --markers 1 --seed 3 -o r.toml");
    assert!(code == 0 && message.contains("not keep --kit, --props, --markers;"), "{message}");
}

#[test]
fn a_seed_gives_a_map_new_furniture_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    run(&folder, "export -o map.json");
    let [old, new] = ["", " --seed 8"].map(|seed| {
        assert_eq!(run(&folder, &format!("export map.json --kit stone -o out.json{seed}")).0, 0);
        serde_json::from_slice::<Value>(&fs::read(folder.path().join("out.json")).unwrap()).unwrap()
    });
    assert_eq!(new["dressing_seed"], "8");
    assert_ne!(old["pieces"], new["pieces"]);
    for key in ["rows", "rooms", "gates", "recipe"] {
        assert_eq!(old[key], new[key]);
    }
}

#[cfg(unix)]
fn shell(folder: &TempDir, script: &str) -> std::process::ExitStatus {
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_undercroft")]).current_dir(folder);
    shell.output().unwrap().status
}

#[cfg(unix)]
#[test]
fn a_log_on_standard_output_is_added_to() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("log"), "so far\n").unwrap();
    assert!(
        shell(&folder, "$0 export --generator rooms --format text -o /dev/stdout >> log").success()
    );
    assert!(fs::read_to_string(folder.path().join("log")).unwrap().starts_with("so far\n####"));
}

/// A limit on the size of files kills the program in the middle of the write, as Ctrl-C might.
#[cfg(target_os = "linux")]
#[test]
fn a_program_killed_while_writing_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("map.json"), "old").unwrap();
    let status = shell(&folder, "ulimit -c 0; ulimit -f 1; exec $0 export -o map.json");
    assert_eq!(status.code(), None, "it was not killed");
    assert_eq!(fs::read(folder.path().join("map.json")).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_recipe_from_a_pipe_can_be_saved() {
    let folder = tempfile::tempdir().unwrap();
    assert!(shell(&folder, "echo 'seed = 9' | $0 export --recipe /dev/stdin -o r.toml").success());
    assert!(fs::read_to_string(folder.path().join("r.toml")).unwrap().contains("seed = \"9\""));
}

/// The `kit` of a layout that the program wrote.
fn kit_in(folder: &TempDir, file: &str) -> Value {
    let file: Value = serde_json::from_slice(&fs::read(folder.path().join(file)).unwrap()).unwrap();
    file["kit"].clone()
}

#[test]
fn a_layout_opens_at_the_cell_size_that_it_was_saved_with() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(&folder, "export --kit mine --cell-size 4 -o saved.json").0, 0);
    for (flags, metres) in [("", 4.0), (" --cell-size 5", 5.0), (" --kit stone", 3.0)] {
        assert_eq!(run(&folder, &format!("export saved.json -o again.json{flags}")).0, 0);
        let file = fs::read(folder.path().join("again.json")).unwrap();
        let json: serde_json::Value = serde_json::from_slice(&file).unwrap();
        assert_eq!(json["kit"]["cell_size"], metres, "{flags}");
    }
}

#[test]
fn a_layout_opens_with_the_kit_that_it_was_saved_with_unless_another_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    for source in ["--seed 3", "--levels 2"] {
        for command in [
            &format!("{source} --kit mine -o a.json"),
            &format!("{source} --kit mine -o a.glb"),
            "a.json -o b.json",
            "a.json -o b.glb",
            "a.json --kit outpost -o c.json",
        ] {
            assert_eq!(run(&folder, &format!("export {command}")), (0, String::new()));
        }
        assert!(read("a.json") == read("b.json") && read("a.glb") == read("b.glb"), "{source}");
        assert_eq!(kit_in(&folder, "c.json")["name"], "outpost");
    }
    let report = undercroft().current_dir(&folder).args(["check", "a.json"]).output().unwrap();
    assert!(String::from_utf8_lossy(&report.stdout).contains("the kit \"mine\""), "{report:?}");
}

#[test]
fn a_users_kit_is_found_from_the_file_or_else_is_named_and_still_remembered() {
    let folder = studio();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir_all(path("game/levels")).unwrap();
    fs::rename(path("kit"), path("game/kit")).unwrap();
    run(&folder, "export --blank --kit game/kit -o game/levels/a.json");
    assert_eq!(kit_in(&folder, "game/levels/a.json")["path"], "../kit");

    fs::rename(path("game"), path("moved")).unwrap();
    assert_eq!(run(&folder, "export moved/levels/a.json -o b.json").0, 0);
    let kit = kit_in(&folder, "b.json");
    assert!(kit["path"] == "moved/kit" && kit["cell_size"].is_number(), "{kit}");
    run(&folder, "export b.json --player -o players.json");
    assert_eq!(kit_in(&folder, "players.json").get("path"), None);

    fs::remove_dir_all(path("moved/kit")).unwrap();
    for command in ["export b.json -o c.glb", "export b.json -o b.json", "check b.json"] {
        let (code, message) = run(&folder, command);
        assert!(code == 0 && message.contains("kit `mine`, which is no longer at"), "{message}");
    }
    assert_eq!(kit_in(&folder, "b.json")["path"], "moved/kit");
}

#[test]
fn a_file_cannot_have_just_any_folder_searched_for_its_kit() {
    let folder = studio();
    let mut file: Value = serde_json::from_str(&Layout::blank().to_json()).unwrap();
    for path in [Path::new(".."), &folder.path().join("kit")] {
        file["kit"] = serde_json::json!({ "name": "theirs", "path": path });
        fs::write(folder.path().join("a.json"), file.to_string()).unwrap();
        let (code, message) = run(&folder, "export a.json -o a.glb");
        assert!(code == 0 && message.contains("saved with the kit `theirs`"), "{message}");
    }
}

//! `undercroft export`, and the flags that name a source.

use std::fs;
use std::path::Path;

use serde_json::Value;
use undercroft::Layout;

use crate::support::undercroft;

/// Runs `export` in `folder`, and gives its exit code, output and messages.
fn export(folder: impl AsRef<Path>, args: &str) -> (i32, Vec<u8>, String) {
    let run =
        undercroft().current_dir(folder).arg("export").args(args.split(' ')).output().unwrap();
    (run.status.code().unwrap(), run.stdout, String::from_utf8(run.stderr).unwrap())
}

#[test]
fn the_extension_picks_the_format() {
    let folder = tempfile::tempdir().unwrap();
    let starts: [(&str, &[u8]); 7] = [
        ("a.GLB", b"glTF"),
        ("a.json", b"{"),
        ("a.txt", b"###"),
        ("a.png", b"\x89PNG"),
        ("a.svg", b"<svg"),
        ("a.tmx", b"<?xml"),
        ("a.tscn", b"[gd_scene"),
    ];
    for (name, start) in starts {
        let (code, output, message) = export(&folder, &format!("--generator rooms -o {name}"));
        assert_eq!((code, output), (0, vec![]), "{name}");
        assert_eq!(message.is_empty(), name != "a.txt", "only text drops anything: {message}");
        assert!(fs::read(folder.path().join(name)).unwrap().starts_with(start), "{name}");
    }
    assert_eq!(
        export(&folder, "--generator rooms -o - --format TXT").1,
        fs::read(folder.path().join("a.txt")).unwrap()
    );
}

#[test]
fn a_saved_layout_or_recipe_is_a_source() {
    let folder = tempfile::tempdir().unwrap();
    let direct = export(&folder, "--generator caves --seed 7 -o -");
    for name in ["saved.JSON", "saved.toml"] {
        export(&folder, &format!("--generator caves --seed 7 -o {name}"));
        assert_eq!(export(&folder, &format!("{name} -o -")), direct, "{name}");
    }
    assert_eq!(
        export(&folder, "saved.toml --seed 8 -o -"),
        export(&folder, "--generator caves --seed 8 -o -")
    );
}

#[test]
fn flags_reach_the_export() {
    let (code, file, _) =
        export(".", "-o - --kit mine --gates closed --cell-size 5 --ceiling --props 0");
    assert_eq!(code, 0);
    assert!(Layout::from_json(&file).unwrap().gates().iter().all(|gate| !gate.open));
    let json: Value = serde_json::from_slice(&file).unwrap();
    assert_eq!((&json["kit"]["name"], &json["kit"]["cell_size"]), (&"mine".into(), &5.0.into()));
    let has =
        |role: &str| json["pieces"].as_array().unwrap().iter().any(|piece| piece["role"] == role);
    assert!(has("ceiling") && !has("prop"));
}

#[test]
fn mistakes_get_a_message_and_the_right_exit_code() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("map.txt"), "#.\u{1b}#").unwrap();
    let cases = [
        ("-o a.obj", 2, "--format"),
        ("map.txt --locks 1 -o -", 2, "one or the other"),
        ("map.txt --legend flor=x -o -", 2, "MEANING=CHARACTERS"),
        ("map.txt --floor-tiles 9-3 -o -", 2, "rising range"),
        ("--floor-layer Ground -o -", 2, "MAP"),
        ("--cell-size nan -o -", 2, "expected a number"),
        ("map.txt -o -", 1, "map.txt: line 1, column 3"),
        ("gone.txt -o -", 1, "gone.txt: cannot be read"),
        ("--kit gone -o a.glb", 1, "gone"),
        ("-o gone/a.tmx", 1, "cannot write gone/a.tmx"),
    ];
    for (args, expected, cause) in cases {
        let (code, output, message) = export(&folder, args);
        assert_eq!((code, output.len()), (expected, 0), "{args}: {message}");
        assert!(message.contains(cause) && !message.contains('\u{1b}'), "{args}: {message}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_glb_is_packed_in_one_way_at_most_and_other_formats_say_that_they_are_not() {
    let folder = tempfile::tempdir().unwrap();
    for (flag, word) in [("--instanced", "EXT_mesh_gpu_instancing"), ("--merged", "_boss_mesh")] {
        let (code, glb, _) = export(&folder, &format!("{flag} --format glb -o -"));
        assert!(code == 0 && String::from_utf8_lossy(&glb).contains(word), "{flag}");
        let warning = format!("warning: {flag} has no effect on svg\n");
        assert_eq!(export(&folder, &format!("{flag} -o a.svg")).2, warning);
    }
    assert_eq!(export(&folder, "--instanced --merged -o a.glb").0, 2);
    assert_eq!(export(&folder, "--instanced --target godot -o a.glb").0, 2);
}

#[test]
fn a_large_file_is_printed_even_if_there_is_no_temporary_folder() {
    let args = ["export", "--size", "64x64", "--merged", "--format", "glb", "-o", "-"];
    let run = undercroft().env("TMPDIR", "/no/such/folder").args(args).assert().success();
    assert!(run.get_output().stdout.len() > 32 << 20);
}

#[test]
fn a_folder_is_no_place_for_a_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("a.glb")).unwrap();
    let (code, _, message) = export(&folder, "-o a.glb");
    assert!(code == 1 && message.contains("it is a directory"), "{message}");
}

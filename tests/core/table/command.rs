//! The flags for the table.

use super::CRYPT;
use crate::support::undercroft;

#[test]
fn each_name_gives_its_files_and_the_players_never_replace_the_map() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("crypt.toml"), CRYPT).unwrap();
    let export =
        |args: &str| undercroft().current_dir(&folder).arg("export").args(args.split(' ')).assert();
    export("crypt.toml -o crypt.json").success();
    for args in [
        "-o a.UVTT --pixels-per-cell 16 --grid",
        "-o b.df2vtt --pixels-per-cell 16 --player",
        "-o c.foundry.json --pixels-per-cell 16 --level 1",
        "-o d.pdf --paper letter --black-and-white",
        "-o e.md --kit mine",
    ] {
        export(&format!("crypt.json {args}")).success();
    }
    export("a-level-0.UVTT -o f.txt").success();
    export("crypt.json --player -o crypt.json").code(1);
    export("crypt.json --player -o g.toml").code(2);
    export("crypt.json --format foundry -o -").code(2);

    let names = std::fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names = Vec::from_iter(names);
    names.sort();
    let wanted = "a-level-0.UVTT a-level-1.UVTT b.df2vtt c.foundry.json c.foundry.png crypt.json crypt.toml d.pdf e.md f.txt";
    assert_eq!(names.join(" "), wanted);
}

#[test]
fn files_that_an_earlier_export_left_are_named() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("crypt.toml"), CRYPT).unwrap();
    let warnings = |args: &str| {
        let run = undercroft().current_dir(&folder).arg("export").args(args.split(' ')).output();
        let said = String::from_utf8(run.unwrap().stderr).unwrap();
        Vec::from_iter(said.lines().filter(|line| line.contains("earlier")).map(String::from))
            .concat()
    };
    assert_eq!(warnings("--levels 3 -o m.svg"), "");
    assert!(warnings("crypt.toml -o m.svg").ends_with("export: m-level-2.svg"));
    let said = warnings("crypt.toml --player -o m.svg");
    assert!(said.ends_with("too much: m-level-0.svg, m-level-1.svg, m-level-2.svg"), "{said}");
    assert!(warnings("--levels 3 -o m.svg").ends_with("export: m.svg"));
}

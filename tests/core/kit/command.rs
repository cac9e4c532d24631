//! `undercroft kit`.

use std::process::Output;

use super::maker::{self, folder, lopsided};
use super::zipped::{files_of, zipped};
use crate::support::undercroft;

fn printed(output: &Output) -> String {
    String::from_utf8([&output.stdout[..], &output.stderr].concat()).unwrap()
}

#[test]
fn list_names_the_built_in_kits() {
    let list = printed(undercroft().args(["kit", "list"]).assert().success().get_output());
    let names: Vec<_> = list.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(names, ["stone", "mine", "outpost", "cave"]);
}

#[test]
fn init_never_replaces_a_manifest() {
    let kit = folder(lopsided());
    let manifest = kit.path().join("kit.toml");
    undercroft().args(["kit", "init"]).arg(kit.path()).assert().success();
    assert!(std::fs::read_to_string(&manifest).unwrap().contains("[[wall]]\nfile = \"wall.glb\""));

    std::fs::write(&manifest, "# mine").unwrap();
    let again = undercroft().args(["kit", "init"]).arg(kit.path()).assert().code(1);
    assert!(printed(again.get_output()).contains("already exists"));
    assert_eq!(std::fs::read_to_string(&manifest).unwrap(), "# mine");
}

#[test]
fn init_elsewhere_then_show_with_a_sheet() {
    let (kit, elsewhere) = (folder(lopsided()), folder([]));
    let run = |args: &[&str]| {
        let mut command = undercroft();
        command.current_dir(elsewhere.path()).arg("kit").args(args);
        command
    };
    run(&["init", "-o", "crypt.toml"]).arg(kit.path()).assert().success();
    let shown =
        printed(run(&["show", "crypt.toml", "-o", "sheet.png"]).assert().success().get_output());
    for fact in
        ["cells of 4 m", "wall_doorway.glb", "opening 1.60 x 2.20 m", "fallbacks: ceiling, key"]
    {
        assert!(shown.contains(fact), "{shown}");
    }
    let sheet = image::open(elsewhere.path().join("sheet.png")).unwrap().into_rgb8();
    let brown =
        sheet.pixels().filter(|pixel| pixel[0] > 120 && pixel[0] > pixel[2].saturating_add(20));
    assert!(brown.count() > 20_000, "the pieces are drawn");
    run(&["show", "crypt.toml", "-o", "sheet.jpg"]).assert().code(2);
}

#[test]
fn show_lists_the_runners_up_and_says_which_choice_was_close() {
    let taller = undercroft::glam::Affine3A::from_scale([1.0, 1.2, 1.0].into());
    let walls = [maker::wall().named("wall_a"), maker::wall().named("wall_b").baked(taller)];
    let kit = folder(
        walls.into_iter().chain([maker::floor(), maker::floor().named("floor_old_cracked")]),
    );
    let shown =
        printed(undercroft().args(["kit", "show"]).arg(kit.path()).assert().success().get_output());
    assert!(shown.contains(", a close choice over wall_"), "{shown}");
    assert!(shown.contains("floor, rather than floor_old_cracked"), "{shown}");
}

#[test]
fn show_says_why_each_model_is_left_out() {
    let lid = maker::Node::boxes("chest_lid", &[[0.0, 0.0, 0.0, 1.2, 0.4, 0.8]]);
    let kit = folder(lopsided().into_iter().chain([lid]));
    let all_stated = "wall = { file = 'wall.glb' }\nfloor = []\npost = []\ngate = []\n\
                      ceiling = []\ntorch = []\nkey = []\nprop = []\nwindow = []\ncorner = []\n\
                      stairs = []\nrail = []";
    for (manifest, model, reason) in [
        ("", "chest_lid.glb", "only a part"),
        ("leave_out = ['torch.glb']", "torch.glb", "`leave_out`"),
        (all_stated, "pillar.glb", "does not name it"),
    ] {
        std::fs::write(kit.path().join("kit.toml"), manifest).unwrap();
        let shown = printed(
            undercroft().args(["kit", "show"]).arg(kit.path()).assert().success().get_output(),
        );
        let (_, left_out) = shown.split_once("\nleft out").expect(&shown);
        assert!(
            left_out.lines().any(|line| line.contains(model) && line.contains(reason)),
            "{shown}"
        );
    }
}

#[test]
fn a_sheet_never_replaces_a_texture_of_the_kit() {
    let kit = folder([maker::floor()]);
    let (mut wall, red) =
        (maker::parts(&[maker::wall()]), maker::image(2, image::ImageFormat::Png));
    maker::texture(&mut wall.0, "red.png");
    maker::write(kit.path(), "wall.glb", maker::glb(wall));
    maker::write(kit.path(), "red.png", &red);
    undercroft()
        .current_dir(kit.path())
        .args(["kit", "show", ".", "-o", "red.png"])
        .assert()
        .code(1);
    assert_eq!(std::fs::read(kit.path().join("red.png")).unwrap(), red);
}

#[test]
fn init_writes_the_manifest_of_a_zip_file_beside_it() {
    let home = folder([]);
    let path = home.path().join("pack.zip");
    std::fs::write(&path, zipped(&files_of(folder(lopsided()).path(), ""))).unwrap();
    let shown = undercroft().args(["kit", "init", "-o", "-"]).arg(&path).assert().success();
    undercroft().args(["kit", "init"]).arg(&path).assert().success();
    let written = std::fs::read(home.path().join("pack.zip.kit.toml")).unwrap();
    assert_eq!(written, shown.get_output().stdout);
    undercroft().args(["check", "--kit"]).arg(&path).assert().success();
}

//! The tutorial, run as it is written.

use undercroft::assembly::Furniture;
use undercroft::edit::History;
use undercroft::glam::Vec2;
use undercroft::{Kit, Layout};

use crate::support::undercroft;

/// The blocks of code in one language.
fn blocks(language: &str) -> impl Iterator<Item = &str> {
    let page = include_str!("../../../docs/tutorial.md");
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language))
}

#[test]
fn the_tutorial_leads_to_a_glb_with_its_rooms_and_its_prop() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let run = |line: &str| {
        undercroft().current_dir(&folder).args(line.split(' ').skip(1)).assert().success()
    };
    let mut recipe = String::new();
    for block in blocks("toml") {
        recipe += block;
        std::fs::write(path("crypt.toml"), &recipe).unwrap();
        run("undercroft export crypt.toml -o crypt.json");
    }

    // What the reader does in the window.
    let mut layout = Layout::from_json(std::fs::read(path("crypt.json")).unwrap()).unwrap();
    let (kit, middle) =
        (Kit::built_in("stone").unwrap(), layout.room_named("guard room").unwrap().center);
    let mut furniture = Furniture::at(middle, &layout, &kit, Default::default());
    let table = furniture.props.iter().position(|prop| prop.tag == "table").unwrap();
    let moved = furniture.props[table]
        .point()
        .move_towards(Vec2::new(middle.x as f32, middle.y as f32), 0.02);
    furniture.move_to(&[table], moved);
    History::default().apply(&mut layout, furniture.into_edit()).unwrap();
    std::fs::write(path("crypt.json"), layout.to_json()).unwrap();

    let commands = blocks("sh").flat_map(str::lines).filter(|line| line.contains("crypt.json"));
    commands.for_each(|line| _ = run(line));
    let glb = gltf::Gltf::open(path("crypt.glb")).unwrap();
    let extras =
        String::from_iter(glb.nodes().filter_map(|node| Some(node.extras().as_ref()?.get())));
    for said in [
        r#""purpose":"library","room_name":"library""#,
        r#""purpose":"guard room""#,
        r#""room_name":"vault""#,
        r#""key_name":"iron""#,
        r#""kind":"secret""#,
        r#""marker":"enemy""#,
    ] {
        assert!(extras.contains(said), "{said}");
    }
    let is_there = |node: gltf::Node| {
        let [x, _, z] = node.transform().decomposed().0;
        node.name().unwrap().contains("table")
            && (Vec2::new(x, z) / kit.cell_size()).distance(moved) < 0.002
    };
    assert!(glb.nodes().any(is_there));
}

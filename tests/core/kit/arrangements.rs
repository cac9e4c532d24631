//! A group that an artist has named as an arrangement is one prop, for the purpose in its name.

use std::process::Command;

use undercroft::Kit;
use undercroft::glam::{Affine3A, Vec3};
use undercroft::kit::{Role, Tag};

use super::maker::{self, Node, fitted, floor, folder, glb, lopsided, parts, wall};
use super::props::block;
use super::{names, own, placed_for};

/// An empty with a table, a barrel and a crate in a row. Together they are 4 by 1.2 by 1.
fn group(name: &str) -> Node {
    let things = [("table", -1.5, 0.9), ("barrel", 0.0, 1.2), ("crate", 1.5, 1.0)];
    things.into_iter().fold(Node::boxes(name, &[]), |group, (name, x, high)| {
        group.with(block(name, [1.0, high, 1.0]).placed(Affine3A::from_translation(Vec3::X * x)))
    })
}

#[track_caller]
fn assert_is_the_only_prop(kit: &Kit, name: &str) {
    let props = Vec::from_iter(own(kit, Role::Prop).filter(|prop| prop.name != "pillar"));
    let found = Vec::from_iter(props.iter().map(|prop| (prop.name.as_str(), prop.tag)));
    assert_eq!(found, [(name, Some(Tag::Arrangement))]);
    let size = props[0].bounds.size();
    assert!(size.abs_diff_eq(Vec3::new(4.0, 1.2, 1.0), 0.01), "{size}");
}

#[test]
fn a_group_is_one_prop_in_a_file_of_its_own_or_among_others() {
    let name = "arrangement_kitchen_corner";
    let kit = fitted(lopsided().into_iter().chain([group(name)]));
    assert_is_the_only_prop(&kit, name);
    assert!(kit.warnings().iter().all(|warning| !warning.contains(name)), "{:?}", kit.warnings());

    let wrapped = Node::boxes("Scene", &[]).with(group(name));
    let everything = [lopsided(), vec![group(name)]].concat();
    for (others, file, nodes) in [
        (lopsided(), "arrangements.glb", vec![group(name)]),
        (lopsided(), "untitled.glb", vec![wrapped]),
        (Vec::new(), "kit.glb", everything),
    ] {
        let folder = folder(others);
        maker::write(folder.path(), file, glb(parts(&nodes)));
        assert_is_the_only_prop(&Kit::open(folder.path()).unwrap(), name);
    }
}

#[test]
fn its_candle_gives_light() {
    let on_the_crate = Affine3A::from_translation(Vec3::new(1.5, 1.0, 0.0));
    let lit = group("arrangement_lit").with(block("candle", [0.1, 0.3, 0.1]).placed(on_the_crate));
    let kit = fitted(lopsided().into_iter().chain([lit, group("arrangement_dark")]));
    let flame = |name| own(&kit, Role::Prop).find(|prop| prop.name == name).unwrap().flame;
    assert_eq!(flame("arrangement_dark"), None);
    let flame = flame("arrangement_lit").unwrap();
    assert!(flame.abs().abs_diff_eq(Vec3::new(1.5, 1.3, 0.0), 0.02), "{flame}");
}

#[test]
fn it_is_never_a_part_of_the_building() {
    let groups = [wall().named("ArrangementWall"), floor().named("arrangement_floor")];
    let kit = fitted([floor().named("floor_of_old_stone")].into_iter().chain(groups));
    assert_eq!(names(&kit, Role::Wall), ["fallback wall"]);
    assert_eq!(names(&kit, Role::Floor), ["floor_of_old_stone"]);
    assert!(own(&kit, Role::Prop).map(|prop| prop.tag).eq([Some(Tag::Arrangement); 2]));
}

#[test]
fn it_goes_to_the_rooms_of_the_purpose_in_its_name() {
    let groups = ["arrangement_kitchen_stove", "Arrangement Guard Room.001"];
    let kit = fitted(lopsided().into_iter().chain(groups.map(group)));
    let placed = |purpose| {
        let names = placed_for(purpose, &kit);
        groups.map(|name| names.contains(name))
    };
    let expected = [[true, false], [false, true], [false, false]];
    assert_eq!(["kitchen", "guard room", "bedroom"].map(placed), expected);
}

/// Models a floor, a wall and a barrel, and parents copies of the barrel to an empty.
const MODEL_IN_BLENDER: &str = r#"
import bpy, sys
bpy.ops.wm.read_factory_settings(use_empty=True)
def box(name, size, x, y):
    bpy.ops.mesh.primitive_cube_add(size=1, location=(x, y, size[2] / 2))
    bpy.context.object.name, bpy.context.object.scale = name, size
    return bpy.context.object
box("floor", (4, 4, 0.2), 0, 0)
box("wall", (4, 0.4, 3), 6, 0)
barrel = box("barrel", (1, 1, 1.2), 12, 0)
group = bpy.data.objects.new("arrangement_kitchen_stores", None)
group.location = (0, 10, 0)
bpy.context.collection.objects.link(group)
for x in (-1.5, 0, 1.5):
    copy = barrel.copy()
    copy.parent, copy.location.x = group, x
    bpy.context.collection.objects.link(copy)
bpy.ops.export_scene.gltf(filepath=sys.argv[-1])
"#;

#[test]
#[cfg_attr(not(blender), ignore = "set BLENDER")]
fn one_that_was_made_in_blender_is_placed() {
    let folder = folder([]);
    let mut blender = Command::new(std::env::var_os("BLENDER").expect("set BLENDER"));
    blender.args(["--background", "--factory-startup", "--python-expr", MODEL_IN_BLENDER, "--"]);
    let output = blender.arg(folder.path().join("kit.glb")).output().unwrap();
    let kit = Kit::open(folder.path()).unwrap_or_else(|error| panic!("{error}: {output:?}"));
    assert_eq!(names(&kit, Role::Prop), ["barrel", "arrangement_kitchen_stores"]);
    let size = own(&kit, Role::Prop).last().unwrap().bounds.size();
    assert!(size.abs_diff_eq(Vec3::new(4.0, 1.2, 1.0), 0.01), "{size}");
    assert!(placed_for("kitchen", &kit).contains("arrangement_kitchen_stores"));
}

//! What an engine relies on in a GLB: names that last, gates that stay as they are, and its size.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use gltf::Gltf;
use undercroft::assembly::MarkerDensity;
use undercroft::edit::{Edit, History};
use undercroft::export::{self, ExportError, Format, Options};
use undercroft::layout::{LayoutBuilder, Region};
use undercroft::recipe::Generator;
use undercroft::{Cell, Kit, Layout};

use super::glb::extras;
use super::showcase;
use crate::support::locked_dungeon;

/// Prints each gate with the turn and the height at which Blender shows its first leaf.
const OPEN_IN_BLENDER: &str = r#"
import bpy, numpy, sys
numpy.bool = bool  # Blender 3.4 uses this name, which NumPy 1.24 lacks.
bpy.ops.import_scene.gltf(filepath=sys.argv[-1])
bpy.context.scene.frame_set(bpy.context.scene.frame_current)
for leaf in bpy.data.objects:
    if leaf.name.endswith("_leaf_0"):
        angle = leaf.matrix_local.to_quaternion().angle
        print("gate:", leaf.parent.name, round(angle, 3), round(leaf.location.z, 3))
"#;

fn stone() -> Kit {
    Kit::built_in("stone").unwrap()
}

fn exported(layout: &Layout, options: &Options) -> Gltf {
    Gltf::from_slice(&export::to_bytes(Format::Glb, layout, Some(&stone()), options).unwrap())
        .unwrap()
}

fn checkerboard(side: u32) -> Layout {
    let mut builder = LayoutBuilder::new(side, side).unwrap();
    let cells =
        Region::between(Cell::new(0, 0), Cell::new(side as i32 - 1, side as i32 - 1)).cells();
    builder.floor(cells.filter(|cell| (cell.x + cell.y) % 2 == 0)).unwrap();
    builder.build().unwrap()
}

#[test]
fn a_piece_that_an_edit_does_not_move_keeps_its_name() {
    // Each piece's name, by its model and its place.
    let names = |layout: &Layout| {
        let gltf = exported(layout, &Options::default());
        let unique: BTreeSet<_> = gltf.nodes().map(|node| node.name()).collect();
        assert_eq!(unique.len(), gltf.nodes().len());
        let pieces = gltf.nodes().filter(|node| node.extras().is_some()).filter_map(|node| {
            let key = format!("{} {:?}", node.mesh()?.name()?, node.transform().decomposed().0);
            Some((key, node.name()?.to_owned()))
        });
        BTreeMap::from_iter(pieces)
    };
    let mut layout = locked_dungeon(Generator::Rooms, 4);
    let before = names(&layout);
    let mut rocks = layout.wall_edges().into_iter().map(|edge| edge.beyond());
    let rock = rocks.find(|&rock| layout.region().grown(-1).contains(rock)).unwrap();
    History::default().apply(&mut layout, Edit::Paint(vec![rock])).unwrap();
    let after = names(&layout);
    let unmoved: Vec<_> = before.iter().filter(|(key, _)| after.contains_key(*key)).collect();
    assert!(unmoved.iter().filter(|(_, name)| name.starts_with("prop_")).count() > 100);
    assert_ne!(before, after);
    for (key, name) in unmoved {
        assert_eq!(&after[key], name);
        if let Some((model, _)) = key.split_once("_prop ") {
            assert!(name.starts_with(&format!("prop_{model}_")), "{name} is a {model}");
        }
    }
}

#[test]
fn the_first_animation_begins_at_rest_and_stays_so_for_a_frame() {
    let mut layout = showcase();
    for (open, first) in [(true, "_close"), (false, "_open")] {
        layout.set_all_gates_open(open);
        let gltf = exported(&layout, &Options::default());
        let animation = gltf.animations().next().unwrap();
        assert!(animation.name().unwrap().ends_with(first));
        let channel = animation.channels().next().unwrap();
        let reader = channel.reader(|_| gltf.blob.as_deref());
        let Some(gltf::animation::util::ReadOutputs::Rotations(turns)) = reader.read_outputs()
        else {
            panic!("the first gate swings");
        };
        let rest = channel.target().node().transform().decomposed().1;
        let keys = reader.read_inputs().unwrap().zip(turns.into_f32());
        let (still_until, _) = keys.take_while(|&(_, turn)| turn == rest).last().unwrap();
        assert!(still_until > 1.0 / 24.0);
    }
}

#[test]
#[cfg_attr(not(blender), ignore = "set BLENDER")]
fn blender_shows_each_gate_as_it_is() {
    let (folder, layout) = (tempfile::tempdir().unwrap(), showcase());
    let path = folder.path().join("gates.glb");
    export::save(&path, Format::Glb, &layout, Some(&stone()), &Options::default()).unwrap();
    let mut blender = Command::new(std::env::var_os("BLENDER").expect("set BLENDER"));
    blender.args(["--background", "--factory-startup", "--python-expr", OPEN_IN_BLENDER, "--"]);
    let output = blender.arg(path).output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    let shown = report.lines().filter_map(|line| line.strip_prefix("gate: ")?.split_once(' '));
    let shown: BTreeMap<_, _> = shown.collect();
    assert_eq!(shown.len(), layout.gates().len(), "{output:?}");
    for gate in layout.gates() {
        let pose = shown[format!("gate_{}_{}_{}", gate.cell.x, gate.cell.y, gate.facing).as_str()];
        // A door turns by a right angle, and the portcullis rises.
        let expected = if gate.open { &["1.571 0.0", "0.0 2.05"][..] } else { &["0.0 0.0"] };
        assert!(expected.contains(&pose), "{gate:?} is at {pose}");
    }
}

#[test]
fn a_marker_or_a_note_keeps_its_name_when_others_are_added() {
    let mut options = Options::default();
    options.assembly.markers = MarkerDensity::all(2.0);
    let marks = |layout: &Layout| {
        let gltf = exported(layout, &options);
        let named = gltf.nodes().map(|node| (node.name().unwrap().to_owned(), extras(&node)));
        let marks =
            named.filter(|(_, extras)| extras["marker"].is_string() || extras["note"].is_string());
        BTreeMap::from_iter(marks.map(|(name, extras)| (name, extras["cell"].clone())))
    };
    let (mut layout, mut history) = (locked_dungeon(Generator::Rooms, 4), History::default());
    let (first, last) = (layout.start().unwrap().cell, layout.boss_room().unwrap().center);
    history.apply(&mut layout, Edit::WriteNote(last, "Last".into())).unwrap();
    let before = marks(&layout);
    let names = ["cart wheel", "Cart Wheel"].map(String::from).into();
    history.apply(&mut layout, Edit::SetMarkers(first, names)).unwrap();
    history.apply(&mut layout, Edit::WriteNote(first, "First".into())).unwrap();
    let mut after = marks(&layout);

    let Cell { x, y } = first;
    let twice = format!("marker_cart_wheel_at_{x}_{y}");
    for added in [format!("note_{x}_{y}"), format!("{twice}_2"), twice] {
        assert!(after.remove(&added).is_some(), "{added}");
    }
    assert!(before.len() > 20);
    assert_eq!(before, after);
}

#[test]
fn too_many_walls_are_refused_though_the_floor_is_within_the_limit() {
    let mut options = Options::default();
    (options.assembly.ceiling, options.assembly.props) = (true, 2.0);
    let result = export::to_bytes(Format::Glb, &checkerboard(2800), Some(&stone()), &options);
    assert!(matches!(result.map(|file| file.len()), Err(ExportError::TooLarge)));
}

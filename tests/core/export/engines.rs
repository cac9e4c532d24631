//! What an engine relies on in a GLB: names that last, gates that stay as they are, and its size.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::process::Command;

use gltf::Gltf;
use undercroft::assembly::ColliderKind;
use undercroft::edit::{Edit, History};
use undercroft::export::{self, ExportError, Format, Options, Target};
use undercroft::layout::{LayoutBuilder, Region};
use undercroft::recipe::Generator;
use undercroft::{Assembly, Cell, Kit, Layout};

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

fn for_godot() -> Options {
    let mut options = Options::default();
    options.target = Target::Godot;
    options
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
fn blender_shows_each_gate_as_it_is() {
    let (folder, layout) = (tempfile::tempdir().unwrap(), showcase());
    let path = folder.path().join("gates.glb");
    export::save(&path, Format::Glb, &layout, Some(&stone()), &Options::default()).unwrap();
    let mut blender = Command::new("blender");
    blender.args(["--background", "--factory-startup", "--python-expr", OPEN_IN_BLENDER, "--"]);
    let Ok(output) = blender.arg(path).output() else {
        let _ = writeln!(std::io::stderr(), "skipped: install Blender to test with it");
        return;
    };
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
fn godot_gets_import_settings_that_add_no_rest_tracks_unless_it_has_some() {
    let folder = tempfile::tempdir().unwrap();
    let (path, settings) = (folder.path().join("a.glb"), folder.path().join("a.glb.import"));
    let save =
        |options| export::save(&path, Format::Glb, &showcase(), Some(&stone()), &options).unwrap();
    save(Options::default());
    assert!(!settings.exists());
    save(for_godot());
    let text = fs::read_to_string(&settings).unwrap();
    let (_, subresources) = text.split_once("[params]\n\n_subresources=").unwrap();
    let subresources: serde_json::Value = serde_json::from_str(subresources).unwrap();
    let player = &subresources["nodes"]["PATH:AnimationPlayer"];
    assert!(player["import_tracks/position"] == 0 && player["import_tracks/rotation"] == 0);

    fs::write(&settings, "the user's own").unwrap();
    save(for_godot());
    assert_eq!(fs::read_to_string(&settings).unwrap(), "the user's own");
}

#[test]
fn a_large_collision_mesh_has_every_box_and_shares_its_indices() {
    let (layout, options) = (checkerboard(290), for_godot());
    let gltf = exported(&layout, &options);
    let node = gltf.nodes().find(|node| node.name() == Some("collision-colonly")).unwrap();
    let indices: Vec<_> =
        node.mesh().unwrap().primitives().map(|it| it.indices().unwrap()).collect();
    let colliders =
        Assembly::colliders(&layout, &stone(), options.assembly, layout.region().grown(1));
    let boxes = colliders.iter().filter(|it| !matches!(it.kind, ColliderKind::Gate(_))).count();
    assert_eq!(indices.iter().map(|it| it.count()).sum::<usize>(), 36 * boxes);
    assert_eq!(indices[0].index(), indices[1].index());
}

#[test]
fn too_many_walls_are_refused_though_the_floor_is_within_the_limit() {
    let result = export::to_bytes(Format::Glb, &checkerboard(2800), Some(&stone()), &for_godot());
    assert!(matches!(result.map(|file| file.len()), Err(ExportError::TooLarge)));
}

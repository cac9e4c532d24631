//! A GLB of instances or of merged rooms, and one that is written in several strips.

use std::cell::RefCell;
use std::collections::BTreeSet;

use gltf::{Gltf, Node};
use serde_json::Value;
use strum::VariantArray;
use undercroft::export::{self, ExportError, Format, Options, Packing, Target};
use undercroft::generate::generate;
use undercroft::glam::{DVec3, Mat4, Quat, Vec3};
use undercroft::recipe::{Generator, Setting};
use undercroft::{Assembly, Kit, Layout, Recipe};

use super::glb::extras;

/// Three strips on each of two levels, with relief and a lock.
fn tall_keep() -> Layout {
    let mut recipe = Recipe::new(Generator::Keep);
    (recipe.width, recipe.height) = (12, 100);
    recipe.set(Setting::Levels, Some(2)).unwrap();
    recipe.set(Setting::Locks, Some(1)).unwrap();
    generate(&recipe).unwrap()
}

fn packed(layout: &Layout, kit: &Kit, packing: Packing) -> Gltf {
    let mut options = Options::default();
    (options.packing, options.assembly.ceiling) = (packing, true);
    let file = export::to_bytes(Format::Glb, layout, Some(kit), &options).unwrap();
    // This crate does not know instances, and so would refuse a file that requires them.
    Gltf::from_slice_without_validation(&file).unwrap()
}

/// What a file shows, in sums that do not depend on how it is packed.
#[derive(Default)]
struct Picture {
    draw_calls: usize,
    corners: usize,
    /// Of every triangle's corners, and of their normals, each weighed by its material's name.
    places: DVec3,
    normals: DVec3,
    lights: Vec<Vec3>,
}

impl Picture {
    fn of(gltf: &Gltf) -> Self {
        let mut picture = Self::default();
        picture.add(gltf, &gltf.default_scene().unwrap().nodes().next().unwrap(), Mat4::IDENTITY);
        picture
    }

    fn add(&mut self, gltf: &Gltf, node: &Node, parent: Mat4) {
        let pose = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        self.lights.extend(node.light().map(|_| pose.w_axis.truncate()));
        node.children().for_each(|child| self.add(gltf, &child, pose));
        for primitive in node.mesh().into_iter().flat_map(|mesh| mesh.primitives()) {
            let reader = primitive.reader(|_| gltf.blob.as_deref());
            let vertices = reader.read_positions().unwrap().zip(reader.read_normals().unwrap());
            let vertices = Vec::from_iter(vertices);
            let weight = primitive.material().name().unwrap().len() as f64;
            self.draw_calls += 1;
            for pose in instances(gltf, node).into_iter().map(|instance| pose * instance) {
                let for_normals = pose.inverse().transpose();
                for index in reader.read_indices().unwrap().into_u32() {
                    let (place, normal) = vertices[index as usize];
                    let normal = for_normals.transform_vector3(normal.into()).normalize();
                    self.corners += 1;
                    self.places += pose.transform_point3(place.into()).as_dvec3() * weight;
                    self.normals += normal.max(Vec3::ZERO).as_dvec3() * weight;
                }
            }
        }
    }
}

fn instances(gltf: &Gltf, node: &Node) -> Vec<Mat4> {
    let Some(extension) = node.extension_value("EXT_mesh_gpu_instancing") else {
        return vec![Mat4::IDENTITY];
    };
    let numbers = |name: &str| {
        let index = extension["attributes"][name].as_u64().unwrap() as usize;
        let view = gltf.accessors().nth(index).unwrap().view().unwrap();
        let bytes = &gltf.blob.as_ref().unwrap()[view.offset()..][..view.length()];
        Vec::from_iter(bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)))
    };
    let [scales, turns, places] = ["SCALE", "ROTATION", "TRANSLATION"].map(numbers);
    let each = scales.chunks(3).zip(turns.chunks(4)).zip(places.chunks(3));
    let pose = |((scale, turn), place)| {
        let (scale, place) = (Vec3::from_slice(scale), Vec3::from_slice(place));
        Mat4::from_scale_rotation_translation(scale, Quat::from_slice(turn), place)
    };
    each.map(pose).collect()
}

#[test]
fn every_packing_shows_the_same_and_keeps_its_gates_and_keys() {
    let (layout, kit) = (tall_keep(), Kit::built_in("mine").unwrap());
    let separate = packed(&layout, &kit, Packing::Separate);
    let expected = Picture::of(&separate);
    let for_play = |gltf: &Gltf| {
        let is_wanted =
            |node: &Node| ["gate", "key"].map(Value::from).contains(&extras(node)["role"]);
        let nodes = gltf.nodes().filter(is_wanted).map(|node| node.name().unwrap().to_owned());
        Vec::from_iter(
            nodes.chain(gltf.animations().map(|animation| animation.name().unwrap().to_owned())),
        )
    };
    for packing in [Packing::Instanced, Packing::Merged] {
        let gltf = packed(&layout, &kit, packing);
        let found = Picture::of(&gltf);
        assert_eq!(found.corners, expected.corners, "{packing}");
        assert!(found.places.distance(expected.places) < 1e-6 * expected.places.length());
        assert!(found.normals.distance(expected.normals) < 1e-6 * expected.normals.length());
        assert_eq!(found.lights.len(), expected.lights.len());
        assert!(found.lights.iter().zip(&expected.lights).all(|(a, b)| a.distance(*b) < 1e-3));
        assert!(found.draw_calls < expected.draw_calls / 5, "{packing}: {}", found.draw_calls);
        assert_eq!(for_play(&gltf), for_play(&separate));
        let names = BTreeSet::from_iter(gltf.nodes().map(|node| node.name().unwrap()));
        assert_eq!(names.len(), gltf.nodes().len(), "{packing}");
        assert_eq!(gltf.extensions_required().count(), usize::from(packing == Packing::Instanced));
    }
}

#[test]
fn a_room_that_lies_in_two_strips_is_still_one_mesh() {
    let gltf = packed(&tall_keep(), &Kit::built_in("stone").unwrap(), Packing::Merged);
    for room in gltf.nodes().filter(|node| extras(node)["room"].is_number()) {
        let meshes = room.children().filter(|child| extras(child)["pieces"].is_number());
        let expected =
            ["mesh", "ceiling"].map(|suffix| format!("{}_{suffix}", room.name().unwrap()));
        assert_eq!(Vec::from_iter(meshes.map(|mesh| mesh.name().unwrap())), expected);
    }
}

#[test]
fn strips_hold_each_piece_once_under_a_name_of_its_own() {
    let (layout, kit) = (tall_keep(), Kit::built_in("stone").unwrap());
    let mut options = Options::default();
    options.assembly.ceiling = true;
    let assembly = Assembly::new(&layout, &kit, options.assembly);
    let bits = |place: [f32; 3]| place.map(|number| (number + 0.0).to_bits());
    let all = assembly.pieces().iter();
    let mut expected = Vec::from_iter(all.map(|placed| bits(placed.translation.into())));

    let gltf = packed(&layout, &kit, Packing::Separate);
    let pieces = gltf.nodes().filter(|node| extras(node)["role"].is_string());
    let mut found = Vec::from_iter(pieces.map(|node| bits(node.transform().decomposed().0)));
    found.sort();
    expected.sort();
    assert_eq!(found, expected);
    let names = BTreeSet::from_iter(gltf.nodes().map(|node| node.name().unwrap()));
    assert_eq!(names.len(), gltf.nodes().len());
}

#[test]
fn a_file_a_stream_and_bytes_are_alike_and_progress_rises_to_the_end() {
    let (layout, kit) = (tall_keep(), Kit::built_in("stone").unwrap());
    let (folder, mut options) = (tempfile::tempdir().unwrap(), Options::default());
    (options.level, options.pixels_per_cell) = (Some(1), Some(16));
    for &format in Format::VARIANTS.iter().filter(|&&format| format != Format::Foundry) {
        let (path, shares) = (folder.path().join("file"), RefCell::new(Vec::new()));
        let note = |share| shares.borrow_mut().push(share);
        export::save_observed(&path, format, &layout, Some(&kit), &options, note).unwrap();
        let shares = shares.take();
        assert!(shares.is_sorted() && shares.last() == Some(&1.0), "{format}: {shares:?}");
        assert_eq!(shares.len() > 3, matches!(format, Format::Glb | Format::Json), "{format}");

        let mut streamed = Vec::new();
        export::write(&mut streamed, format, &layout, Some(&kit), &options, |_| ()).unwrap();
        assert!(streamed == std::fs::read(&path).unwrap(), "{format}");
        assert!(streamed == export::to_bytes(format, &layout, Some(&kit), &options).unwrap());
    }
}

#[test]
fn what_cannot_be_packed_is_refused_and_the_old_file_stays() {
    let (folder, kit) = (tempfile::tempdir().unwrap(), Kit::built_in("stone").unwrap());
    let path = folder.path().join("old.glb");
    std::fs::write(&path, "old").unwrap();
    let mut recipe = Recipe::new(Generator::Rooms);
    (recipe.width, recipe.height) = (900, 900);
    let (vast, mut options) = (generate(&recipe).unwrap(), Options::default());
    let save = |options: &Options| export::save(&path, Format::Glb, &vast, Some(&kit), options);

    options.packing = Packing::Merged;
    assert!(matches!(save(&options), Err(ExportError::TooLargeToMerge)));
    (options.packing, options.target) = (Packing::Instanced, Target::Godot);
    assert!(matches!(save(&options), Err(ExportError::InstancesForGodot)));
    assert_eq!(std::fs::read(&path).unwrap(), b"old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

//! A GLB for Godot: its bodies and its navigation mesh, and a stock character in the real engine.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use gltf::{Gltf, Node};
use petgraph::unionfind::UnionFind;
use undercroft::assembly::{Collider, ColliderKind};
use undercroft::export::{self, ExportError, Format, Options, Packing, Target};
use undercroft::generate::generate;
use undercroft::glam::{IVec3, Quat, Vec3, Vec3Swizzles};
use undercroft::kit::Bounds;
use undercroft::recipe::{Generator, Setting, Theme};
use undercroft::{Assembly, Kit, Layout, Recipe};

use super::glb::{extras, triangles};
use super::showcase;
use crate::support::{CHOOSERS, optional_samples};

/// The grid to which Godot rounds the corners of a navigation mesh, to find which edges meet.
const GRID: f32 = 0.25;

fn for_godot() -> Options {
    let mut options = Options::default();
    options.target = Target::Godot;
    options
}

/// Two or three levels, with relief and locks. The seed chooses the generator too, and whether it has shapes.
fn dungeon(seed: u64) -> Layout {
    let mut recipe = match CHOOSERS.get(seed as usize % (CHOOSERS.len() + 1)) {
        Some(&generator) => Recipe::new(generator),
        None => Recipe::preset("descent").unwrap(),
    };
    if recipe.generator != Generator::Flow {
        recipe.set(Setting::Levels, Some(2 + u32::from(seed % 3 == 2))).unwrap();
        recipe.set(Setting::Locks, Some(2)).unwrap();
    }
    recipe.set(Setting::Relief, Some(60)).unwrap();
    if seed % 2 == 1 && recipe.generator != Generator::Caves {
        recipe.set(Setting::Shapes, Some(60)).unwrap();
    }
    recipe.seed = seed;
    generate(&recipe).unwrap()
}

/// The built-in kits, and KayKit if it is there.
fn kits() -> Vec<Kit> {
    let names =
        Kit::BUILT_IN.iter().map(PathBuf::from).chain(optional_samples(&["kits/kaykit-dungeon"]));
    names.map(|name| Kit::open(name).unwrap()).collect()
}

fn exported(layout: &Layout, kit: &Kit, options: &Options) -> Gltf {
    let file = export::to_bytes(Format::Glb, layout, Some(kit), options).unwrap();
    Gltf::from_slice(&file).unwrap()
}

fn ending_in<'a>(gltf: &'a Gltf, end: &'a str) -> impl Iterator<Item = Node<'a>> {
    gltf.nodes().filter(move |node| node.name().unwrap().ends_with(end))
}

fn navmesh(gltf: &Gltf) -> Vec<[Vec3; 3]> {
    let corners = ending_in(gltf, "-navmesh").flat_map(|node| triangles(gltf, &node));
    Vec::from_iter(corners).as_chunks().0.to_vec()
}

/// Joins the triangles as Godot does, and fails where it would complain.
fn islands(navmesh: &[[Vec3; 3]]) -> Vec<usize> {
    let mut edges = BTreeMap::<_, Vec<usize>>::new();
    for (nth, triangle) in navmesh.iter().enumerate() {
        let [a, b, c] = triangle.map(|corner| IVec3::to_array(&(corner / GRID).floor().as_ivec3()));
        for [from, to] in [[a, b], [b, c], [c, a]] {
            assert_ne!(from, to, "an edge of {triangle:?} is too short");
            edges.entry([from.min(to), from.max(to)]).or_default().push(nth);
        }
    }
    let mut islands = UnionFind::new(navmesh.len());
    for (edge, sharing) in edges {
        assert!(sharing.len() <= 2, "{} triangles share {edge:?}", sharing.len());
        islands.union(sharing[0], sharing[sharing.len() - 1]);
    }
    islands.into_labeling()
}

/// How far `point` is from a triangle, seen from above.
fn distance(point: Vec3, [a, b, c]: [Vec3; 3]) -> f32 {
    let edges =
        [[a, b], [b, c], [c, a]].map(|[from, to]| (point.xz() - from.xz(), (to - from).xz()));
    if edges.iter().all(|(offset, edge)| offset.perp_dot(*edge) >= 0.0) {
        return 0.0;
    }
    let from_edge = edges.map(|(offset, edge)| {
        offset.distance(edge * (offset.dot(edge) / edge.length_squared()).clamp(0.0, 1.0))
    });
    from_edge.into_iter().fold(f32::MAX, f32::min)
}

#[test]
fn the_navmesh_joins_the_start_to_every_room_and_key() {
    let kits = kits();
    for seed in 0..20 {
        let (layout, kit) = (dungeon(seed), &kits[seed as usize % kits.len()]);
        let navmesh = navmesh(&exported(&layout, kit, &for_godot()));
        let islands = islands(&navmesh);
        let near = |place, reach: f32| {
            let at = layout.position_of(place, kit);
            let is_near = move |&(&triangle, _): &(&[Vec3; 3], _)| {
                (triangle[0].y - at.y).abs() < kit.wall_height() && distance(at, triangle) <= reach
            };
            navmesh.iter().zip(&islands).filter(is_near).map(|(_, island)| island)
        };
        let main = near(layout.start().unwrap(), 0.5).next().unwrap();
        assert!(
            near(layout.boss().unwrap(), 0.5).any(|island| island == main),
            "{}, seed {seed}",
            kit.name()
        );
        for (index, level) in layout.iter().enumerate() {
            let is_reached = |cell: undercroft::Cell, reach| {
                near(cell.on(index), reach).any(|island| island == main)
            };
            for key in level.keys() {
                assert!(is_reached(key.cell, 1.2), "{}, seed {seed}: {key:?}", kit.name());
            }
            for room in level.rooms() {
                let is_entered =
                    room.cells.iter().any(|&cell| is_reached(cell, kit.cell_size() / 3.0));
                assert!(is_entered, "{}, seed {seed}: {}", kit.name(), room.center);
            }
        }
    }
}

#[test]
fn the_navmesh_faces_up_and_keeps_its_agent_clear_of_walls_and_props() {
    let (layout, kit, mut options) = (dungeon(3), Kit::built_in("outpost").unwrap(), for_godot());
    for radius in [0.4, 0.55] {
        options.assembly.agent_radius = Some(radius);
        let colliders =
            Assembly::colliders(&layout, &kit, options.assembly, layout.region().grown(1));
        let solid = colliders
            .iter()
            .filter(|collider| matches!(collider.kind, ColliderKind::Wall | ColliderKind::Prop));
        let clearance = |feet: Vec3| {
            let is_level =
                |it: &&Collider| it.bounds.max.y > feet.y + 0.8 && it.bounds.min.y < feet.y + 1.0;
            let distance = |&Collider { bounds, yaw, .. }| {
                let feet = bounds.center() + Quat::from_rotation_y(-yaw) * (feet - bounds.center());
                feet.xz().distance(feet.clamp(bounds.min, bounds.max).xz())
            };
            solid.clone().filter(is_level).map(distance).fold(f32::MAX, f32::min)
        };
        let navmesh = navmesh(&exported(&layout, &kit, &options));
        assert!(navmesh.iter().all(|&[a, b, c]| (b - a).cross(c - a).y > 0.0));
        let mut clearances =
            Vec::from_iter(navmesh.as_flattened().iter().map(|&point| clearance(point)));
        clearances.sort_by(f32::total_cmp);
        // Only in a way that is tighter than the grid does it come nearer.
        assert!(clearances[0] > radius - GRID, "{}", clearances[0]);
        assert!(clearances[clearances.len() / 10] >= radius, "{radius}");
    }
}

#[test]
fn each_prop_has_its_own_body_and_the_level_has_none_of_theirs() {
    let (layout, kit, mut options) = (showcase(), Kit::open("stone").unwrap(), for_godot());
    let colliders = Assembly::colliders(&layout, &kit, options.assembly, layout.region().grown(1));
    let count = |kinds: &[ColliderKind]| {
        colliders.iter().filter(|collider| kinds.contains(&collider.kind)).count()
    };
    assert!(count(&[ColliderKind::Prop]) > 20);
    for packing in [Packing::Separate, Packing::Merged] {
        options.packing = packing;
        let gltf = exported(&layout, &kit, &options);
        let mut boxes = Vec::new();
        for parent in gltf.nodes() {
            for body in parent
                .children()
                .filter(|child| child.name().unwrap().ends_with("_body-convcolonly"))
            {
                assert_eq!(extras(&parent)["role"] == "prop", packing == Packing::Separate);
                let to_world =
                    undercroft::glam::Mat4::from_cols_array_2d(&parent.transform().matrix());
                let corners = triangles(&gltf, &body)
                    .into_iter()
                    .map(|corner| to_world.transform_point3(corner));
                boxes.push(Bounds::around(corners).unwrap());
            }
        }
        assert_eq!(boxes.len(), count(&[ColliderKind::Prop]));
        for prop in colliders.iter().filter(|collider| collider.kind == ColliderKind::Prop) {
            assert!(
                boxes.iter().any(|bounds| bounds.center().distance(prop.bounds.center()) < 0.01)
            );
        }

        let level = triangles(&gltf, &ending_in(&gltf, "collision-colonly").next().unwrap());
        assert_eq!(level.len(), 36 * count(&[ColliderKind::Floor, ColliderKind::Wall]));
        for cuboid in level.chunks(36) {
            let center = Bounds::around(cuboid.iter().copied()).unwrap().center();
            let faces_out = |&[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a).dot(a - center) > 0.0;
            assert!(cuboid.as_chunks().0.iter().all(faces_out));
        }
    }
}

#[test]
fn only_the_godot_target_has_hints() {
    let hints = |options| {
        let gltf = exported(&dungeon(3), &Kit::built_in("stone").unwrap(), &options);
        let meshes = gltf.meshes().filter_map(|mesh| mesh.name());
        let names = gltf.nodes().filter_map(|node| node.name()).chain(meshes);
        let hints = names.filter_map(|name| Some(name.split_once('-')?.1.to_owned()));
        Vec::from_iter(BTreeSet::from_iter(hints))
    };
    assert_eq!(hints(Options::default()), [""; 0]);
    assert_eq!(hints(for_godot()), ["colonly", "convcol", "convcolonly", "navmesh"]);
}

#[test]
fn import_settings_are_written_unless_the_user_has_some() {
    let (folder, kit) = (tempfile::tempdir().unwrap(), Kit::built_in("stone").unwrap());
    let (path, settings) = (folder.path().join("a.glb"), folder.path().join("a.glb.import"));
    let save =
        |options| export::save(&path, Format::Glb, &showcase(), Some(&kit), &options).unwrap();
    save(Options::default());
    assert!(!settings.exists());
    save(for_godot());
    assert!(fs::read_to_string(&settings).unwrap().contains("PATH:AnimationPlayer"));

    fs::write(&settings, "the user's own").unwrap();
    save(for_godot());
    assert_eq!(fs::read_to_string(&settings).unwrap(), "the user's own");
}

#[test]
fn too_much_floor_for_a_navmesh_is_refused() {
    let mut recipe = Recipe::new(Generator::Lines);
    (recipe.width, recipe.height) = (1600, 1600);
    let (layout, kit) = (generate(&recipe).unwrap(), Kit::built_in("stone").unwrap());
    let result = export::to_bytes(Format::Glb, &layout, Some(&kit), &for_godot());
    assert!(matches!(result.map(|file| file.len()), Err(ExportError::TooLargeForGodot)));
}

/// A Godot project in a temporary folder. Any code in it that is not fully typed is an error.
struct Project(tempfile::TempDir);

impl Project {
    const SETTINGS: &str = "config_version=5\n\n[debug]\n\n\
        gdscript/warnings/untyped_declaration=2\ngdscript/warnings/unsafe_property_access=2\n\
        gdscript/warnings/unsafe_method_access=2\ngdscript/warnings/unsafe_call_argument=2\n";

    /// With the dungeons of `seeds` imported, in each kit by turns.
    fn of(seeds: std::ops::Range<u64>, options: &Options) -> Self {
        Self::with(seeds, dungeon, options)
    }

    fn with(seeds: std::ops::Range<u64>, dungeon: fn(u64) -> Layout, options: &Options) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        let (folder, kits) = (project.0.path(), kits());
        fs::write(folder.join("project.godot"), Self::SETTINGS).unwrap();
        for seed in seeds {
            let kit = &kits[seed as usize % kits.len()];
            let path = folder.join(format!("seed-{seed}.glb"));
            export::save(&path, Format::Glb, &dungeon(seed), Some(kit), options).unwrap();
        }
        project.run(&["--import"]);
        project
    }

    fn godot(&self) -> Command {
        let mut godot = Command::new(env::var_os("GODOT").expect("set GODOT"));
        for variable in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"] {
            godot.env(variable, self.0.path().join(".home"));
        }
        godot.arg("--headless").arg("--path").arg(self.0.path());
        godot
    }

    /// What it prints, which must have no warning.
    fn run(&self, arguments: &[&str]) -> String {
        let output = self.godot().args(arguments).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let complains = printed.contains("ERROR") || printed.contains("WARNING");
        assert!(output.status.success() && !complains, "{printed}");
        printed
    }

    fn script(&self, name: &str, arguments: &[&str]) -> String {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/godot").join(name);
        fs::copy(script, self.0.path().join(name)).unwrap();
        // After an error in a script Godot would idle for ever, so it has a limit of frames.
        let flags = ["--fixed-fps", "60", "--quit-after", "20000000", "--script", name, "--"];
        self.run(&[&flags, arguments].concat())
    }

    fn assert_walked(&self, capsule: [&str; 2], count: usize) {
        let report = self.script("walk.gd", &[capsule[0], capsule[1], WAYPOINT_DISTANCE]);
        assert_eq!(report.matches("walked ").count(), count, "{report}");
    }
}

/// The `path_desired_distance` that the manual advises.
const WAYPOINT_DISTANCE: &str = "0.3";

#[test]
#[cfg_attr(not(godot), ignore = "set GODOT")]
fn in_godot_a_stock_character_walks_to_each_key_and_the_boss_and_back() {
    let project = Project::of(0..5, &for_godot());
    project.assert_walked(["0.4", "1.8"], 5);

    let report = project.script("scene.gd", &["seed-0.glb"]);
    let facts = [
        "a prop stops a ray: true",
        "it does when it is deleted: false",
        "closing a gate opens another: false",
        "flames that are lit: 28",
        "the nearest is among them: true",
    ];
    assert!(facts.iter().all(|fact| report.contains(fact)), "{report}");
}

#[test]
#[cfg_attr(not(godot), ignore = "set GODOT")]
fn in_godot_it_does_so_in_every_theme() {
    // Each theme comes twice, in two kits.
    let themed = |seed: u64| {
        let (name, _) = Theme::BUILT_IN[seed as usize / 2];
        let mut recipe = Recipe::themed(Theme::named(name).unwrap());
        recipe.seed = seed;
        generate(&recipe).unwrap()
    };
    let count = 2 * Theme::BUILT_IN.len();
    Project::with(0..count as u64, themed, &for_godot()).assert_walked(["0.4", "1.8"], count);
}

#[test]
#[ignore = "takes minutes"]
fn in_godot_it_does_so_in_a_hundred_dungeons() {
    let project = Project::of(0..100, &for_godot());
    project.assert_walked(["0.4", "1.8"], 100);
}

#[test]
#[ignore = "takes minutes"]
fn in_godot_so_does_a_large_one_whose_size_is_given() {
    let mut options = for_godot();
    (options.assembly.agent_radius, options.assembly.agent_height) = (Some(0.5), Some(2.0));
    let project = Project::of(100..120, &options);
    project.assert_walked(["0.5", "2"], 20);
}

#[test]
fn settings_that_a_project_must_change_are_named() {
    let stone = Kit::built_in("stone").unwrap();
    let named = |layout: &Layout, kit: &Kit| {
        let warnings = export::warnings(Format::Glb, layout, Some(kit), &for_godot()).concat();
        ["floor_max_angle", "path_search_max_polygons", "default_cell_size"]
            .map(|word| warnings.contains(word))
    };
    assert_eq!(named(&dungeon(3), &stone), [false; 3]);
    assert_eq!(named(&dungeon(3), &stone.with_cell_size(1.0).unwrap()), [false, false, true]);

    let mut recipe = Recipe::new(Generator::Keep);
    (recipe.width, recipe.height) = (90, 90);
    assert_eq!(named(&generate(&recipe).unwrap(), &stone), [false, true, false]);

    let steep = r######"{ "format": "undercroft", "version": 2,
        "levels": [{ "rows": ["#####", "#.###", "#####"] }, { "rows": ["#####", "###.#", "#####"] }],
        "stairs": [{ "top": { "level": 0, "cell": [1, 1] }, "bottom": { "level": 1, "cell": [3, 1] } }] }"######;
    assert_eq!(named(&Layout::from_json(steep).unwrap(), &stone), [true, false, false]);
}

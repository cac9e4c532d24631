//! Exports, as other people's programs see them. `scripts/checkers` installs those.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use undercroft::Kit;
use undercroft::export::{self, Format, Options, Packing, Target};
use undercroft::layout::Neighbours;

use super::showcase;
use crate::support::{cache, sample};

/// Prints the errors of each GLB named, and exits with 1 if there were any.
const VALIDATE: &str = r#"
    for (const path of process.argv.slice(1)) {
        const bytes = new Uint8Array(require("fs").readFileSync(path));
        require("gltf-validator").validateBytes(bytes, { maxIssues: 0 }).then(({ issues }) => {
            const errors = issues.messages.filter((message) => message.severity === 0);
            console.log(path, errors.length, "errors", errors.slice(0, 5));
            if (errors.length > 0) process.exitCode = 1;
        });
    }
"#;

fn node(script: &str) -> Command {
    let mut node = Command::new("node");
    node.env("NODE_PATH", cache().join("checkers").join("node_modules")).args(["-e", script]);
    node
}

fn tmxrasterizer() -> Command {
    let mut tiled = Command::new("tmxrasterizer");
    tiled.env("QT_QPA_PLATFORM", "offscreen");
    tiled
}

fn assert_valid(kits: impl Iterator<Item = PathBuf>) {
    let (folder, layout, mut validator) =
        (tempfile::tempdir().unwrap(), showcase(), node(VALIDATE));
    let mut count = 0;
    for name in kits {
        let kit = Kit::open(&name).unwrap();
        for (target, packing) in [
            (Target::Generic, Packing::Separate),
            (Target::Generic, Packing::Instanced),
            (Target::Generic, Packing::Merged),
            (Target::Godot, Packing::Separate),
            (Target::Godot, Packing::Merged),
        ] {
            let mut options = Options::default();
            (options.target, options.assembly.ceiling) = (target, target == Target::Godot);
            options.packing = packing;
            let path = folder.path().join(format!("{count}-{}-{target}-{packing}.glb", kit.name()));
            export::save(&path, Format::Glb, &layout, Some(&kit), &options).unwrap();
            let file =
                gltf::Gltf::from_slice_without_validation(&fs::read(&path).unwrap()).unwrap();
            assert_each_image_is_stored_once(&file);
            validator.arg(path);
            count += 1;
        }
    }
    let output = validator.output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{report}");
    assert_eq!(report.matches(" 0 errors").count(), count, "{report}");
}

fn assert_each_image_is_stored_once(file: &gltf::Gltf) {
    let images = file.images().map(|image| match image.source() {
        gltf::image::Source::View { view, .. } => {
            &file.blob.as_ref().unwrap()[view.offset()..][..view.length()]
        }
        gltf::image::Source::Uri { uri, .. } => panic!("{uri} is outside the file"),
    });
    assert_eq!(std::collections::BTreeSet::from_iter(images).len(), file.images().len());
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn gltf_validator_passes_every_built_in_kit() {
    assert_valid(Kit::BUILT_IN.iter().map(PathBuf::from));
}

#[test]
#[cfg_attr(not(all(samples, tools)), ignore = "needs UNDERCROFT_SAMPLES and scripts/test")]
fn gltf_validator_passes_every_sample_kit() {
    let kits = sample("kits");
    let entries = fs::read_dir(kits).unwrap().map(|entry| entry.unwrap().path());
    assert_valid(entries.filter(|path| path.is_dir()));
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn tiled_draws_a_tile_on_each_floor_cell_and_wall_tile() {
    let (folder, layout) = (tempfile::tempdir().unwrap(), showcase());
    let (map, picture) = (folder.path().join("map.tmx"), folder.path().join("map.png"));
    export::save(&map, Format::Tmx, &layout, None, &Options::default()).unwrap();
    let drawn =
        tmxrasterizer().args(["--hide-layer", "Objects"]).args([&map, &picture]).output().unwrap();
    assert!(drawn.status.success(), "{drawn:?}");
    let picture = image::open(picture).unwrap().to_rgba8();
    assert_eq!(picture.dimensions(), (layout.width() * 16, layout.height() * 16));
    let tileset = image::open(folder.path().join("undercroft-tiles.png")).unwrap().to_rgba8();
    for cell in layout.region().cells() {
        let pixel = picture[(cell.x as u32 * 16 + 8, cell.y as u32 * 16 + 8)];
        let is_wall = layout.is_wall_tile(cell, Neighbours::Eight);
        let is_bare = layout.is_floor(cell) && layout.gates().iter().all(|gate| gate.cell != cell);
        assert_eq!(pixel[3] > 0, is_wall || layout.is_floor(cell), "{cell}");
        assert_eq!(pixel == tileset[(8, 8)], is_bare, "{cell}");
    }
}

//! What each fuzz target checks. No input may panic, and what is accepted must be usable.

use undercroft::export::{self, Format};
use undercroft::{Kit, Layout, Recipe, import};

const MANIFEST: &[u8] = include_bytes!("../tests/fixtures/v1/kit.toml");
const MODELS: &[u8] = include_bytes!("../tests/fixtures/v1/models/boxes.gltf");

/// A map that opens can be written out, and its JSON opens as the same layout.
pub fn map(format: import::Format, bytes: &[u8]) {
    let mut options = import::Options::default();
    options.from = Some(format);
    options.legend = "inside= ,locked=L,secret=S,column=O".parse().unwrap();
    let Ok(import::Imported { layout, .. }) = import::read("map", bytes, &options) else { return };
    if layout.width() * layout.height() <= 10_000 {
        assert_eq!(Layout::from_json(layout.to_json()).as_ref(), Ok(&layout));
        // Most of these formats hold only one level.
        let mut options = export::Options::default();
        options.level = (layout.count() > 1).then(|| layout.count() - 1);
        for format in [Format::Text, Format::Svg, Format::Tmx, Format::Godot, Format::Markdown] {
            export::to_bytes(format, &layout, None, &options).unwrap();
        }
    }
}

/// A recipe or a theme that opens is written as an equal one.
pub fn recipe(bytes: &[u8]) {
    let themed = |_| undercroft::recipe::Theme::from_toml(bytes).map(Recipe::themed);
    if let Ok(recipe) = Recipe::from_toml(bytes).or_else(themed) {
        assert_eq!(Recipe::from_toml(recipe.to_toml().as_bytes()), Ok(recipe));
    }
}

/// Any manifest, over sound models.
pub fn manifest(bytes: &[u8]) {
    kit(bytes, MODELS);
}

/// Any models, under a sound manifest and under one that takes the whole file as each piece.
pub fn gltf(bytes: &[u8]) {
    kit(MANIFEST, bytes);
    whole_file("a.glb", bytes);
}

/// Any FBX file, as each piece and as its own textures.
pub fn fbx(bytes: &[u8]) {
    whole_file("a.fbx", bytes);
}

/// Any OBJ file, as each piece and as its own MTL file.
pub fn obj(bytes: &[u8]) {
    whole_file("a.obj", bytes);
}

fn whole_file(name: &str, model: &[u8]) {
    kit(format!("[[floor]]\nfile = '{name}'\n[[wall]]\nfile = '{name}'").as_bytes(), model);
}

/// A kit that opens can build a dungeon.
fn kit(manifest: &[u8], models: &[u8]) {
    let read = |path: &str| Ok(if path == "kit.toml" { manifest } else { models }.to_vec());
    if let Ok(kit) = Kit::from_files("kit.toml", read) {
        let layout = import::text("<..#...\n...+..>\n...#...").unwrap();
        export::to_bytes(Format::Glb, &layout, Some(&kit), &export::Options::default()).unwrap();
    }
}

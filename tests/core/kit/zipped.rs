//! A zip file is the kit that it would unpack to.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use undercroft::Kit;
use undercroft::kit::{Draft, Location, Role};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::maker::{self, floor, folder, glb, lopsided, parts, texture, wall};
use super::{first, names};
use crate::support::sample;

type Files = Vec<(String, Vec<u8>)>;

/// Where these are in a file's entry.
const FLAGS: usize = 8;
const METHOD: usize = 10;
const CHECKSUM: usize = 16;
const LENGTH: usize = 24;

/// All the files below `folder`, with `start` before their paths.
pub fn files_of(folder: &Path, start: &str) -> Files {
    let paths = walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    let read = |path: PathBuf| {
        let name = path.strip_prefix(folder).unwrap().display().to_string();
        (format!("{start}{name}"), fs::read(path).unwrap())
    };
    paths.filter(|path| path.is_file()).map(read).collect()
}

pub fn zipped(files: &Files) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A folder with `pack.zip` in it, and that file's path.
fn pack(bytes: &[u8]) -> (TempDir, PathBuf) {
    let home = folder([]);
    maker::write(home.path(), "pack.zip", bytes);
    let path = home.path().join("pack.zip");
    (home, path)
}

/// Where each file's entry in the directory of a zip file begins.
fn entries(zip: &[u8]) -> Vec<usize> {
    (0..zip.len()).filter(|&at| zip[at..].starts_with(b"PK\x01\x02")).collect()
}

fn refusal(bytes: &[u8]) -> String {
    Kit::open(pack(bytes).1).map(drop).unwrap_err().to_string()
}

#[test]
fn however_it_was_zipped_it_has_the_pieces_of_its_folder() {
    let unpacked = folder(lopsided());
    let expected = Kit::open(unpacked.path()).unwrap();
    for (start, name) in [("", "pack"), ("./", "pack"), ("Crypt/", "Crypt"), ("Crypt\\", "Crypt")] {
        let mut files = files_of(unpacked.path(), start);
        files.push(("__MACOSX/Crypt/._wall.glb".into(), vec![0; 9]));
        files.push((".DS_Store".into(), vec![0; 9]));
        let (_home, path) = pack(&zipped(&files));
        let kit = Kit::open(&path).unwrap();
        assert_eq!(kit.pieces(), expected.pieces(), "{start}");
        assert_eq!((kit.name(), kit.warnings()), (name, expected.warnings()));
        assert_eq!(kit.files(), [path], "it is an input, and never written over");
    }
}

#[test]
fn names_in_utf_8_need_no_flag() {
    let mut bytes = zipped(&files_of(folder(lopsided()).path(), "Gewölbe/"));
    for entry in entries(&bytes) {
        bytes[entry + FLAGS..][..2].fill(0);
    }
    assert_eq!(Kit::open(pack(&bytes).1).unwrap().name(), "Gewölbe");
}

#[test]
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn each_sample_kit_is_the_same_when_zipped() {
    let kits = sample("kits");
    for name in ["kaykit-prototype", "kenney-mini-dungeon", "kenney-building"] {
        let (_home, path) = pack(&zipped(&files_of(&kits.join(name), &format!("{name}/"))));
        assert!(Kit::open(path).unwrap() == Kit::open(kits.join(name)).unwrap(), "{name}");
    }
}

#[test]
fn a_manifest_in_it_is_followed_and_a_texture_is_found_in_any_case() {
    let (mut json, buffer) = parts(&[wall()]);
    texture(&mut json, "art/STONE.png");
    let manifest =
        "root = 'glb'\nname = 'Vault'\n[[wall]]\nfile = 'a.glb'\n[[floor]]\nfile = 'b.glb'";
    let files = vec![
        ("v/kit.toml".into(), manifest.into()),
        ("v/glb/a.glb".into(), glb((json, buffer))),
        ("v/glb/b.glb".into(), glb(parts(&[floor()]))),
        ("v/glb/Art/stone.png".into(), maker::image(4, image::ImageFormat::Png)),
    ];
    let kit = Kit::open(pack(&zipped(&files)).1).unwrap();
    assert_eq!((kit.name(), names(&kit, Role::Wall)), ("Vault", vec!["a"]));
    assert!(first(&kit, Role::Wall).meshes[0].material.base_color_texture.is_some());
}

#[test]
fn a_texture_is_found_however_its_accents_are_stored() {
    let (composed, apart) = ("m\u{f6}rtel.png", "mo\u{308}rtel.png");
    for (asked, stored) in [(composed, apart), (apart, composed), ("M\u{d6}RTEL.png", apart)] {
        let (mut json, buffer) = parts(&[wall()]);
        texture(&mut json, asked);
        let files = vec![
            ("wall.glb".into(), glb((json, buffer))),
            ("floor.glb".into(), glb(parts(&[floor()]))),
            (stored.into(), maker::image(4, image::ImageFormat::Png)),
        ];
        let ((_home, zip), extracted) = (pack(&zipped(&files)), folder([]));
        files.iter().for_each(|(name, bytes)| maker::write(extracted.path(), name, bytes));
        for kit in [&zip, extracted.path()].map(|path| Kit::open(path).unwrap()) {
            assert!(first(&kit, Role::Wall).meshes[0].material.base_color_texture.is_some());
        }
    }
}

#[test]
fn its_edits_are_saved_beside_it_and_win_from_then_on() {
    let bytes = zipped(&files_of(folder(lopsided()).path(), ""));
    let (home, path) = pack(&bytes);
    let mut draft = Draft::open(&path).unwrap();
    draft.set_weight(first(&draft.kit(), Role::Wall).id, 7.0).unwrap();
    let manifest = home.path().join("pack.zip.kit.toml");
    assert_eq!(draft.manifest_path(), manifest);
    fs::write(&manifest, draft.to_toml()).unwrap();

    for named in [&path, &manifest] {
        assert_eq!(first(&Kit::open(named).unwrap(), Role::Wall).weight, 7.0);
        let location = Location::of(named).unwrap().unwrap();
        assert_eq!([&location.manifest, &location.root], [&manifest, &path]);
    }
    assert_eq!(fs::read(&path).unwrap(), bytes);
    let elsewhere = Draft::for_folder(&path, home.path().join("kit.toml")).err().unwrap();
    assert!(elsewhere.to_string().contains("pack.zip.kit.toml"), "{elsewhere}");
}

#[test]
fn what_is_wrong_with_it_is_named() {
    let manifest = |text: &str| zipped(&vec![("kit.toml".into(), text.into())]);
    assert!(refusal(&zipped(&Files::new())).contains("no .glb, .gltf, .fbx or .obj models"));
    assert!(refusal(&manifest("root = '..'")).contains("not a folder"));
    assert!(refusal(&manifest("wall = 3")).contains("pack.zip/kit.toml"));

    let whole = zipped(&vec![("wall.glb".into(), glb(parts(&[wall()])))]);
    assert!(refusal(&whole[..whole.len() / 2]).contains("cannot be read as a zip file"));
    let entry = entries(&whole)[0];
    let with = |field: usize, value: &[u8]| {
        let mut bytes = whole.clone();
        bytes[entry + field..][..value.len()].copy_from_slice(value);
        refusal(&bytes)
    };
    assert!(with(FLAGS, &[1]).contains("needs a password"));
    const LZMA: u8 = 14;
    assert!(with(METHOD, &[LZMA]).contains("such as LZMA; extract it"));
    assert!(with(CHECKSUM, &[0; 4]).contains("checksum"));
    assert!(with(LENGTH, &100_u32.to_le_bytes()).contains("damaged"));
    assert!(with(LENGTH, &(600_u32 << 20).to_le_bytes()).contains("limit of 512 MiB"));
}

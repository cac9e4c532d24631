//! What an export shows of itself beforehand.

use std::path::Path;

use image::{RgbaImage, imageops};
use strum::VariantArray;
use undercroft::export::{self, Format, Options};

use super::{bytes, crypt, for_players, small, stone};

fn picture(format: Format, options: &Options) -> Option<RgbaImage> {
    let (path, layout) = (Path::new("crypt"), crypt(1));
    let preview = export::preview(path, format, &layout, Some(stone()), options).unwrap();
    assert_eq!(preview.files, export::paths(path, format, &layout, options));
    preview.picture.map(|(size, bytes)| RgbaImage::from_raw(size.x, size.y, bytes).unwrap())
}

#[test]
fn pages_and_battle_maps_have_a_small_picture_and_nothing_is_written() {
    let mut options = small();
    options.level = None;
    for &format in Format::VARIANTS {
        let longest =
            picture(format, &options).map(|picture| picture.width().max(picture.height()));
        let has_one =
            format.is_battle_map() || [Format::Png, Format::Svg, Format::Pdf].contains(&format);
        assert_eq!(
            longest.map(|longest| (800..=900).contains(&longest)),
            has_one.then_some(true),
            "{format}"
        );
    }
    assert!(!Path::new("crypt").exists());
}

#[test]
fn it_is_the_picture_that_the_reader_will_get() {
    let difference = |a: &RgbaImage, b: &RgbaImage| {
        let [a, b] = [a, b].map(|picture| imageops::thumbnail(picture, 60, 60));
        a.iter().zip(b.iter()).map(|(a, b)| u32::from(a.abs_diff(*b))).sum::<u32>() as f32
            / a.len() as f32
    };
    let readers = [small(), for_players()];
    let files = readers.map(|options| {
        image::load_from_memory(&bytes(Format::Png, &crypt(1), &options)).unwrap().into_rgba8()
    });
    for (nth, options) in readers.iter().enumerate() {
        let shown = picture(Format::Png, options).unwrap();
        let [own, other] = [nth, 1 - nth].map(|file| difference(&shown, &files[file]));
        assert!(own < 2.5 && other > 2.0 * own, "{own} {other}");
    }
}

#[test]
fn a_players_file_is_named_as_theirs() {
    assert_eq!(
        export::file_name("v1.2", Format::Foundry, &small()),
        Path::new("v1.2.foundry.json")
    );
    for stem in ["crypt", "crypt-players"] {
        assert_eq!(
            export::file_name(stem, Format::Pdf, &for_players()),
            Path::new("crypt-players.pdf")
        );
        assert_eq!(export::file_name(stem, Format::Pdf, &small()), Path::new("crypt.pdf"));
    }
}

//! PDFs, as Poppler sees them, and plans in black and white.

use std::process::Command;

use image::GrayImage;
use undercroft::export::{self, ExportError, Format, Options, Paper};
use undercroft::{Layout, import};

use super::{AWKWARD, bytes, crypt_saying, small};

/// What one of Poppler's programs prints about a PDF of `layout`.
fn poppler(command: &str, layout: &Layout, options: &Options) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.pdf"), bytes(Format::Pdf, layout, options)).unwrap();
    let mut words = command.split(' ');
    let run =
        Command::new(words.next().unwrap()).args(words).current_dir(&folder).output().unwrap();
    assert!(run.status.success() && run.stderr.is_empty(), "{run:?}");
    run.stdout
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn the_players_map_has_squares_of_one_inch_on_either_paper() {
    const DOTS_TO_AN_INCH: u32 = 144;
    let hall = import::text(&format!("{}\n", ".".repeat(11)).repeat(15)).unwrap();
    let mut options = Options::default();
    (options.player, options.black_and_white) = (true, true);
    for (paper, size) in [(Paper::A4, (1190, 1684)), (Paper::Letter, (1224, 1584))] {
        options.paper = paper;
        // The sixth sheet is all floor.
        let command = format!("pdftoppm -png -r {DOTS_TO_AN_INCH} -f 6 -l 6 a.pdf");
        let png = poppler(&command, &hall, &options);
        let sheet: GrayImage = image::load_from_memory(&png).unwrap().into_luma8();
        assert_eq!(sheet.dimensions(), size);
        let starts = |shades: Vec<u8>| {
            Vec::from_iter(
                (1..shades.len()).filter(|&at| shades[at] < 230 && shades[at - 1] >= 230),
            )
        };
        let across = starts((0..size.0).map(|x| sheet[(x, 330)].0[0]).collect());
        let down = starts((0..size.1).map(|y| sheet[(480, y)].0[0]).collect());
        for (lines, squares) in [(across, 7), (down, 10)] {
            assert!(lines.len() >= squares, "{lines:?}");
            assert!(
                lines[1..]
                    .windows(2)
                    .all(|pair| (pair[1] - pair[0]).abs_diff(DOTS_TO_AN_INCH as usize) <= 1),
                "{lines:?}"
            );
        }
    }
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn the_masters_has_a_map_of_each_level_and_then_the_key_whose_words_stay_text() {
    let words = format!("{AWKWARD} é井");
    let text = poppler("pdftotext -raw a.pdf -", &crypt_saying(&words), &Options::default());
    let text = String::from_utf8(text).unwrap();
    let pages = Vec::from_iter(text.split('\u{c}'));
    assert!(pages[0].contains("Level 0") && pages[1].contains("Level 1"), "{text}");
    assert!(pages[2].contains(&words) && pages[2].contains("a secret door"), "{text}");
}

#[test]
fn letters_that_the_font_lacks_are_named() {
    for format in [Format::Pdf, Format::Png] {
        let warnings = |words| export::warnings(format, &crypt_saying(words), None, &small());
        assert!(warnings("Hầm 井 é")[0].contains("boxes: ầ 井;"), "{format}");
        assert_eq!(warnings("Склеп\nκρύπτη é"), [""; 0]);
    }
}

#[test]
fn too_many_sheets_are_refused() {
    let field = import::text(&format!("{}\n", ".".repeat(200)).repeat(200)).unwrap();
    let mut options = Options::default();
    options.player = true;
    let refusal = export::to_bytes(Format::Pdf, &field, None, &options);
    assert!(matches!(refusal, Err(ExportError::TooManyPages)));
}

#[test]
fn black_and_white_has_no_colour_and_little_ink() {
    let mut options = small();
    options.black_and_white = true;
    let png = bytes(Format::Png, &crypt_saying("A crypt"), &options);
    let picture = image::load_from_memory(&png).unwrap().into_rgb8();
    assert!(picture.pixels().all(|pixel| pixel.0 == [pixel.0[0]; 3]));
    let ink = picture.pixels().map(|pixel| 1.0 - f32::from(pixel.0[0]) / 255.0).sum::<f32>();
    assert!((0.01..0.12).contains(&(ink / picture.pixels().len() as f32)));
}

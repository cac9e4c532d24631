//! PDFs, as Poppler sees them, and plans in black and white.

use image::GrayImage;
use undercroft::export::{self, ExportError, Format, Options, Pages, Paper};
use undercroft::import;

use super::{bytes, crypt, crypt_saying, for_players, pages, poppler, small, themed};

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn the_sheets_have_squares_of_one_inch_on_any_paper() {
    const DOTS_TO_AN_INCH: usize = 144;
    let mut options = Options::default();
    (options.pages, options.black_and_white) = (Pages::Sheets, true);
    for (paper, [across, down]) in [
        (Paper::A4, [7, 10]),
        (Paper::Letter, [7, 10]),
        (Paper::A3, [10, 15]),
        (Paper::Tabloid, [10, 16]),
    ] {
        (options.paper, options.squares_per_cell) = (paper, Some(1));
        // The hall takes nine sheets, and the one in the middle is all floor.
        let hall = import::text(&format!("{}\n", ".".repeat(3 * across)).repeat(3 * down)).unwrap();
        let pdf = export::to_bytes(Format::Pdf, &hall, None, &options).unwrap();
        assert_eq!(pages(&pdf).len(), 1 + 9, "{paper}");
        let png = poppler(&format!("pdftoppm -png -r {DOTS_TO_AN_INCH} -f 6 -l 6 a.pdf"), &pdf);
        let sheet: GrayImage = image::load_from_memory(&png).unwrap().into_luma8();
        let starts = |shades: Vec<u8>| {
            Vec::from_iter(
                (1..shades.len()).filter(|&at| shades[at] < 230 && shades[at - 1] >= 230),
            )
        };
        let (x, y) = (sheet.width() / 2 + 40, sheet.height() / 2 + 40);
        let rows = starts((0..sheet.height()).map(|y| sheet[(x, y)].0[0]).collect());
        let columns = starts((0..sheet.width()).map(|x| sheet[(x, y)].0[0]).collect());
        for (lines, squares) in [(columns, across), (rows, down)] {
            assert_eq!(lines.len(), squares + 1, "{paper}: {lines:?}");
            assert!(
                lines.windows(2).all(|pair| (pair[1] - pair[0]).abs_diff(DOTS_TO_AN_INCH) <= 1),
                "{lines:?}"
            );
        }
    }
}

/// How much floor each sheet of `pdf` shows, in square inches. Its floor must be all water.
fn floor_on_sheets(pdf: &[u8]) -> Vec<f32> {
    const DOTS_TO_AN_INCH: f32 = 12.0;
    let on_page = |page| {
        let png =
            poppler(&format!("pdftoppm -png -r {DOTS_TO_AN_INCH} -f {page} -l {page} a.pdf"), pdf);
        let sheet = image::load_from_memory(&png).unwrap().into_rgb8();
        sheet.pixels().filter(|pixel| pixel.0[2].saturating_sub(pixel.0[0]) > 8).count() as f32
            / DOTS_TO_AN_INCH.powi(2)
    };
    (2..=pages(pdf).len()).map(on_page).collect()
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn the_sheets_hold_all_the_floor_and_none_is_for_a_sliver() {
    let mut options = Options::default();
    (options.pages, options.paper, options.player) = (Pages::Sheets, Paper::A3, true);
    // The hall is one square too large for a sheet, each way.
    let hall = import::text(&format!("{}\n", ".".repeat(6)).repeat(8)).unwrap();
    for layout in [hall, themed("crypt", 1), themed("temple", 2)] {
        let seen = export::to_bytes(Format::Json, &layout, None, &options).unwrap();
        let mut file: serde_json::Value = serde_json::from_slice(&seen).unwrap();
        let seen = undercroft::Layout::from_json(seen).unwrap();
        file["water"] = serde_json::json!(Vec::from_iter(seen[0].floor_cells()));
        let flooded = undercroft::Layout::from_json(file.to_string()).unwrap();
        let floors =
            floor_on_sheets(&export::to_bytes(Format::Pdf, &flooded, None, &options).unwrap());
        let all = 4.0 * seen[0].floor_cells().count() as f32;
        // Walls and their shadows cover some.
        assert!((0.8..1.1).contains(&(floors.iter().sum::<f32>() / all)), "{floors:?} of {all}");
        assert!(floors.iter().all(|&floor| floor > 10.0), "{floors:?}");
    }
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn each_reader_gets_the_pages_that_they_ask_for() {
    let print = |player, which| {
        let mut options = Options::default();
        (options.player, options.pages) = (player, which);
        pages(&bytes(Format::Pdf, &crypt(1), &options))
    };
    let (page, key) = (print(false, Pages::Usual), print(false, Pages::Key));
    assert_eq!((page.len(), &key[..2]), (2, &page[..]));
    assert!(
        ["Size:", "Contents:", "a secret door"].iter().all(|words| key[2].contains(words)),
        "{key:?}"
    );

    let (handout, sheets) = (print(true, Pages::Map), print(true, Pages::Sheets));
    assert!(
        handout.len() == 1
            && handout[0].contains("1 square")
            && sheets[0].contains("Print at 100%")
    );
    assert_eq!(print(true, Pages::Usual), [handout, sheets].concat());
    for page in [print(true, Pages::Usual), print(false, Pages::Sheets)].concat() {
        assert!(
            ["NOTE-", "NAME-", "secret", "locked", "key"].iter().all(|word| !page.contains(word)),
            "{page}"
        );
    }
    let mut options = for_players();
    options.pages = Pages::Key;
    assert!(matches!(
        export::to_bytes(Format::Pdf, &crypt(1), None, &options),
        Err(ExportError::KeyForPlayers)
    ));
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

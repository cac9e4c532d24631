//! The page that a game is run from.

use std::collections::BTreeSet;

use rayon::prelude::*;
use strum::VariantArray;
use undercroft::assembly::MarkerDensity;
use undercroft::export::{self, Format, Options, Paper};
use undercroft::generate::generate;
use undercroft::glam::Vec2;
use undercroft::recipe::{Generator, Theme};
use undercroft::{Layout, Recipe, import};

use super::{AWKWARD, bytes, crypt, crypt_saying, dungeon, pages, poppler, small, stone, themed};

/// The height that a PDF gives a line, as a multiple of its text's size.
const LINE_HEIGHT: f32 = 1.06;

/// A word that Poppler found, with its top left and its bottom right.
type Word = (String, [Vec2; 2]);

/// The size of each page, and the words on it.
fn words(pdf: &[u8]) -> Vec<(Vec2, Vec<Word>)> {
    let html = String::from_utf8(poppler("pdftotext -bbox a.pdf -", pdf)).unwrap();
    let html = roxmltree::Document::parse(&html[html.find("<html").unwrap()..]).unwrap();
    let point = |node: roxmltree::Node, names: [&str; 2]| {
        Vec2::from(names.map(|name| node.attribute(name).unwrap().parse().unwrap()))
    };
    let word = |node: roxmltree::Node| {
        (
            node.text().unwrap().into(),
            [["xMin", "yMin"], ["xMax", "yMax"]].map(|names| point(node, names)),
        )
    };
    let page = |node: roxmltree::Node| {
        (
            point(node, ["width", "height"]),
            node.children().filter(|child| child.is_element()).map(word).collect(),
        )
    };
    html.descendants().filter(|node| node.has_tag_name("page")).map(page).collect()
}

/// What is wrong with the lettering of a page, if anything.
fn fault((paper, words): &(Vec2, Vec<Word>)) -> Option<String> {
    words.iter().enumerate().find_map(|(nth, (word, [min, max]))| {
        let overlap =
            |other: &&Word| (max.min(other.1[1]) - min.max(other.1[0])).min_element() > 0.1;
        let size = (max.y - min.y) / LINE_HEIGHT;
        (words[..nth]
            .iter()
            .find(overlap)
            .map(|other| format!("`{word}` overprints `{}`", other.0)))
        .or((size < 6.99).then(|| format!("`{word}` has {size} points")))
        .or((min.min(*paper - *max).min_element() < 18.0)
            .then(|| format!("`{word}` is in the margin")))
    })
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn fifty_seeds_of_each_theme_take_one_page_with_no_overprint_and_no_small_print() {
    let cases = Vec::from_iter(
        Theme::BUILT_IN.iter().flat_map(|theme| (0..50).map(|seed| (theme.0, seed))),
    );
    cases.into_par_iter().for_each(|(theme, seed)| {
        let (layout, mut options) = (themed(theme, seed), Options::default());
        options.paper = [Paper::A4, Paper::Letter][seed as usize % 2];
        options.assembly.markers = MarkerDensity::all(f32::from(seed % 5 == 0));
        let [page] = &words(&bytes(Format::Pdf, &layout, &options))[..] else {
            panic!("{theme} {seed} is not one page")
        };
        assert_eq!(fault(page), None, "{theme} {seed}");
        // Each number is on the map, and before its room's name.
        for number in 1..=layout[0].rooms().len() {
            let count = page.1.iter().filter(|word| word.0 == number.to_string()).count();
            assert!(count >= 2, "{theme} {seed}: {number} is there {count} times");
        }
        let all = BTreeSet::from_iter(page.1.iter().map(|word| word.0.as_str()));
        let notes = layout[0].notes().iter().flat_map(|note| note.text.split(' '));
        assert_eq!(
            notes.filter(|word| !word.contains('-')).find(|word| !all.contains(word)),
            None,
            "{theme} {seed}"
        );
    });
}

#[test]
fn the_test_of_lettering_finds_each_fault() {
    let word = |x: f32, size: f32| {
        ("a".into(), [Vec2::new(x, 50.0), Vec2::new(x + 10.0, 50.0 + size * LINE_HEIGHT)])
    };
    let fault = |second| fault(&(Vec2::splat(200.0), vec![word(50.0, 7.0), second]));
    assert_eq!(fault(word(60.0, 7.0)), None);
    assert!(
        [word(59.0, 7.0), word(60.0, 6.9), word(180.0, 7.0)].map(fault).iter().all(Option::is_some)
    );
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn each_level_has_a_page_on_any_paper_whose_words_stay_text() {
    let sizes = [[595.0, 842.0], [612.0, 792.0], [842.0, 1191.0], [792.0, 1224.0]];
    for (&paper, size) in Paper::VARIANTS.iter().zip(sizes) {
        let mut options = Options::default();
        options.paper = paper;
        let pdf = bytes(Format::Pdf, &crypt_saying(&format!("{AWKWARD} é\u{10fffd}")), &options);
        for page in words(&pdf) {
            assert_eq!(([page.0.min_element(), page.0.max_element()], fault(&page)), (size, None));
        }
        let [upper, lower] = &pages(&pdf)[..] else { panic!("there are two levels") };
        assert!(upper.contains(AWKWARD) && upper.contains("é\u{10fffd}"), "{upper}");
        assert!(
            upper.contains("Key A (NAME-iron) is here, and opens 5") && upper.contains("down to 4"),
            "{upper}"
        );
        assert!(lower.contains("Level 1") && lower.contains("up to 3"), "{lower}");
    }
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn notes_that_do_not_fit_go_to_the_key_or_enlarge_a_picture() {
    let (layout, options) =
        (crypt_saying(&format!("{}LAST", "Rats gnaw here. ".repeat(700))), small());
    let pdf = bytes(Format::Pdf, &layout, &options);
    assert!(words(&pdf).iter().all(|page| fault(page).is_none()));
    assert!(pages(&pdf)[1..].concat().contains("LAST"));
    let warnings = |format| export::warnings(format, &layout, Some(stone()), &options);
    assert_eq!(
        warnings(Format::Pdf),
        ["the notes of level 0 do not fit round the map, so the long key follows it"]
    );
    assert!(warnings(Format::Svg).is_empty());
    assert!(String::from_utf8(bytes(Format::Svg, &layout, &options)).unwrap().contains("LAST"));
}

#[test]
fn a_map_that_is_too_small_for_its_numbers_says_so() {
    let mut recipe = Recipe::new(Generator::Rooms);
    (recipe.width, recipe.height) = (140, 140);
    let layout = generate(&recipe).unwrap();
    let warnings = |format| export::warnings(format, &layout, None, &Options::default()).concat();
    assert!(warnings(Format::Pdf).contains("of its numbers"), "{}", warnings(Format::Pdf));
    assert_eq!(warnings(Format::Svg), "");
}

/// The number and the name of each entry of the key, in its order.
fn entries(layout: &Layout) -> Vec<(usize, String)> {
    let key = String::from_utf8(bytes(Format::Markdown, layout, &Options::default())).unwrap();
    let headings = key.lines().filter_map(|line| {
        line.strip_prefix("##")?.trim_start_matches(['#', ' ']).split_once(". ")
    });
    headings.map(|(number, name)| (number.parse().unwrap(), name.into())).collect()
}

#[test]
fn numbers_run_through_the_levels_in_the_order_of_play() {
    for seed in 0..10 {
        let mut rooms = entries(&crypt(seed));
        rooms.sort();
        let names = Vec::from_iter(rooms.iter().map(|room| &*room.1));
        assert_eq!(names, ["Gatehouse", "Stacks", "NAME-vault", "NAME-cellar", "Arena"]);
    }
    // The file lists the rooms backward, and the door to `c` is nearer than its key.
    let flow = r#"version = 2
        room = [{ name = "e", role = "boss" }, { name = "d" }, { name = "c" }, { name = "b", key = "k" }, { name = "x" }, { name = "a", role = "start" }]
        link = [{ from = "a", to = "c", key = "k" }, { from = "a", to = "x" }, { from = "x", to = "b" }, { from = "c", to = "e" }, { from = "c", to = "d" }]"#;
    let layout = generate(&Recipe::from_toml(flow.as_bytes()).unwrap()).unwrap();
    assert_eq!(String::from_iter(entries(&layout).into_iter().map(|entry| entry.1)), "AXBCDE");

    for (&generator, seed) in Generator::VARIANTS.iter().zip([1, 3, 5, 7, 9, 11]) {
        let mut numbers =
            Vec::from_iter(entries(&dungeon(generator, seed)).into_iter().map(|entry| entry.0));
        numbers.sort();
        assert_eq!(numbers, Vec::from_iter(1..=numbers.len()), "{generator}");
    }
}

#[test]
fn letters_that_no_font_has_are_named_and_left_to_the_reader_of_an_svg() {
    for format in [Format::Pdf, Format::Png] {
        let warnings = |words| export::warnings(format, &crypt_saying(words), None, &small());
        assert!(warnings("Hầm \u{10fffd} é")[0].contains("boxes: \u{10fffd};"), "{format}");
        assert_eq!(warnings("Склеп\nκρύπτη Hầm חדר\u{2029}é"), [""; 0]);
    }
    let svg =
        String::from_utf8(bytes(Format::Svg, &crypt_saying("a\u{10fffd}"), &small())).unwrap();
    for text in svg.lines().filter(|line| line.starts_with("<text")) {
        assert_eq!(text.contains('\u{10fffd}'), !text.contains("fill-opacity"), "{text}");
    }
}

/// `scripts/checkers` installs DejaVu Sans, which has Arabic.
#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn another_script_is_shaped_in_a_font_of_the_system() {
    let titled = |title: &str| {
        let mut file: serde_json::Value =
            serde_json::from_str(&import::text("...").unwrap().to_json()).unwrap();
        file["title"] = title.into();
        let layout = Layout::from_json(file.to_string()).unwrap();
        assert_eq!(export::warnings(Format::Pdf, &layout, None, &small()), [""; 0]);
        export::to_bytes(Format::Pdf, &layout, None, &small()).unwrap()
    };
    let fonts = String::from_utf8(poppler("pdffonts a.pdf", &titled("غرفة الكنز"))).unwrap();
    assert!(
        fonts
            .lines()
            .skip(2)
            .any(|font| !font.contains("Libertinus") && font.contains("yes yes yes")),
        "{fonts}"
    );
    // Joined letters take other forms, which are narrower than they are alone.
    let width = |title| {
        let pages = words(&titled(title));
        let top = pages[0].1.iter().filter(|word| word.1[0].y < 50.0);
        top.map(|word| word.1[1].x - word.1[0].x).sum::<f32>()
    };
    assert!(width("ببببب") < 3.5 * width("ب"), "{} {}", width("ببببب"), width("ب"));
}

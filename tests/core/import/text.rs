//! Text maps and spreadsheets, as people draw them.

use undercroft::import::{self, Options};
use undercroft::layout::GateKind;
use undercroft::{Cell, Layout};

use super::{TWO_ROOMS, assert_warns, picture, read, with_legend};

const PLAIN: &str = "###########\n#...###...#\n#.........#\n#...###...#\n###########";

fn redrawn(wall: &str, floor: &str, separator: &str) -> String {
    let symbol = |mark| if mark == '#' { wall } else { floor };
    let row = |row: &str| Vec::from_iter(row.chars().map(symbol)).join(separator);
    Vec::from_iter(PLAIN.lines().map(row)).join("\n")
}

/// The legend that a message offers.
fn offered(message: &str) -> Options {
    with_legend(message.split("--legend '").nth(1).unwrap().split('\'').next().unwrap())
}

fn doors(layout: &Layout) -> Vec<[i32; 2]> {
    let doors = layout.gates().iter().filter(|gate| gate.kind != GateKind::Boss);
    doors.map(|gate| gate.cell.into()).collect()
}

#[test]
fn any_pair_of_symbols_is_guessed_and_the_warning_gives_the_legend() {
    let pairs = [
        "# ", "X ", "x.", "* ", "W.", "WF", "10", "01", "#-", "#_", "█ ", "▓░", "⬛⬜", "%.",
        "#\u{a0}",
    ];
    for pair in pairs {
        let [wall, floor] = [0, 1].map(|at| pair.chars().nth(at).unwrap().to_string());
        let text = redrawn(&wall, &floor, "");
        let map = read(&text);
        assert_eq!(picture(&map.layout), TWO_ROOMS, "{pair}");
        let told = import::read("map", text.as_bytes(), &offered(&map.warnings[0])).unwrap();
        assert_eq!((told.layout, told.warnings), (map.layout, vec![]), "{pair}");
    }
}

#[test]
fn a_spreadsheet_reads_alike_whatever_its_separator() {
    for separator in [",", ";", "\t", ", ", " "] {
        for (wall, floor) in [("1", "0"), ("W", "F"), ("#", "."), ("12", "-1")] {
            let text = redrawn(wall, floor, separator);
            let legend = with_legend(&format!("rock={wall},floor={floor}"));
            let told = import::read("map", text.as_bytes(), &legend).unwrap();
            assert_eq!((told.layout, told.warnings), (read(PLAIN).layout, vec![]), "{text}");
            assert_eq!(read(&text).layout, read(PLAIN).layout, "{text}");
        }
    }
}

#[test]
fn a_spreadsheet_may_have_quotes_words_gaps_a_title_and_labels() {
    let numbers = redrawn("1", "0", ",");
    let labelled = (1..).zip(numbers.lines()).map(|(label, row)| format!("{label},{row}\n"));
    let sheets = [
        redrawn("\"1\"", "\"0\"", ";"),
        redrawn("1.0", "0.0", ","),
        redrawn("1.000e+00", "0.000e+00", " "),
        redrawn("wall", "floor", ","),
        redrawn("x", "", ","),
        redrawn("w1", ". ", "  "),
        numbers.replace("1,0,0,0,0", "1,0,a big rat,0,0"),
        format!("\"Level one, draft\",,,,,,,,,,\n,,,,,,,,,,\n{numbers}\n,,,,,,,,,,"),
        format!(",A,B,C,D,E,F,G,H,I,J,K\n{}", String::from_iter(labelled)),
        format!("level = [\n  [{}],\n]", numbers.replace('\n', "],\n  [")),
        format!("11 5\n{}", redrawn("1", "0", " ")),
    ];
    for sheet in sheets {
        assert_eq!(read(&sheet).layout, read(PLAIN).layout, "{sheet}");
    }
}

#[test]
fn a_map_is_found_among_titles_keys_and_other_maps() {
    let files = [
        format!("The Old Cellar\n==============\n\n{PLAIN}\n\n# = wall\n. = floor"),
        format!("; 1\n\n{PLAIN}\n\n; 2\n\n#####\n#...#\n#####"),
        format!("11 5\n{PLAIN}"),
        format!("# Level 1\n{PLAIN}"),
        format!("Here it is:\n```\n{PLAIN}\n```"),
        format!("NAME: cellar\nMAP\n{}\nENDMAP", redrawn("c", ".", "")),
        format!("rows = [\n    \"{}\",\n]", PLAIN.replace('\n', "\",\n    \"")),
    ];
    for file in files {
        let map = read(&file);
        assert_eq!(map.layout, read(PLAIN).layout, "{file}");
        assert_warns(&map, "only lines");
    }
}

#[test]
fn spaces_are_floor_only_inside_the_walls() {
    let outside = "#####   #####\n#...#####...#\n#...........#\n#...#####...#\n#####   #####";
    assert_eq!(read(outside).layout.floor_cells().count(), 23);

    let sokoban = read("  #####\n###   #\n#.@$  #\n### $.#\n  #####").layout;
    assert_eq!(picture(&sokoban), "##...\n.....\n##...");
    assert_eq!(sokoban.start(), Some(Cell::new(2, 2).on(0)));

    let hollow_rock = "#########\n#.......#\n#.#####.#\n#.#   #.#\n#.#####.#\n#.......#\n#########";
    assert_eq!(read(hollow_rock).layout.floor_cells().count(), 20);
}

#[test]
fn a_maze_keeps_its_floor_though_its_wall_has_gaps() {
    let blocks = read("# #####\n#   # #\n### # #\n#      \n#######").layout;
    assert_eq!(picture(&blocks), ".#####\n...#.#\n##.#.#\n......");

    let lines = read("+  +--+\n|  |  |\n+  +  +\n|     |\n+--+--+").layout;
    assert_eq!((&*picture(&lines), doors(&lines)), ("..###\n..#..\n..#..\n.....", vec![]));

    let marked = read("#######\nS   # #\n### # #\n#     E\n#######").layout;
    assert_eq!(marked.start(), Some(Cell::new(1, 1).on(0)));
    assert!(marked.boss_room().unwrap().cells.contains(&Cell::new(7, 3)));
}

#[test]
fn where_walls_are_lines_hashes_are_corridors() {
    let rows = [
        "-----     ----- ",
        "|.@.|   ##-.d.| ",
        "|...+#### |...| ",
        "|.$.|     |...| ",
        "-----     --+-- ",
        "            #   ",
        "          --S-- ",
        "          |...| ",
        "          |.>.| ",
        "          |...| ",
        "          ----- ",
    ];
    let layout = read(rows.join("\n")).layout;
    assert_eq!(layout.floor_cells().count(), 3 * 9 + 7 + 4);
    assert_eq!((doors(&layout), layout.problems()), (vec![[10, 1], [4, 2], [12, 4]], vec![]));
}

#[test]
fn a_grid_of_numbers_may_have_several_walls() {
    let map = read("1111122222\n1000000002\n1033300002\n1000305002\n1111122222");
    assert_eq!(picture(&map.layout), "........\n.###....\n...#....");
}

#[test]
fn letters_that_stand_in_lines_are_walls_and_those_that_do_not_are_not() {
    let map = read("xxxxxxx\nx.m...x\nx.cccmx\nx...c.x\nxxxxxxx");
    assert_eq!(picture(&map.layout), ".....\n.###.\n...#.");
}

#[test]
fn evenly_spaced_walls_are_not_a_table() {
    let map = read("#########\n#   #   #\n#   #   #\n#   #   #\n#########");
    assert_eq!(picture(&map.layout), "...#...\n...#...\n...#...");
}

#[test]
fn a_donjon_table_that_a_spreadsheet_saved_again_is_still_donjons() {
    let tsv = super::fixture("donjon.tsv");
    for separator in [",", ";"] {
        assert_eq!(read(tsv.replace('\t', separator)), read(tsv));
    }
}

#[test]
fn a_legend_outranks_every_guess() {
    let map = import::read("map", b"#####\n#~ ~#\n#~ ~#\n#####", &with_legend("rock=~")).unwrap();
    assert_eq!(picture(&map.layout), ".\n.");
}

#[test]
fn what_could_be_read_either_way_gets_a_legend_that_works() {
    for text in
        ["0101\n1001\n0110\n1010", "ooo   ooo\nooooooooo\nooo   ooo", "a,b,a\nb,a,b\na,b,a\nb,a,b"]
    {
        let question = import::read("map", text.as_bytes(), &Options::default()).unwrap_err();
        let answer = import::read("map", text.as_bytes(), &offered(&question.to_string()));
        assert!(answer.is_ok(), "{question}");
    }
    let prose = "Dear all,\nthe map is not in this file.\nI will send it on Monday.\nYours, Kim";
    assert!(import::read("map", prose.as_bytes(), &Options::default()).is_err());
}

#[test]
fn the_call_that_cannot_warn_does_not_guess() {
    assert!(import::text(&redrawn("#", " ", "")).is_err());
}

#[test]
fn a_solid_block_of_plus_signs_is_no_door() {
    let core =
        "#########\n#.......#\n#.#####.#\n#.#+++#.#\n#.#+++#.#\n#.#####.#\n#...+...#\n#########";
    let map = read(core);
    assert_eq!((map.layout.floor_cells().count(), map.layout.gates().len()), (22, 1));
    assert_warns(&map, "a solid block of `+` is read as rock");
    let told = import::read("map", core.as_bytes(), &with_legend("door=+")).unwrap();
    assert_eq!(told.layout.floor_cells().count(), 28);

    for text in [redrawn("+", ".", ""), redrawn("#", "+", "")] {
        assert_eq!(read(&text).layout, read(PLAIN).layout, "{text}");
    }
    let thick = read("##########\n#...##...#\n#...++...#\n#...++...#\n##########").layout;
    assert_eq!(thick.floor_cells().count(), 22);
}

#[test]
fn a_maze_of_single_strokes_has_thin_walls_whatever_is_marked_in_it() {
    let maze = "+-+-+-+-+\n|a b  | |\n+-+-+ + +\n|c      |\n+-+-+-+-+";
    for marks in ["   ", "o*x", "S.E", "123"] {
        let mark = |letter| "abc".find(letter).map_or(letter, |at| marks.as_bytes()[at].into());
        let layout =
            read(format!("A maze\n\n{}", String::from_iter(maze.chars().map(mark)))).layout;
        let counts = (layout.floor_cells().count(), layout.partitions().count());
        assert_eq!((counts, layout.problems()), ((8, 3), vec![]), "{marks}");
        assert!(marks != "S.E" || layout.start() == layout.floor_cells().next().map(Into::into));
    }
}

#[test]
fn a_mark_that_the_rock_shuts_in_is_rock() {
    let mine = read("#########\n#...##*##\n#...#####\n#.k.*#**#\n#########");
    assert_eq!(picture(&mine.layout), "...\n...\n...");
    assert_warns(&mine, "rock=*");
    let with_one_in_the_open = read("#########\n#...##*##\n#.*.#####\n#...##**#\n#########");
    assert_eq!(with_one_in_the_open.layout.floor_cells().count(), 12);
}

#[test]
fn a_document_is_not_a_map_unless_one_is_drawn_in_it() {
    let words = "This program sorts your holiday pictures by where they were taken.\n\
                 Build it with the usual commands, and then give it a folder.\n\
                 It never changes or deletes any of the files which it finds there.";
    let asides = [
        "",
        "```sh\nmake configure && make all\nmake install PREFIX=/usr\nsorter --verbose pictures\n```",
        "//! ```\n//! }\n//! ```",
        "****************\n* Version 2.10 *\n****************",
        "| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |",
        "```\n.\n├── a\n│   └── b\n└── c\n```",
        "+---+    +---+    +---+\n| A |--->| B |--->| C |\n+---+    +---+    +---+",
    ];
    for aside in asides {
        let text = format!("# Sorter\n\n{words}\n\n{aside}\n\n{words}");
        let error = import::read("map", text.as_bytes(), &Options::default()).expect_err(&text);
        assert!(error.to_string().contains("this is not a map"), "{error}");
    }
    for map in [PLAIN.to_owned(), redrawn("X", " ", "")] {
        let text = format!("# Cellar\n\n{words}\n\n```\n{map}\n```\n\n{words}");
        assert_eq!(picture(&read(text).layout), TWO_ROOMS);
    }
}

#[test]
fn an_open_map_with_a_long_description_is_still_a_map() {
    let words = "The party wakes on a moor, with nothing but heather between them and the horizon.";
    let moor = "....~~...\n.##..~...\n.#.....T.\n.........";
    for text in [format!("{words}\n\n{moor}"), format!("{words}\nMAP\n{moor}\nENDMAP")] {
        assert_eq!(read(text).layout.floor_cells().count(), 33);
    }
}

//! `undercroft render`, judged by its pixels.

use std::process::{Command, Output};

use image::RgbImage;

use crate::pixels::{difference, redness, share, shows_a_dungeon};

/// Runs the program in an empty folder, with no display.
fn undercroft(args: &str, env: &[(&str, &str)]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_undercroft"));
    command
        .args(args.split_whitespace())
        .current_dir(&folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("CARGO_MANIFEST_DIR");
    command.envs(env.iter().copied()).output().unwrap()
}

fn complaint(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}

/// The file that `render` writes.
fn render_bytes(args: &str) -> Vec<u8> {
    let output = undercroft(&format!("render -o - --resolution 320x180 {args}"), &[]);
    assert!(
        output.status.success() && !complaint(&output).contains("ERROR"),
        "{}",
        complaint(&output)
    );
    output.stdout
}

fn render(args: &str) -> RgbImage {
    image::load_from_memory(&render_bytes(args)).unwrap().into_rgb8()
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn each_kit_gives_a_lit_picture_of_its_own() {
    let pictures = ["stone", "mine", "outpost"]
        .map(|kit| render(&format!("--generator keep --kit {kit} --quality low")));
    let [stone, mine, outpost] = pictures;
    assert_eq!(stone.dimensions(), (320, 180));
    assert!([&stone, &mine, &outpost].into_iter().all(shows_a_dungeon));
    assert!(difference(&stone, &mine) > 0.05 && difference(&stone, &outpost) > 0.05);
    assert!(share(&stone, |[r, _, b]| r > 110 && r - 30 > b) > 0.02, "there is no torchlight");
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn every_quality_and_camera_shows_the_dungeon() {
    for args in ["--quality medium --camera top", "--quality high --orthographic"] {
        assert!(shows_a_dungeon(&render(args)), "{args}");
    }
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn the_boss_gate_visibly_moves_and_the_room_turns_red() {
    let pictures = ["open", "closed"].map(|state| {
        render(&format!("--generator rooms --camera boss-gate --gates {state} --quality low"))
    });
    let [open, closed] = pictures;
    assert!(redness(&closed) > redness(&open) + 0.1);

    // The light changes too, so the bars are known by the sharp edges that they put in the opening.
    let edges = |picture: &RgbImage| {
        let shade = |x, y| f32::from(picture.get_pixel(x, y).0[0]) + 10.0;
        let is_edge = |&(x, y): &(u32, u32)| (shade(x, y) / shade(x + 1, y)).ln().abs() > 0.35;
        (84..120).flat_map(|y| (147..171).map(move |x| (x, y))).filter(is_edge).count()
    };
    let (open, closed) = (edges(&open), edges(&closed));
    assert!(closed > 100 && open < closed / 2, "{open} edges when open, and {closed} when closed");
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn a_boss_room_behind_a_lock_has_its_own_light() {
    let [open, locked] = ["--gates open", ""]
        .map(|gates| render(&format!("--theme crypt --camera room --quality low {gates}")));
    assert!(redness(&locked) < redness(&open) + 0.01, "{}", redness(&locked));
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn stand_ins_of_either_kind_look_like_the_pieces() {
    // At this resolution the first map is boxes, and the second is flat pictures, with no props.
    for (size, tolerance) in [("66x66", 0.05), ("110x110", 0.13)] {
        let pictures = ["", "--no-stand-ins"]
            .map(|flag| render(&format!("--generator rooms --size {size} --quality low {flag}")));
        let [stand_ins, pieces] =
            pictures.map(|picture| image::imageops::thumbnail(&picture, 160, 90));
        assert!(shows_a_dungeon(&stand_ins), "at {size}");
        let share = difference(&stand_ins, &pieces);
        assert!(0.0 < share && share < tolerance, "{share} of the picture differs at {size}");
        let light = |picture: &RgbImage| picture.iter().copied().map(f32::from).sum::<f32>();
        let ratio = light(&stand_ins) / light(&pieces);
        assert!((0.97..1.03).contains(&ratio), "stand-ins are {ratio} times as bright at {size}");
    }
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn a_turntable_is_an_animation() {
    let bytes = render_bytes("--turntable --frames 4 --quality low");
    let frames: Vec<_> = gif::DecodeOptions::new()
        .read_info(&bytes[..])
        .unwrap()
        .into_iter()
        .map(Result::unwrap)
        .collect();
    assert_eq!(frames.len(), 4);
    assert!(frames.iter().all(|frame| {
        frame.buffer.iter().filter(|&&index| Some(index) != frame.transparent).count() > 5000
    }));
}

#[test]
fn bad_input_gets_a_message_and_an_exit_code() {
    let cases = [
        ("render -o a.jpg", 2, ".png"),
        ("render -o a.png --resolution 9000x10", 2, "8192"),
        ("render -o a.png --size 4097x20", 2, "4096"),
        ("render -o nowhere/a.png", 1, "nowhere"),
        ("render -o a.png --kit missing-kit", 1, "missing-kit"),
        ("render -o a.dd2vtt --camera top", 2, "--camera map"),
        ("render -o a.png --grid", 2, "--camera map"),
        ("render -o a.dd2vtt --pixels-per-cell 5000", 1, "5000 pixels"),
        ("missing.json", 1, "missing.json"),
        ("--focus 900,2", 2, "off the map"),
    ];
    for (args, code, word) in cases {
        let output = undercroft(args, &[]);
        assert_eq!(
            (output.status.code(), complaint(&output).contains(word)),
            (Some(code), true),
            "{args}: {}",
            complaint(&output)
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn no_adapter_and_no_display_each_get_advice_and_no_panic() {
    let nowhere = [("VK_DRIVER_FILES", "none"), ("VK_ICD_FILENAMES", "none")];
    for (output, advice) in [
        (undercroft("render -o a.png", &nowhere), "mesa-vulkan-drivers"),
        (undercroft("", &[]), "undercroft "),
    ] {
        let message = complaint(&output);
        assert!(
            output.status.code() == Some(1)
                && message.contains(advice)
                && !message.contains("panicked"),
            "{message}"
        );
    }
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn stairs_are_seen_from_above_and_from_the_landing() {
    let above = render("--generator keep --levels 2 --camera stairs");
    let landing = render("--generator keep --levels 2 --camera landing");
    assert!(shows_a_dungeon(&above) && difference(&above, &landing) > 0.2);
}

/// The map is wider than a tile, so that this also finds a tile out of place.
#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn a_battle_map_is_on_the_grid_to_its_far_corner_and_shows_no_secret_door() {
    const SCALE: u32 = 60;
    let folder = tempfile::tempdir().unwrap();
    let photograph = |door: &str| {
        let (map, room) = (folder.path().join("map.txt"), ".".repeat(9));
        let rows = [format!("#{room}#{room}#"), format!("#<{}{door}{room}#", &room[1..])];
        std::fs::write(&map, format!("{0}\n{1}\n{2}\n{1}\n{0}", "#".repeat(21), rows[0], rows[1]))
            .unwrap();
        let flags = format!("--legend secret=S --props 0 --quality low --pixels-per-cell {SCALE}");
        let output =
            undercroft(&format!("render {} --camera map {flags} -o -", map.display()), &[]);
        image::load_from_memory(&output.stdout).expect("a picture").into_rgb8()
    };
    let (door, secret) = (photograph("+"), photograph("S"));
    assert_eq!(door.dimensions(), (21 * SCALE, 5 * SCALE));
    // The rock round the map is darker than its walls, but is not black.
    let is_built = |x, y| door[(x, y)].0[0] > 90;
    assert!(share(&door, |color| color.iter().all(|&part| part < 10)) < 0.001);
    // A wall is as thick on one side of the map as on the other.
    let (width, height) = door.dimensions();
    let across = Vec::from_iter((0..width).filter(|&x| is_built(x, 7 * SCALE / 2)));
    let down = Vec::from_iter((0..height).filter(|&y| is_built(37 * SCALE / 2, y)));
    for (built, length) in [(across, width), (down, height)] {
        let (before, after) = (built[0], length - 1 - built[built.len() - 1]);
        assert!(
            before.abs_diff(after) <= 2 && (SCALE / 2..=SCALE).contains(&before),
            "{before} {after}"
        );
    }
    let is_a_door = |color| color == [158, 102, 54];
    assert!(share(&door, is_a_door) > 0.0001 && share(&secret, is_a_door) < 0.00002);
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn a_room_is_shown_by_its_purpose() {
    let [above, inside] = ["room", "inside"]
        .map(|way| render(&format!("--room Treasury --camera {way} --quality low")));
    assert!(shows_a_dungeon(&above) && difference(&above, &inside) > 0.3);
    let unknown = complaint(&undercroft("render --room attic -o a.png", &[]));
    assert!(unknown.contains("no room `attic`") && unknown.contains("treasury"), "{unknown}");
}

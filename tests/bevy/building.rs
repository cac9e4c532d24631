//! Building a dungeon by hand in the real window, counting the clicks, keys and drags.

use undercroft::edit::{Edit, History, RoomCopy, RoomShape};
use undercroft::layout::{Cell, Facing, GateKind, Region, RoomId};
use undercroft::{Kit, Layout};

use crate::pixels::difference;
use crate::places::{
    FIRST_FIELD, FIRST_PROP, LOCKED, NEW, PALETTE_SEARCH, PARK, ROOM_TOOL, SECOND_FIELD, on_plan,
};
use crate::screen::Screen;

const LIBRARY: RoomId = RoomId(1);

/// The viewer on the plan of a saved map: the start from (9, 7) to (11, 9), and a library east of it.
struct Session {
    screen: Screen,
    original: Layout,
    folder: tempfile::TempDir,
}

impl Session {
    fn new() -> Self {
        let (folder, mut original) = (tempfile::tempdir().unwrap(), Layout::blank());
        let library = Edit::AddRoom(
            Region::between(Cell::new(12, 6), Cell::new(16, 10)),
            RoomShape::Square,
            Some("library".into()),
        );
        History::default().apply(&mut original, library).unwrap();
        let path = folder.path().join("level.json");
        std::fs::write(&path, original.to_json()).unwrap();
        let mut screen = Screen::open(&[path.to_str().unwrap()]);
        screen.act(&["key p"]);
        Self { screen, original, folder }
    }

    fn click(&mut self, point: [f32; 2]) {
        self.screen.click(&[&on_plan(&self.original, point)]);
    }

    fn drag(&mut self, from: [f32; 2], to: [f32; 2]) {
        self.screen.drag(&on_plan(&self.original, from), &on_plan(&self.original, to));
    }

    fn saved(&mut self) -> Layout {
        self.screen.act(&["key ctrl+s"]);
        Layout::from_json(std::fs::read(self.folder.path().join("level.json")).unwrap()).unwrap()
    }

    fn library(&mut self) -> RoomCopy {
        let layout = self.saved();
        assert_eq!(layout.problems(), []);
        RoomCopy::of(&layout, &layout[0][LIBRARY])
    }
}

fn region(min: [i32; 2], max: [i32; 2]) -> Region {
    Region::between(min.into(), max.into())
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn a_click_and_a_drag_in_3d_make_a_furnished_room_with_a_door_which_is_seen_while_it_is_dragged() {
    let mut screen = Screen::open(&["--generator", "keep", "--props", "1"]);
    screen.click(&[NEW, ROOM_TOOL]);
    let before = screen.act(&["mousemove 680 290", "mousedown 1"]);
    assert!(difference(&before, &screen.act(&["mousemove 820 450"])) > 0.03);
    screen.act(&["mouseup 1", "key ctrl+s", "type tower", "key Return", PARK]);
    let layout =
        Layout::from_json(std::fs::read(screen.folder().join("tower.json")).unwrap()).unwrap();
    let (room, kit) = (&layout.rooms()[1], Kit::built_in("stone").unwrap());
    assert!(
        layout.ways_into(room).all(|way| layout.gate_on(way).is_some())
            && layout.problems().is_empty()
    );
    assert!(
        undercroft::assembly::Furniture::at(room.center, &layout, &kit, Default::default())
            .props
            .len()
            > 5
    );
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn a_room_is_stretched_moved_and_rounded_in_a_click_and_a_drag_and_each_is_one_undo_step() {
    let mut session = Session::new();
    session.click([14.0, 8.0]);
    session.drag([14.0, 10.5], [14.0, 12.5]);
    assert_eq!(session.library().bounds(), region([12, 6], [16, 12]));

    session.screen.act(&["key Escape"]);
    session.click([14.0, 7.0]);
    session.drag([14.0, 7.0], [16.0, 4.0]);
    assert_eq!(session.library().bounds(), region([14, 3], [18, 9]));
    session.drag([17.8, 8.8], [16.5, 7.5]);
    assert_eq!(session.library().shape(), Some(RoomShape::Round));

    let [from, to] = [[16.0, 5.0], [5.0, 3.0]]
        .map(|point| format!("mousemove {}", on_plan(&session.original, point)));
    session.screen.act(&[&from, "mousedown 1", &to, "key Escape", "mouseup 1"]);
    assert_eq!(
        session.library().bounds(),
        region([14, 3], [18, 9]),
        "Escape did not cancel the drag"
    );
    session.screen.act(&["key ctrl+z"; 3]);
    assert_eq!(session.saved().rooms(), session.original.rooms());
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn two_clicks_lock_a_door_and_lay_its_key_which_is_named_and_moved() {
    let mut session = Session::new();
    session.click([11.5, 8.0]);
    session.screen.click(&[LOCKED]);
    let layout = session.saved();
    assert_eq!(
        (layout.gates()[0].kind, layout.gates()[0].key),
        (GateKind::Locked, Some(layout.keys()[0].id))
    );
    assert_eq!((layout.keys()[0].cell, layout.problems()), (Cell::new(10, 8), vec![]));

    session.click([10.0, 8.0]);
    session.screen.click(&[FIRST_FIELD]);
    // The tool is changed in the same instant as the last letter.
    session.screen.act(&[&format!("mousemove {ROOM_TOOL}"), "key i r o n click 1", "key 1"]);
    session.click([10.0, 8.0]);
    session.drag([10.0, 8.0], [9.0, 7.0]);
    let layout = session.saved();
    assert_eq!(
        (layout.key_name(layout.keys()[0].id), layout.keys()[0].cell),
        (Some("iron"), Cell::new(9, 7))
    );
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn a_room_is_turned_copied_joined_and_deleted() {
    let mut session = Session::new();
    session.click([14.0, 8.0]);
    session.screen.act(&["key t", "key ctrl+c", "key ctrl+v"]);
    session.click([4.0, 12.0]);
    let pasted = session.saved();
    assert_eq!(
        pasted.room_at(Cell::new(2, 10)).unwrap().details().purpose.as_deref(),
        Some("library")
    );
    assert_ne!(
        pasted.gates().iter().find(|gate| gate.cell.x > 11),
        None,
        "the library's door did not turn with it"
    );

    session.screen.act(&["key 3"]);
    session.drag([4.0, 12.0], [14.0, 9.0]);
    assert_eq!(session.saved().gates().len(), pasted.gates().len() + 2);
    session.screen.act(&["key 1"]);
    session.click([4.0, 12.0]);
    session.screen.act(&["key Delete"]);
    let left = session.saved();
    assert_eq!((left.rooms().len(), left.problems()), (2, vec![]));
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn a_table_from_the_palette_is_enclosed_and_deleted_and_water_a_torch_and_stairs_are_added() {
    let mut session = Session::new();
    session.screen.act(&["key 5"]);
    session.screen.click(&[PALETTE_SEARCH]);
    session.screen.act(&["type table"]);
    session.screen.click(&[FIRST_PROP]);
    session.click([10.0, 8.0]);
    let laid = session.saved();
    assert!(["table", "seat"].iter().all(|tag| {
        laid.props()
            .iter()
            .any(|prop| prop.tag == *tag && prop.point().distance(glam::vec2(10.0, 8.0)) < 0.8)
    }));
    session.screen.act(&["key 1", "keydown shift"]);
    session.drag([8.6, 6.6], [11.4, 9.4]);
    session.screen.act(&["keyup shift", "key Delete"]);
    assert!(session.saved().props().len() < laid.props().len() / 2);

    session.screen.act(&["key b"]);
    session.screen.click(&["1103 130"]);
    session.drag([13.0, 7.0], [15.0, 7.0]);
    session.screen.act(&["key 6"]);
    session.click([13.0, 10.4]);
    session.screen.act(&["key 7"]);
    session.click([16.3, 10.0]);
    let layout = session.saved();
    assert_eq!((layout.water().len(), layout.count()), (3, 2));
    assert!(
        layout
            .to_json()
            .replace(' ', "")
            .contains(r#""cell":[13,10],"facing":"south","torch":true"#)
    );
    assert_eq!(layout[0].flights()[0].facing, Facing::East);
}

#[test]
#[cfg_attr(not(tools), ignore = "needs the tools that scripts/test installs")]
fn what_is_typed_is_kept_by_a_save_a_click_elsewhere_and_a_crash() {
    let mut session = Session::new();
    session.screen.click(&[FIRST_FIELD]);
    session.screen.act(&["key K e e p ctrl+a ctrl+c"]);
    session.screen.click(&[SECOND_FIELD]);
    let library = format!("mousemove {}", on_plan(&session.original, [14.0, 8.0]));
    session.screen.act(&[&library, "key O l d space ctrl+v click 1"]);
    session.screen.click(&[FIRST_FIELD]);
    session.screen.act(&["key V a u l t ctrl+s"]);
    let saved = Layout::from_json(std::fs::read(session.folder.path().join("level.json")).unwrap())
        .unwrap();
    assert_eq!(
        (saved.title(), saved.story(), saved[0][LIBRARY].name()),
        (Some("Keep"), Some("Old Keep"), Some("Vault"))
    );

    session.screen.click(&[SECOND_FIELD]);
    session.screen.act(&["key d u s t"]);
    session.screen.crash_and_restart();
    session.screen.click(&["808 404"]);
    assert!(session.screen.title().starts_with("level*"));
    session.screen.act(&["key ctrl+s", "key Return"]);
    let restored =
        Layout::from_json(std::fs::read(session.screen.folder().join("level.json")).unwrap())
            .unwrap();
    assert_eq!((&*restored.notes()[0].text, restored.title()), ("dust", Some("Keep")));
}

//! What stands on partitions, at their joints and in wide gates, with kits of every build.

use undercroft::assembly::{Anchor, ColliderKind, Options};
use undercroft::check::Checker;
use undercroft::generate::generate;
use undercroft::glam::{Affine3A, Vec3};
use undercroft::kit::{CornerShape, Role};
use undercroft::layout::{Cell, Facing, Gate, GateKind, LayoutBuilder, PartitionKind, Region};
use undercroft::recipe::{Generator, Setting};
use undercroft::walk::{Event, Walker};
use undercroft::{Assembly, Kit, Layout, Recipe};

use super::{BOSS_GATE, WINDOW, house};
use crate::kit::maker::{self, Node};
use crate::lopsided;
use crate::support::with_props;

/// The built-in kits, then kits whose wall has two unlike faces, is a sheet, and is a block.
fn kits() -> Vec<Kit> {
    let built_in = Kit::BUILT_IN.iter().map(|name| Kit::built_in(name).unwrap());
    let walls = ["wall", "sheet", "block"]
        .map(|node| lopsided::misfitted("wall", &[&format!("node = '{node}'")]));
    built_in.chain(walls).collect()
}

#[track_caller]
fn assert_sound(kit: &Kit, layouts: impl IntoIterator<Item = Layout>) {
    let checker = Checker::new(kit);
    for (ceiling, layout) in [false, true].into_iter().cycle().zip(layouts) {
        let mut options = Options::default();
        options.ceiling = ceiling;
        let findings = checker.check(&layout, options);
        assert!(findings.is_empty(), "{}, {:?}: {}", kit.name(), layout.recipe(), findings[0]);
    }
}

fn with_boss_gate(generator: Generator, width: u32, seed: u64) -> Layout {
    let mut recipe = Recipe::new(generator);
    recipe.seed = seed;
    recipe.set(Setting::BossGateWidth, Some(width)).unwrap();
    generate(&recipe).unwrap()
}

#[test]
fn keeps_and_wide_gates_pass_check_with_every_build_of_kit() {
    for kit in kits() {
        let keeps = (0..6).map(|seed| with_boss_gate(Generator::Keep, 1 + seed % 3, seed.into()));
        let others = [(Generator::Rooms, 2), (Generator::Lines, 3), (Generator::Caves, 2)];
        let others = others.map(|(generator, width)| with_boss_gate(generator, width, 1));
        assert_sound(&kit, keeps.chain(others).chain([house()]));
    }
}

#[test]
fn a_door_between_two_blocks_lines_up_with_a_partition_that_meets_it() {
    let at = Cell::new;
    let mut builder = LayoutBuilder::new(7, 5).unwrap();
    let rooms = [Region::between(at(1, 1), at(2, 3)), Region::between(at(4, 1), at(5, 3))];
    builder.floor(rooms.iter().flat_map(|room| room.cells()).chain([at(3, 2)])).unwrap();
    builder.partition(at(2, 2).side(Facing::South), PartitionKind::Wall).unwrap();
    builder.gate(Gate::new(at(3, 2).side(Facing::West), GateKind::Door, None)).unwrap();
    let layout = builder.build().unwrap();
    for kit in kits() {
        assert_sound(&kit, [layout.clone()]);
        let assembly = Assembly::new(&layout, &kit, with_props(0.0));
        let gate = assembly.pieces().iter().find(|placed| placed.role == Role::Gate).unwrap();
        assert!((gate.translation.x / kit.cell_size() - 2.5).abs() < 0.1, "{gate:?}");
    }
}

#[test]
fn each_partition_has_one_slab_and_a_wide_gate_one_piece() {
    let layout = house();
    for kit in kits() {
        let assembly = Assembly::new(&layout, &kit, with_props(0.0));
        let on = |anchor, role| {
            Vec::from_iter(
                assembly
                    .pieces()
                    .iter()
                    .filter(|placed| (placed.anchor, placed.role) == (anchor, role)),
            )
        };
        for side in layout.partitions().map(|partition| partition.side) {
            let [slab] = on(Anchor::Wall(side), Role::Wall)[..] else { panic!("{side}") };
            assert_eq!(kit.piece(slab.piece).role == Role::Window, side == WINDOW);
            assert!(on(Anchor::Wall(side.flipped()), Role::Wall).is_empty());
        }
        let [gate] = on(Anchor::Gate(BOSS_GATE[0]), Role::Gate)[..] else { panic!() };
        let [a, b] = BOSS_GATE.map(|side| side.to_world(kit.cell_size()));
        assert!(
            gate.translation.distance(a.midpoint(b)) < 0.01 && kit.piece(gate.piece).width == 2
        );
        assert!(on(Anchor::Gate(BOSS_GATE[1]), Role::Gate).is_empty());
    }
}

#[test]
fn a_body_stops_at_a_window_and_is_shut_in_by_a_wide_gate() {
    for kit in kits() {
        let (mut layout, size, bare) = (house(), kit.cell_size(), with_props(0.0));
        let colliders = Assembly::colliders(&layout, &kit, bare, layout.region().grown(1));
        for side in BOSS_GATE {
            let mut leaves =
                colliders.iter().filter(|collider| collider.kind == ColliderKind::Gate(side));
            assert!(
                leaves.next().unwrap().bounds.center().distance(side.to_world(size)) < 0.6 * size
            );
        }
        let mut walker = Walker::new(&layout, &kit, bare).unwrap();
        walker.advance(&mut layout, Vec3::X * 9.0 * size);
        assert_eq!(walker.place().cell, WINDOW.cell);

        let before_gate = BOSS_GATE[0].cell.to_world(size) + Vec3::Z * 0.5 * size;
        walker.advance(&mut layout, before_gate.with_z(size) - walker.position());
        walker.advance(&mut layout, before_gate - walker.position());
        let events = walker.advance(&mut layout, Vec3::X * 2.0 * size);
        assert_eq!(events, [Event::SealedIn]);
        assert!(layout.is_boss_sealed());
        walker.advance(&mut layout, Vec3::NEG_X * 9.0 * size);
        assert!(walker.position().x > BOSS_GATE[0].to_world(size).x);
    }
}

/// A kit of plain boxes, with these pieces too.
fn with(joinery: impl IntoIterator<Item = Node>) -> Kit {
    let wall = Node::boxes("wall", &[[-2.0, 0.0, -0.2, 2.0, 3.0, 0.2]]);
    let shell = [maker::floor(), wall, maker::frame().with(maker::leaf()), maker::pillar()];
    maker::fitted(shell.into_iter().chain(joinery))
}

fn joints(kit: &Kit) -> [usize; 2] {
    let assembly = Assembly::new(&house(), kit, with_props(0.0));
    [Role::Corner, Role::Post]
        .map(|role| assembly.pieces().iter().filter(|placed| placed.role == role).count())
}

#[test]
fn corners_are_found_however_they_are_turned_and_stand_in_place_of_posts() {
    let (along, stem) = ([-2.0, 0.0, -0.2, 2.0, 3.0, 0.2], [-0.2, 0.0, 0.2, 0.2, 3.0, 2.0]);
    let [none, posts] = joints(&with([]));
    for degrees in [0.0_f32, 90.0, 180.0, 270.0] {
        let anywhere = Affine3A::from_translation(Vec3::new(7.0, 1.0, -3.0))
            * Affine3A::from_rotation_y(degrees.to_radians());
        let kit = with([
            Node::boxes("wall_corner", &[[-0.2, 0.0, -0.2, 2.0, 3.0, 0.2], stem]).baked(anywhere),
            Node::boxes("wall_tsplit", &[along, stem]).baked(anywhere),
        ]);
        let shapes = Vec::from_iter(kit.in_role(Role::Corner).filter_map(|corner| corner.shape));
        assert_eq!(shapes, [CornerShape::Bend, CornerShape::Tee]);
        // Only the free end of a wall keeps its post, and the five joints of the tall boss room.
        assert_eq!((none, joints(&kit)), (0, [6, 6]), "{posts} posts without corners");
        assert_sound(&kit, [house(), with_boss_gate(Generator::Keep, 2, 1)]);
    }
}

#[test]
fn slabs_stop_at_the_arms_of_a_corner_that_is_too_round_to_hide_them() {
    let arms = [
        [0.1, 0.0, -0.2, 2.0, 3.0, 0.2],
        [-0.2, 0.0, 0.2, 0.2, 3.0, 2.0],
        [-0.1, 0.0, -0.1, 0.1, 3.0, 0.2],
    ];
    let kit = with([Node::boxes("wall_corner", &arms)]);
    let assembly = Assembly::new(&house(), &kit, with_props(0.0));
    let shortened =
        assembly.pieces().iter().filter(|placed| placed.role == Role::Wall && placed.scale.x < 1.0);
    // The fourth bend is the tall boss room's, and has a post.
    assert_eq!((joints(&kit)[0], shortened.count()), (3, 6));
    assert_sound(&kit, [house(), with_boss_gate(Generator::Keep, 2, 1)]);
}

#[test]
fn a_kit_s_own_window_and_wide_doorway_are_found() {
    let holed = |name, half: f32, jamb: f32, sill: &[[f32; 6]]| {
        let sides = [[-half, 0.0, -0.2, -jamb, 3.0, 0.2], [jamb, 0.0, -0.2, half, 3.0, 0.2]];
        Node::boxes(name, &[&sides, &[[-jamb, 2.2, -0.2, jamb, 3.0, 0.2]][..], sill].concat())
    };
    let window = holed("wall_window", 2.0, 0.8, &[[-0.8, 0.0, -0.2, 0.8, 1.0, 0.2]]);
    let kit = with([window, holed("wall_doorway_wide", 4.0, 2.8, &[])]);
    let own = |role| {
        Vec::from_iter(
            kit.in_role(role)
                .filter(|piece| piece.file.is_some())
                .map(|piece| (&*piece.name, piece.width)),
        )
    };
    assert_eq!(own(Role::Window), [("wall_window", 1)]);
    assert!(own(Role::Gate).contains(&("wall_doorway_wide", 2)));
    let double_door =
        undercroft::import::text("<..#...#..\n...+...#..\n...+...+.>\n...#...#..").unwrap();
    assert_sound(&kit, [house(), double_door]);
}

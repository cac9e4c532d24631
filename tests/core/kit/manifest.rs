//! What a manifest states wins, the rest is fitted, and its mistakes are named.

use undercroft::Kit;
use undercroft::glam::Vec3;
use undercroft::kit::{KitError, Motion, Role, Walls};
use undercroft::layout::GateKind;

use super::maker::{self, folder, lopsided};
use super::{assert_box, first, gate_for, names};

fn with_manifest(text: impl AsRef<[u8]>) -> Result<Kit, KitError> {
    let folder = folder(lopsided());
    maker::write(folder.path(), "kit.toml", text);
    Kit::open(folder.path())
}

#[test]
fn what_is_stated_wins_and_the_rest_is_fitted() {
    let kit = with_manifest(
        "name = 'Mine'\ncell_size = 2\nprop = []\n[light]\ntorch = '#ff0000'\n\
         [[wall]]\nfile = 'wall.glb'\nrotation = 180\n\
         [torch]\nfile = 'torch.glb'\noffset = [0, 0, 0]\nflame = [0, 2, 0.4]\n",
    )
    .unwrap();
    assert_eq!((kit.name(), kit.cell_size(), kit.wall_height()), ("Mine", 2.0, 1.5));
    assert_eq!(kit.lighting().torch, Vec3::X);
    assert_box(first(&kit, Role::Wall).bounds, [-1.0, 0.0, -0.175], [1.0, 1.5, 0.1]);
    assert_box(first(&kit, Role::Floor).bounds, [-1.0, -0.1, -1.0], [1.0, 0.0, 1.0]);
    assert_eq!(first(&kit, Role::Torch).flame, Some(Vec3::new(0.0, 1.0, 0.2)));
    assert_eq!((names(&kit, Role::Post), names(&kit, Role::Prop)), (vec!["pillar"], vec![]));
}

#[test]
fn a_stated_height_stretches_walls_and_gates() {
    let kit = with_manifest("wall_height = 4.5").unwrap();
    assert_eq!([Role::Wall, Role::Gate].map(|role| first(&kit, role).bounds.max.y), [4.5; 2]);
}

#[test]
fn leaves_move_as_stated() {
    let kit = with_manifest(
        "[[gate]]\nfile = 'wall_doorway.glb'\nleaf = { node = 'door', swing = 45, hinge = [0.8, 0, 0] }\n\
         [[gate]]\nfile = 'wall_doorway.glb'\nkinds = ['boss']\n[[gate.leaf]]\nnode = 'door'\nslide = [1.5, 0, 0]",
    )
    .unwrap();
    let motion = |kind| gate_for(&kit, kind).leaves[0].motion;
    assert_eq!(
        motion(GateKind::Door),
        Motion::Swing { hinge: Vec3::X * 0.8, angle: 45f32.to_radians() }
    );
    assert_eq!(motion(GateKind::Boss), Motion::Slide { travel: Vec3::X * 1.5 });
}

#[test]
fn it_reads_as_windows_saves_it() {
    let text = "\u{feff}name = 'Höhle'\r\n[[wall]]\r\nfile = '.\\Wall.GLB'\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        assert_eq!(with_manifest(bytes).unwrap().name(), "Höhle");
    }
}

#[test]
fn mistakes_are_named() {
    for (text, expected) in [
        (
            "version = 1\n[[wall]]\nfile = 'wall.glb'\nofset = [0, 0, 1]",
            &["kit.toml", "line 4", "ofset", "offset"][..],
        ),
        ("[[gate]]\nfile = 'wall_doorway.glb'\n[gate.leaf]\nswnig = 3", &["line 4", "swnig"]),
        ("cellsize = 4", &["line 1", "cell_size"]),
        ("version = 4\nnew_key = 1", &["`version` is 4", "1 to 3"]),
        ("version = 0", &["`version` is 0"]),
        ("name = 'a'\ncell_size\u{a0}= 2", &["line 2", "no-break space"]),
        ("[[add.wall]]\nweight = 2", &["[[add.wall]] number 1", "add a `file`"]),
        ("[[add.props]]\nfile = 'torch.glb'", &["line 1", "props", "`prop`"]),
        ("leave_out = [{ node = 'door' }]", &["line 1", "{ file = "]),
        ("\ncell_size = 0", &["line 2", "from 0.01 to 1000"]),
        ("cell_size = nan", &["from 0.01 to 1000"]),
        ("wall = { file = 'wall.glb', scale = [1, 0, 1] }", &["flatten"]),
        ("wall = { file = 'wall.glb', offset = [1, 2] }", &["three numbers"]),
        ("wall = { file = 'wall.glb', weight = -1 }", &["from 0 to"]),
        ("wall = { file = 'wall.glb', tag = 'bed' }", &["[[wall]] number 1", "only a prop"]),
        ("wall = 'wall.glb'", &["{ file = "]),
        ("[[wall]]", &["add a `file`"]),
        ("wall = { file = 'lost.glb' }", &["lost.glb", "cannot be read"]),
        ("wall = { file = '../wall.glb' }", &["outside the kit's root"]),
        (
            "floor = { file = 'floor.glb', rotation = [90, 0, 0] }\nprop = { file = 'wall.glb' }",
            &["`tag`"],
        ),
        (
            "gate = { file = 'wall_doorway.glb', leaf = { node = 'dor' } }",
            &["\"dor\"", "it has: wall_doorway, door"],
        ),
        (
            "gate = { file = 'wall.glb', leaf = { file = 'pillar.glb' } }",
            &["wall.glb", "no opening"],
        ),
        ("root = 'elsewhere'", &["`root`", "elsewhere"]),
        ("[light]\nboss = 'red'", &["line 2", "#ffb45a"]),
    ] {
        let message = with_manifest(text).map(drop).expect_err(text).to_string();
        assert!(expected.iter().all(|words| message.contains(words)), "{text}\n{message}");
    }
}

#[test]
fn a_caller_can_supply_the_bytes() {
    let folder = folder(lopsided());
    let manifest =
        "root = '../models'\nfloor = { file = 'floor.glb' }\nwall = { file = 'wall.glb' }";
    let kit = Kit::from_files("assets/crypt/kit.toml", |path| {
        match path.strip_prefix("assets/models/") {
            Some(model) => std::fs::read(folder.path().join(model)),
            None => Ok(manifest.into()),
        }
    });
    let kit = kit.unwrap();
    assert_eq!(
        (kit.name(), names(&kit, Role::Wall), kit.cell_size()),
        ("crypt", vec!["wall"], 4.0)
    );
}

#[test]
fn a_new_cell_size_scales_everything() {
    let kit = with_manifest("").unwrap();
    let half = kit.with_cell_size(2.0).unwrap();
    assert_eq!((half.wall_height(), half.walls()), (1.5, Walls::Slabs { back: -0.1, face: 0.1 }));
    let points = |kit: &Kit| -> Vec<Vec3> {
        let posed = kit.pieces().iter().flat_map(|piece| piece.posed(0.7));
        let corners = posed
            .flat_map(|(mesh, pose)| mesh.positions.iter().map(move |&p| pose.transform_point3(p)));
        let marks = kit.pieces().iter().flat_map(|piece| {
            [piece.flame, piece.opening.map(|hole| hole.max), Some(piece.bounds.min)]
        });
        corners.chain(marks.flatten()).collect()
    };
    assert!(
        points(&kit)
            .iter()
            .zip(points(&half))
            .all(|(whole, half)| whole.abs_diff_eq(half * 2.0, 1e-4))
    );
    assert!([0.0, -1.0, f32::NAN, 1e9].iter().all(|&size| kit.with_cell_size(size).is_err()));
}

#[test]
fn built_in_kits_load_as_they_do_from_the_disk() {
    for name in Kit::BUILT_IN {
        let kit = Kit::open(name).unwrap();
        assert!(kit.warnings().is_empty(), "{:?}", kit.warnings());
        assert!(
            kit == Kit::open(format!("{}/assets/kits/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
        );
    }
}

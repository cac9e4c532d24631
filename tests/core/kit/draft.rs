//! Drafting a manifest, and editing one without losing what its author wrote.

use undercroft::Kit;
use undercroft::glam::Vec3;
use undercroft::kit::{Draft, Role, Walls};

use super::maker::{self, Node, folder, lopsided};
use super::{assert_box, first, names};

fn draft(manifest: &str) -> (tempfile::TempDir, Draft) {
    let spare = Node::boxes("thing", &[[0.0, 0.0, 0.0, 0.8, 0.3, 0.1]]);
    let folder = folder(lopsided().into_iter().chain([spare]));
    if !manifest.is_empty() {
        maker::write(folder.path(), "kit.toml", manifest);
    }
    let draft = Draft::open(folder.path()).unwrap();
    (folder, draft)
}

/// What is said of the models that they leave out may differ.
fn is_same(a: &Kit, b: &Kit) -> bool {
    let grid = |kit: &Kit| (kit.cell_size(), kit.wall_height(), kit.walls(), kit.lighting());
    a.pieces() == b.pieces() && grid(a) == grid(b)
}

#[track_caller]
pub fn assert_saves(draft: &Draft) {
    std::fs::write(draft.manifest_path(), draft.to_toml()).unwrap();
    let saved = Kit::open(draft.manifest_path()).unwrap();
    assert!(is_same(&saved, &draft.kit()), "{}", draft.to_toml());
}

#[test]
fn a_drafted_manifest_gives_the_kit_that_was_inferred() {
    let (folder, _) = draft("");
    let draft = Draft::for_folder(folder.path(), folder.path().join("kit.toml")).unwrap();
    assert!(draft.kit() == Kit::open(folder.path()).unwrap());
    assert!(draft.to_toml().contains("\nversion = 3\n"));
    assert_saves(&draft);
}

#[test]
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn a_drafted_manifest_gives_each_sample_kit() {
    let samples = crate::support::sample("");
    let elsewhere = folder([]);
    for kit in
        ["kits", "more-kits"].iter().flat_map(|folder| samples.join(folder).read_dir().unwrap())
    {
        let kit = kit.unwrap().path();
        if kit.is_dir() {
            assert_saves(&Draft::for_folder(kit, elsewhere.path().join("drafted.toml")).unwrap());
        }
    }
}

#[test]
fn correcting_a_drafted_wall_corrects_what_followed_from_it() {
    let block = Node::boxes("wall", &[[-1.0, 0.0, -1.0, 1.0, 2.0, 1.0]]);
    let folder = folder([maker::floor(), block]);
    let drafted = Draft::for_folder(folder.path(), folder.path().join("kit.toml")).unwrap();
    assert_eq!((drafted.kit().walls(), drafted.kit().cell_size()), (Walls::Blocks, 2.0));

    maker::write(folder.path(), "slab.glb", maker::glb(maker::parts(&[maker::wall()])));
    maker::write(folder.path(), "kit.toml", drafted.to_toml().replace("wall.glb", "slab.glb"));
    let kit = Kit::open(folder.path()).unwrap();
    assert_eq!((kit.walls(), kit.cell_size()), (Walls::Slabs { back: -0.2, face: 0.2 }, 4.0));
}

#[test]
fn edits_keep_comments_however_the_entries_are_written() {
    for torch in [
        "[[torch]]\nfile = 'torch.glb' # ours",
        "[torch]\nfile = 'torch.glb' # ours",
        "torch = { file = 'torch.glb' } # ours",
        "torch = [{ file = 'torch.glb' }] # ours",
        "key = [] # ours",
    ] {
        let (_folder, mut draft) = draft(&format!("# My kit\n{torch}\n"));
        let id = |draft: &Draft, role| first(&draft.kit(), role).id;
        draft.nudge(id(&draft, Role::Torch), Vec3::Y * 0.25, 0.0).unwrap();
        draft.nudge(id(&draft, Role::Torch), Vec3::ZERO, 90.0).unwrap();
        assert_box(first(&draft.kit(), Role::Torch).bounds, [0.0, 1.93, -0.1], [0.4, 2.53, 0.1]);

        let thing = draft.models().iter().find(|model| model.name() == "thing").unwrap().clone();
        for role in [Role::Key, Role::Torch, Role::Post] {
            draft.set_model(id(&draft, role), &thing).unwrap();
            assert_eq!(names(&draft.kit(), role), ["thing"]);
        }
        assert!(draft.to_toml().starts_with("# My kit\n") && draft.to_toml().contains("# ours"));
        assert_saves(&draft);
    }
}

#[test]
fn a_refused_edit_or_a_broken_save_changes_nothing() {
    let (folder, mut draft) = draft("name = 'mine'");
    draft.nudge(first(&draft.kit(), Role::Floor).id, Vec3::NEG_Y * 0.001, 0.0).unwrap();
    let (kit, edited) = (draft.kit(), draft.to_toml());
    assert!(draft.nudge(first(&kit, Role::Key).id, Vec3::Y, 0.0).is_err(), "it is a fallback");
    assert!(draft.nudge(first(&kit, Role::Gate).id, Vec3::ZERO, 90.0).is_err(), "it would be shut");
    draft.reload().unwrap();
    assert_eq!(draft.to_toml(), edited);

    maker::write(folder.path(), "kit.toml", "name = ");
    assert!(draft.reload().is_err());
    assert_eq!(draft.to_toml(), edited);
    maker::write(folder.path(), "kit.toml", "name = 'theirs'");
    draft.reload().unwrap();
    assert_eq!(draft.kit().name(), "theirs");
}

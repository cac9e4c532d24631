//! A draft shows every model of its folder, and adds, removes, tags and weights them.

use tempfile::TempDir;
use undercroft::kit::{Draft, ModelCard, PieceId, Role, Tag};
use undercroft::layout::GateKind;

use super::draft::assert_saves;
use super::maker::{self, Node, bars, folder, frame, lopsided};
use super::{first, gate_for, names};

fn draft(manifest: &str) -> (TempDir, Draft) {
    let cube = |name| Node::boxes(name, &[[0.0, 0.0, 0.0, 0.8, 0.9, 0.8]]);
    let more = ["barrel", "crate", "thing"].map(cube);
    let folder =
        folder(lopsided().into_iter().chain(more).chain([frame().with(bars()).named("other")]));
    maker::write(folder.path(), "broken.glb", "glTF");
    maker::write(folder.path(), "kit.toml", manifest);
    let draft = Draft::open(folder.path()).unwrap();
    (folder, draft)
}

fn card(draft: &Draft, name: &str) -> ModelCard {
    draft.cards().into_iter().find(|card| card.model.name() == name).expect(name)
}

fn prop(draft: &Draft, name: &str) -> PieceId {
    draft.kit().in_role(Role::Prop).find(|prop| prop.name == name).expect(name).id
}

#[test]
fn every_model_has_a_use_or_a_reason_and_a_picture_if_it_can_be_read() {
    let (_folder, draft) = draft("");
    let cards = draft.cards();
    assert_eq!(cards.len(), 10);
    assert!(cards.iter().all(|card| card.pieces.is_empty() == card.reason.is_some()));
    let (barrel, broken) = (card(&draft, "barrel"), card(&draft, "broken"));
    assert_eq!(
        (&barrel.pieces[..], barrel.tag),
        (&[prop(&draft, "barrel")][..], Some(Tag::Storage))
    );
    assert!(broken.thumbnail(32).is_none() && broken.reason.unwrap().contains("cut short"));

    drop(draft);
    let pixels = std::thread::spawn(move || barrel.thumbnail(32)).join().unwrap().unwrap();
    let pixels = pixels.as_chunks::<4>().0;
    let [red, _, blue, alpha] = pixels[16 * 32 + 16];
    assert!(pixels.len() == 32 * 32 && pixels[0][3] == 0 && alpha == 255 && red > blue);
}

#[test]
fn edits_keep_every_comment_however_the_props_are_written() {
    for props in [
        "name = 'mine' # one\n# two",
        "# one\n[[prop]]\nfile = 'barrel.glb' # two\n[[prop]]\nfile = 'crate.glb'",
        "[[prop]]\nfile = 'crate.glb'\n[[prop]] # one\n# two\nfile = 'barrel.glb'\n[light]",
        "prop = [\n  # one\n  { file = 'barrel.glb' }, # two\n  { file = 'crate.glb' },\n]",
        "# one\nadd.prop = { file = 'barrel.glb', weight = 2 } # two",
        "add = { key = { file = 'torch.glb' } } # one\n# two",
    ] {
        let (_folder, mut draft) = draft(props);
        let thing = card(&draft, "thing").model;
        assert!(draft.add(&thing, Role::Prop, None).is_err(), "it needs a tag");
        draft.add(&thing, Role::Prop, Some(Tag::Shrine)).unwrap();
        draft.set_weight(prop(&draft, "thing"), 0.3).unwrap();
        draft.set_tag(prop(&draft, "crate"), Tag::Seat).unwrap();
        draft.remove(prop(&draft, "barrel")).unwrap();

        let (kit, text) = (draft.kit(), draft.to_toml());
        let props = super::own(&kit, Role::Prop).filter(|prop| prop.name != "pillar");
        let props: Vec<_> =
            props.map(|prop| (prop.name.as_str(), prop.tag.unwrap(), prop.weight)).collect();
        assert_eq!(props, [("crate", Tag::Seat, 1.0), ("thing", Tag::Shrine, 0.3)], "{text}");
        assert!(text.contains("# one") && text.contains("# two"), "{text}");
        assert!(card(&draft, "barrel").reason.is_some());
        assert_saves(&draft);
    }
}

#[test]
fn an_edit_writes_the_newest_version() {
    for manifest in ["version = 1 # ours\n", "version = 1 # ours\nprop = []\n"] {
        let (_folder, mut draft) = draft(manifest);
        draft.add(&card(&draft, "thing").model, Role::Prop, Some(Tag::Shrine)).unwrap();
        assert!(draft.to_toml().starts_with("version = 3 # ours"));
        draft.remove(prop(&draft, "thing")).unwrap();
        assert_eq!(draft.to_toml().trim(), manifest.replace('1', "3").trim());
    }
}

#[test]
fn a_model_that_is_removed_from_one_role_keeps_its_other() {
    let (_folder, mut draft) = draft("name = 'mine'");
    draft.remove(prop(&draft, "pillar")).unwrap();
    assert_eq!(names(&draft.kit(), Role::Post), ["pillar"]);
    assert_eq!(names(&draft.kit(), Role::Prop), ["barrel", "crate"]);
    assert!(draft.remove(first(&draft.kit(), Role::Key).id).is_err(), "it is a fallback");
    assert_saves(&draft);
}

#[test]
fn a_gate_is_added_and_given_its_kinds() {
    let (_folder, mut draft) = draft("gate = { file = 'wall_doorway.glb' }");
    draft.add(&card(&draft, "other").model, Role::Gate, None).unwrap();
    draft.set_kinds(card(&draft, "other").pieces[0], &[GateKind::Boss]).unwrap();
    let kit = draft.kit();
    let served = [GateKind::Door, GateKind::Boss].map(|kind| &gate_for(&kit, kind).name);
    assert_eq!(served, ["wall_doorway", "other"]);
    assert_saves(&draft);
}

//! No import runs against the table of modules in the manual, so none runs in a circle.

use std::path::Path;

/// The modules of each row of the table, from the top.
fn layers() -> Vec<Vec<&'static str>> {
    let page = include_str!("../../docs/architecture.md");
    let table = page.lines().skip_while(|line| !line.starts_with("| Module")).skip(2);
    let first_columns = table.map_while(|row| row.split('|').nth(1));
    first_columns.map(|names| names.split('`').skip(1).step_by(2).collect()).collect()
}

/// The modules that `code` names after `crate::`, comments aside.
fn imports(code: &str) -> Vec<String> {
    let code: String = code.lines().filter_map(|line| line.split("//").next()).collect();
    let first_word = |path: &str| {
        let word = path.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next()?;
        // The root passes on `Kit`, `Layout` and others from the modules of those names.
        Some(if ["Cell", "Facing", "Level"].contains(&word) {
            "layout".into()
        } else {
            word.to_lowercase()
        })
    };
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(first_word).filter(|word| !word.is_empty()).collect()
}

#[test]
fn each_module_uses_only_those_above_it() {
    let (layers, src) = (layers(), Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let depth = |module: &str| {
        let row = layers.iter().position(|row| row.contains(&module));
        row.unwrap_or_else(|| panic!("`{module}` is not in the table of docs/architecture.md"))
    };
    let mut seen = 0;
    for file in walkdir::WalkDir::new(&src).into_iter().map(|file| file.unwrap().into_path()) {
        let top = Path::new(file.strip_prefix(&src).unwrap().iter().next().unwrap_or_default());
        let module = top.file_stem().unwrap_or_default().to_str().unwrap();
        if file.extension().is_none_or(|extension| extension != "rs")
            || ["lib", "main"].contains(&module)
        {
            continue;
        }
        for used in imports(&std::fs::read_to_string(&file).unwrap()) {
            let is_allowed = used == module || depth(&used) < depth(module);
            assert!(is_allowed, "{} uses `{used}`, which is not above it", file.display());
            seen += 1;
        }
    }
    assert!(seen > 100, "only {seen} imports were found");
}

/// Lints of the `bevy` tier have Avian at hand, to share a build, and so would not notice this.
#[test]
fn only_the_physics_uses_avian() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = walkdir::WalkDir::new(&src).into_iter().map(|file| file.unwrap().into_path());
    let uses_it =
        |file: &_| std::fs::read_to_string(file).is_ok_and(|text| text.contains("avian3d"));
    let users = Vec::from_iter(files.filter(uses_it));
    assert!(!users.is_empty());
    assert!(users.iter().all(|file| file.starts_with(src.join("plugin/physics"))), "{users:?}");
}

#[test]
fn the_manual_has_the_physics_example_as_it_is() {
    let (_, code) = include_str!("../../examples/physics.rs").split_once("\n\n").unwrap();
    assert!(include_str!("../../docs/game.md").contains(code));
}

//! Levels on the command line.

use crate::support::undercroft;

#[test]
fn export_writes_a_file_for_each_level_and_check_opens_them_as_one() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| undercroft().current_dir(&folder).args(words.split(' ')).assert();
    run("export --levels 2 --seed 4 -o plan.txt").success();
    run("check plan-level-0.txt plan-level-1.txt").success();

    run("export --levels 2 --seed 4 --level 1 -o lower.txt").success();
    let read = |name| std::fs::read(folder.path().join(name)).unwrap();
    assert_eq!(read("lower.txt"), read("plan-level-1.txt"));

    let refused = run("export --levels 2 --level 2 -o none.svg").failure();
    assert!(String::from_utf8_lossy(&refused.get_output().stderr).contains("has 2 levels"));
    assert!(!folder.path().join("none.svg").exists());
}

//! What cannot be laid out or played is refused by name.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use undercroft::Recipe;
use undercroft::generate::generate;
use undercroft::recipe::parse_size;

use super::graphs;
use super::laid_out;

/// Rooms `a`, the start, `b`, `c`, and the boss `z`, with more keys for `b` and these links.
fn flow(b: &str, links: &[(&str, &str)]) -> String {
    let links = links.iter().map(|(ends, more)| {
        let (from, to) = ends.split_once('-').unwrap();
        format!("[[link]]\nfrom = '{from}'\nto = '{to}'\n{more}\n")
    });
    let rooms = [("a", "role = 'start'"), ("b", b), ("c", ""), ("z", "role = 'boss'")];
    rooms
        .map(|(name, more)| format!("[[room]]\nname = '{name}'\n{more}\n"))
        .into_iter()
        .chain(links)
        .collect()
}

const CHAIN: [(&str, &str); 3] = [("a-b", ""), ("b-c", ""), ("c-z", "")];
const ONE_WAY: &str = "one-way = true";

fn assert_refused(text: &str, words: &[&str]) {
    let recipe = Recipe::from_toml(text.as_bytes()).map_err(|error| error.to_string());
    let message = recipe
        .and_then(|recipe| generate(&recipe).map_err(|error| error.to_string()))
        .expect_err(text);
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

#[test]
fn an_unknown_or_doubled_name_is_refused() {
    assert_refused(&flow("", &[("a-bb", "")]), &["no room is called `bb`", "did you mean `b`"]);
    assert_refused(
        &flow("key = 'iron'", &[("a-b", "key = 'irn'")]),
        &["`irn`", "did you mean `iron`"],
    );
    assert_refused(&flow("purpose = 'libary'", &CHAIN), &["room `b`", "did you mean `library`"]);
    assert_refused(&flow("purpos = 'library'", &CHAIN), &["number 2 (`b`)", "`purpos`"]);
    assert_refused(&flow("[[room]]\nname = 'b'", &CHAIN), &["two rooms are called `b`"]);
    assert_refused(&flow("role = 'boss'", &CHAIN), &["both `b` and `z`"]);
    assert_refused(&flow("", &[("a-a", "")]), &["not one to itself"]);
    assert_refused(&format!("generator = 'caves'\n{}", flow("", &CHAIN)), &["caves", "flow"]);
}

#[test]
fn what_would_strand_a_player_is_refused() {
    assert_refused(&flow("", &CHAIN[..1]), &["no links lead", "`c`, `z`"]);
    assert_refused(
        &flow("key = 'k'", &[("a-b", "key = 'k'"), ("a-c", ""), ("c-z", "")]),
        &["`k` is behind its own lock", "`b`"],
    );
    assert_refused(&flow("", &[("b-a", ONE_WAY), ("a-c", ""), ("c-z", "")]), &["one-way", "`b`"]);
    assert_refused(
        &flow("", &[("a-b", ONE_WAY), ("a-c", ""), ("c-z", "")]),
        &["from `a` to `b` is a one-way trap"],
    );
    let key_left_behind = [("a-b", ""), ("a-c", ONE_WAY), ("c-z", "key = 'k'")];
    assert_refused(&flow("key = 'k'", &key_left_behind), &["from `a` to `c` is a one-way trap"]);
}

#[test]
fn a_one_way_link_is_no_trap_if_it_takes_the_key_or_the_boss_is_beaten() {
    let locked_drop = "one-way = true\nkey = 'k'";
    laid_out(&flow("key = 'k'", &[("a-b", ""), ("b-c", locked_drop), ("c-z", "key = 'k'")]), 1);
    laid_out(&flow("", &[("a-b", ""), ("b-z", ""), ("z-c", ONE_WAY)]), 1);
    let opened_by_the_boss = flow("", &[("a-z", ""), ("a-b", "key = 'k'"), ("b-c", ONE_WAY)]);
    laid_out(&opened_by_the_boss.replace("role = 'boss'", "role = 'boss'\nkey = 'k'"), 1);
}

#[test]
fn a_lock_with_a_way_round_is_a_warning() {
    let text = flow("key = 'k'", &[("a-b", ""), ("b-c", ""), ("a-c", "key = 'k'"), ("c-z", "")]);
    let warnings = Recipe::from_toml(text.as_bytes()).unwrap().warnings();
    assert!(
        matches!(&warnings[..], [only] if only.contains("bypasses the lock on the link from `a` to `c`"))
    );
    laid_out(&text, 1);
}

#[test]
fn a_shape_that_forbids_its_links_is_named() {
    assert_refused(
        &flow("size = '1x1'", &[("a-b", "width = 2"), ("b-c", ""), ("c-z", "")]),
        &["room `b`", "2 wide"],
    );
    assert_refused(&flow("shape = '+...'", &CHAIN), &["room `b`", "need 2", "has 1"]);
    assert_refused(&flow("shape = '.#.'", &CHAIN), &["room `b`", "cut off"]);
    assert_refused(&flow("shape = '.x.'", &CHAIN), &["room `b`", "'x'"]);
    assert_refused(&flow("size = '900x3'", &CHAIN), &["room `b`", "64"]);
    assert_refused(&format!("levels = 1\n{}", flow("level = 1", &CHAIN)), &["`b`", "`levels`"]);
    assert_refused(
        &format!("size = '9x9'\n{}", flow("", &CHAIN)),
        &["does not fit in 9x9", "nearest"],
    );
}

#[test]
fn links_that_must_cross_are_named() {
    assert_refused(
        &graphs::recipe(&graphs::complete(5)),
        &["must cross the link from `r", "levels = 2"],
    );
    assert_refused(
        &format!("levels = 2\n{}", graphs::recipe(&graphs::complete(16))),
        &["limit is 60 crossings"],
    );
    assert_refused(&graphs::recipe(&graphs::star(500)), &["501 rooms", "limit is 500"]);
}

#[test]
fn the_size_that_a_refusal_offers_works() {
    let mut recipe = Recipe::from_toml(graphs::recipe(&graphs::star(11)).as_bytes()).unwrap();
    (recipe.width, recipe.height) = (10, 10);
    let message = generate(&recipe).unwrap_err().to_string();
    let offered = message.split(';').next().unwrap().rsplit(' ').next().unwrap();
    (recipe.width, recipe.height) = parse_size(offered).unwrap();
    assert_eq!(generate(&recipe).unwrap()[0].width(), recipe.width, "{message}");
}

#[test]
fn a_flow_that_would_take_minutes_is_refused() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let dense = graphs::recipe(&graphs::planar(500, 100, &mut rng));
    assert_refused(&dense, &["500 rooms", "995 loops", "too long", "fewer loops"]);
    let edges = graphs::planar(500, 5, &mut rng);
    let halls = graphs::recipe_with(&edges, |_| "size = '60x60'".into(), |_| String::new());
    assert_refused(&halls, &["500 rooms", "too long", "smaller"]);
}

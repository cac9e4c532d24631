//! Any graph is laid out exactly, on every seed.

use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::graphs::{self, recipe, recipe_with};
use super::{laid_out, room_share};
use crate::support::sample;

fn sample_graphs(seeds: Range<u64>) {
    let folder = sample("flows");
    let files = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
    let (mut shares, mut on_two_levels) = (Vec::new(), 0);
    for file in files.filter(|file| file.extension().unwrap() == "toml") {
        let text = std::fs::read_to_string(&file).unwrap();
        let all =
            Vec::from_par_iter(seeds.clone().into_par_iter().map(|seed| laid_out(&text, seed)));
        assert!(all.iter().all(|layout| layout.count() == all[0].count()));
        assert!(all.windows(2).all(|pair| pair[0][0].wall_edges() != pair[1][0].wall_edges()));
        on_two_levels += usize::from(all[0].count() == 2 && !all[0][1].rooms().is_empty());
        shares.push(all.iter().map(room_share).sum::<usize>() / all.len());
    }
    shares.sort_unstable();
    println!("percent of the floor that is rooms: {shares:?}");
    assert_eq!((shares.len(), on_two_levels), (18, 1));
    assert!(shares[shares.len() / 2] >= 70, "{shares:?}");
}

#[test]
#[cfg_attr(not(samples), ignore = "set UNDERCROFT_SAMPLES")]
fn real_dungeons_are_exact_and_compact() {
    sample_graphs(0..3);
}

#[test]
#[ignore = "slow"]
fn real_dungeons_on_a_hundred_seeds() {
    sample_graphs(0..100);
}

fn random_graphs(seeds: Range<u64>, most_rooms: usize) {
    seeds.into_par_iter().for_each(|seed| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let rooms = if seed % 8 == 1 { most_rooms } else { rng.random_range(3..=most_rooms) };
        let percent = [0, 10, 35, 100, 5][seed as usize % 5];
        laid_out(&recipe(&graphs::planar(rooms, percent, &mut rng)), seed);
    });
}

#[test]
fn random_planar_graphs_are_exact() {
    random_graphs(0..40, 24);
    random_graphs(0..3, 200);
}

#[test]
#[ignore = "slow"]
fn many_random_planar_graphs() {
    random_graphs(0..1500, 30);
    random_graphs(0..100, 200);
}

#[test]
fn graphs_of_awkward_kinds_are_exact() {
    use graphs::*;
    let twice = vec![[0, 1], [1, 0], [0, 1], [1, 2]];
    for edges in
        [vec![], twice, complete(4), star(60), wheel(12), ring(30), grid(5), bipartite(2, 9)]
    {
        (0..2).for_each(|seed| _ = laid_out(&recipe(&edges), seed));
    }
}

#[test]
fn graphs_that_are_not_planar_take_two_levels() {
    for edges in [graphs::complete(5), graphs::bipartite(3, 3), graphs::complete(7)] {
        for seed in 0..4 {
            assert_eq!(laid_out(&format!("levels = 2\n{}", recipe(&edges)), seed).count(), 2);
        }
    }
}

fn with_everything_fixed(seeds: Range<u64>) {
    seeds.into_par_iter().for_each(|seed| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let edges =
            graphs::planar(rng.random_range(3..25), [0, 15, 50][seed as usize % 3], &mut rng);
        let widths = Vec::from_iter(edges.iter().map(|_| [1, 1, 1, 2, 3][rng.random_range(0..5)]));
        let room = |room| {
            let own = edges.iter().zip(&widths).filter(|(ends, _)| ends.contains(&room));
            let side = 3.max(own.map(|(_, width)| width + 1).sum::<u32>().div_ceil(3));
            match rng.random_range(0..6) {
                0 | 1 => format!("size = '{side}x{}'", side + 1),
                2 if room > 0 && seed % 2 == 0 => format!("level = {}", rng.random_range(0..3)),
                _ => String::new(),
            }
        };
        laid_out(&recipe_with(&edges, room, |link| format!("width = {}", widths[link])), seed);
    });
}

#[test]
fn sizes_widths_and_levels_do_not_stop_it() {
    with_everything_fixed(0..30);
}

#[test]
#[ignore = "slow"]
fn many_sizes_widths_and_levels() {
    with_everything_fixed(0..1500);
}

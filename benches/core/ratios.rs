//! Times work with criterion and keeps the results, so that a run can end with its ratios.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};

pub struct Bench {
    criterion: Criterion,
    ratios: Vec<String>,
}

impl Bench {
    pub fn from_args() -> Self {
        let criterion = Criterion::default()
            .sample_size(10)
            .warm_up_time(Duration::from_millis(200))
            .measurement_time(Duration::from_secs(1));
        Self { criterion: criterion.configure_from_args(), ratios: Vec::new() }
    }

    /// The median time of `work`, or `None` if the command line filters it out.
    pub fn time<T>(
        &mut self,
        topic: &str,
        name: &str,
        mut work: impl FnMut() -> T,
    ) -> Option<Duration> {
        let mut samples = Vec::new();
        let mut group = self.criterion.benchmark_group(topic);
        group.sampling_mode(SamplingMode::Flat).bench_function(name, |bencher| {
            bencher.iter_custom(|rounds| {
                let start = Instant::now();
                (0..rounds).for_each(|_| drop(black_box(work())));
                let elapsed = start.elapsed();
                samples.push(elapsed.div_f64(rounds as f64));
                elapsed
            });
        });
        group.finish();
        samples.sort_unstable();
        samples.get(samples.len() / 2).copied()
    }

    /// Notes `over / under` for the summary, if both were timed.
    pub fn ratio(&mut self, what: &str, over: Option<Duration>, under: Option<Duration>) {
        if let Some((over, under)) = over.zip(under) {
            let ratio = over.div_duration_f64(under);
            self.ratios.push(format!("{what:<64} {over:>9.2?} / {under:>9.2?} = {ratio:>5.1}x"));
        }
    }

    pub fn print_ratios(self) {
        println!("\n{}", self.ratios.join("\n"));
    }
}

//! The hot paths, through the public functions that they dominate.

use std::hint::black_box;
use std::num::NonZeroUsize;

use criterion::Criterion;
use truthlink_rank::{verify, work_out_links};
use truthlink_search::{Mode, Options, search};
use truthlink_sets::{Position, Solutions};

const FATA_MORGANA: &str =
    "........3..1..56...9..4..7......9.5.7...5...8.5.4.2....8..2..9...35..1..6........";

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let position: Position = FATA_MORGANA.parse().unwrap();
    let mut options = Options::default();
    (options.mode, options.threads) = (Mode::MaxTruths(12), Some(NonZeroUsize::MIN));
    criterion.bench_function("solve", |bench| bench.iter(|| Solutions::of(black_box(&position))));
    criterion.bench_function("search every target", |bench| bench.iter(|| search(&position, &options, &())));
    options.targets.push("r4c2<>2".parse().unwrap());
    criterion.bench_function("search one target", |bench| bench.iter(|| search(&position, &options, &())));
    let findings = search(&position, &options, &()).unwrap();
    let exocet = findings.logics[0].verified.logic();
    criterion.bench_function("verify an exocet", |bench| bench.iter(|| verify(&position, exocet, &|| false)));
    criterion.bench_function("link an exocet", |bench| {
        bench.iter(|| work_out_links(&position, exocet, &|| false))
    });
    criterion.final_summary();
}

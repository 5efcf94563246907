//! Whatever is written reads back the same, and is written as the forums write it.

use fastrand::Rng;
use truthlink_notation::*;
use truthlink_sets::{Candidates, Conclusion, Indexed, Mask, NativeSets, generate};

fn sample<T: Indexed, const WORDS: usize>(rng: &mut Rng) -> Mask<T, WORDS> {
    let density = rng.f64().powi(3);
    T::all().filter(|_| rng.f64() < density).collect()
}

#[test]
fn lists_read_back() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..100 {
        let sets: NativeSets = sample(&mut rng);
        assert_eq!(read_sets(&write_truths(sets)), Ok(sets));
        assert_eq!(read_sets(&write_links(sets)), Ok(sets));

        let (some, others): (Candidates, Candidates) = (sample(&mut rng), sample(&mut rng));
        assert_eq!(read_candidates(&write_candidates(some)), Ok(some));
        let conclusions: Vec<_> = some
            .iter()
            .map(Conclusion::Elimination)
            .chain(others.iter().map(Conclusion::Placement))
            .collect();
        assert_eq!(read_conclusions(&write_conclusions(conclusions.clone())), Ok(conclusions));
    }
}

#[test]
fn marked_grids_read_back() {
    let mut rng = Rng::with_seed(2);
    for seed in 0..20 {
        let position = generate(seed);
        let mut marks = Marks::default();
        (marks.truths, marks.eliminated) = (sample(&mut rng), sample(&mut rng));
        let grid = write_grid(&position, &marks, Colour::Off);
        assert_eq!(read_position(&grid).unwrap().candidates(), position.candidates(), "{grid}");
        assert!(grid.lines().all(|line| Some(line.len()) == grid.find('\n')), "ragged:\n{grid}");
    }
}

#[test]
fn lists_are_compressed() {
    let links = "1r159 3r259 6r158 4n2 6n8 136b5";
    assert_eq!(write_links(read_sets(links).unwrap()), links);
    assert_eq!(write_truths(read_sets("{5n4, 5N6, 1C258 36C258}").unwrap()), "136C258 5N46");

    let rewrite = |text| write_conclusions(read_conclusions(text).unwrap());
    assert_eq!(rewrite("2r4c2 R4C2 <> 4"), "r4c2<>24");
    assert_eq!(rewrite("r1c1=5, r4c8≠23, 2r7c8,3r7c8"), "r47c8<>23, r1c1=5");
    assert_eq!(write_candidates(read_candidates("r3c4=2 8r3c4 8r5c6").unwrap()), "28r3c4 8r5c6");
}

#[test]
fn every_fixture_reads() {
    for fixture in truthlink_fixtures::ALL {
        let file = read_logic_file(fixture.ron).unwrap();
        assert!(
            file.title.is_some() && file.position.is_some() && !file.expect.is_empty(),
            "{}",
            fixture.name
        );
    }
}

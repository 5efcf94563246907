//! What a monitor is shown while a search runs, and what happens when it gives up.

mod common;

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use common::*;
use truthlink_rank::Verified;
use truthlink_search::*;
use truthlink_sets::*;

struct Viewer {
    wants: bool,
    seen: Mutex<Vec<Verified>>,
}

impl Monitor for Viewer {
    fn wants_previews(&self) -> bool {
        self.wants
    }

    fn preview(&self, logic: &Verified) {
        self.seen.lock().unwrap().push(logic.clone());
    }
}

/// The findings and the previews of a search, which must find what it does unwatched.
fn previewed(position: &Position, options: &Options, wants: bool) -> (Findings, Vec<Verified>) {
    let viewer = Viewer { wants, seen: Mutex::default() };
    let findings = search(position, options, &viewer).unwrap();
    assert_eq!(format!("{findings:?}"), format!("{:?}", search(position, options, &()).unwrap()));
    (findings, viewer.seen.into_inner().unwrap())
}

#[test]
fn previews_are_sound_and_come_down_to_the_final_sizes() {
    for seed in 0..3 {
        let position = small_position(seed);
        let (findings, previews) = previewed(&position, &options(Mode::MaxTruths(5), |_| ()), true);
        assert!(!previews.is_empty());
        let mut least = HashMap::new();
        for preview in &previews {
            assert!(!preview.eliminated().intersects(&Solutions::of(&position).possible()));
            let (size, before) = (preview.logic().size(), least.clone());
            for candidate in preview.eliminated() {
                let known = least.entry(Conclusion::Elimination(candidate)).or_insert(size);
                *known = size.min(*known);
            }
            assert_ne!(least, before, "a preview improved on nothing");
        }
        for (target, size) in sizes(&findings) {
            assert_eq!(least.get(&target).copied(), size);
        }
    }
}

#[test]
fn previews_come_only_if_wanted_and_leave_alternatives_out() {
    let (position, first) = (small_position(0), options(Mode::MaxTruths(4), |_| ()));
    assert!(previewed(&position, &first, false).1.is_empty());
    let more = options(Mode::MaxTruths(4), |options| options.alternatives = 3.try_into().ok());
    assert_eq!(previewed(&position, &more, true).1.len(), previewed(&position, &first, true).1.len());
}

#[test]
fn previews_of_one_step_solutions_all_finish() {
    let (mut kept, mut all) = (0, 0);
    for position in (0..3).map(small_position) {
        // With no targets given, one-step solutions would also be sought for placements.
        let targets = (position.candidates() - Solutions::of(&position).possible()).iter();
        let any = options(Mode::MaxTruths(4), |o| o.targets = targets.map(Conclusion::Elimination).collect());
        let mut finishing = any.clone();
        finishing.finish = Some(Techniques::Singles);
        for preview in previewed(&position, &finishing, true).1 {
            let placed = preview.placements().iter().fold(position, |left, x| left.with_placed(x));
            assert!(simplify(&placed.without(preview.eliminated()), Techniques::Singles).is_solved());
            kept += 1;
        }
        all += previewed(&position, &any, true).1.len();
    }
    assert!(0 < kept && kept < all, "{kept} of {all}");
}

/// Gives up when the first search of a path begins.
#[derive(Default)]
struct Quitter(AtomicBool);

impl Monitor for Quitter {
    fn progress(&self, _: usize, _: usize) {
        self.0.store(true, Ordering::Relaxed);
    }

    fn is_abandoned(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

#[test]
fn an_abandoned_path_takes_no_further_step() {
    let puzzle = FATA_MORGANA.parse().unwrap();
    let path = solve(&puzzle, &Options::default(), &Quitter::default()).unwrap();
    assert!(path.stopped && !path.solved);
    assert!(path.steps.iter().all(|step| step.verified.logic().size() == 1));
}

//! Each form reads back the same, or says what it loses.

use fastrand::Rng;
use truthlink::notation::{PositionForm, read_position};
use truthlink::sets::{Candidates, Position, Solutions, generate};
use truthlink::{Loss, convert};

/// A puzzle on its way to its solution. Some forget their givens, and some keep what a digit sees.
fn any_position(rng: &mut Rng) -> Position {
    let puzzle = generate(rng.u64(..8));
    let solution = Solutions::of(&puzzle).first().unwrap();
    let mut sample = |from: Candidates| -> Candidates {
        let density = [0.0, 0.1, 0.6, 1.0][rng.usize(..4)];
        from.iter().filter(|_| rng.f64() < density).collect()
    };
    let position = sample(solution).iter().fold(puzzle, Position::with_placed);
    let position = position.without(sample(Candidates::full() - solution));
    let stale = sample(Candidates::full());
    match rng.u8(..3) {
        0 => position,
        1 => Position::from_pencilmarks(position.candidates()).unwrap(),
        _ => Position::from_pencilmarks(position.candidates() | stale).unwrap(),
    }
}

#[test]
fn a_form_reads_back_or_names_its_loss() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..200 {
        let position = any_position(&mut rng);
        let has_givens = position.givens().is_some();
        for form in [PositionForm::Sukaku, PositionForm::Grid, PositionForm::Line, PositionForm::Hodoku] {
            let conversion = convert(&position, form);
            let read = read_position(&conversion.text).unwrap();
            assert!(position.candidates().is_subset(&read.candidates()), "{}", conversion.text);

            let mut losses = Vec::new();
            if read.candidates() != position.candidates() {
                assert_eq!(form, PositionForm::Line);
                losses.push(Loss::Pencilmarks(read.candidates().len() - position.candidates().len()));
            }
            if has_givens && read.givens() != position.givens() {
                losses.push(Loss::Givens);
            }
            assert_eq!(conversion.losses, losses, "{}", conversion.text);
            assert!(read == position || form != PositionForm::Hodoku || !has_givens, "{}", conversion.text);
        }
    }
}

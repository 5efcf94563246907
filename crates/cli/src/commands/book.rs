//! `truthlink draw LIST -o BOOK.pdf`

use std::io::{self, IsTerminal};
use std::path::Path;

use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressFinish};
use truthlink_draw::{Book, Entry, Paper};
use truthlink_reports::ListThreads;
use truthlink_reports::request::{Draw, RequestError, puzzles_to_print};

use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::ordered::map_in_order;
use crate::watch::runner;
use crate::{files, output};

const PER_PAGE: usize = 4;

#[derive(Args)]
#[command(next_help_heading = "For a PDF")]
pub struct Layout {
    /// How many puzzles a page has, from 1 to 6: 4 unless given, or fewer if the list is shorter
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=6))]
    per_page: Option<u8>,

    /// The size of the paper: a4 unless given
    #[arg(long, value_parser = ["a4", "letter"], ignore_case = true)]
    paper: Option<String>,

    /// Head each page with this text
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// Leave out the answers at the back
    #[arg(long)]
    no_answers: bool,
}

impl Layout {
    /// The first of its flags that was given.
    pub fn given(&self) -> Option<&'static str> {
        let flags = [
            ("--per-page", self.per_page.is_some()),
            ("--paper", self.paper.is_some()),
            ("--title", self.title.is_some()),
            ("--no-answers", self.no_answers),
        ];
        flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))
    }

    pub fn print(self, request: Draw, list: Input, path: &Path) -> Result<Status, Failure> {
        let puzzles = puzzles_to_print(&request, list.text()).map_err(|error| list.failure(error))?;
        puzzles.iter().flat_map(|(_, (_, warnings))| warnings).for_each(output::warn);
        let count = puzzles.len();
        let bar =
            if io::stderr().is_terminal() { ProgressBar::new(count as u64) } else { ProgressBar::hidden() };
        let solve = move |(line, (puzzle, _))| {
            Ok::<_, RequestError>((line, puzzle, runner(&()).solve_to_print(&request, line, &puzzle)?))
        };
        let solved = map_in_order(puzzles.into_iter(), ListThreads::new(None).count(), solve);
        let (mut book, bar) = (Book::default(), bar.with_finish(ProgressFinish::AndClear));
        for row in bar.wrap_iter(solved.map_err(Failure::cannot_start)?.flatten()) {
            let ((line, puzzle, (answer, grade)), has_answer) = (row?, !self.no_answers);
            if grade.is_none() {
                bar.suspend(|| {
                    output::warn(format_args!("line {line}: the time ran out, so it has no grade"))
                });
            }
            let mut entry = Entry::new(puzzle);
            (entry.note, entry.answer) =
                (grade.map(|it| it.to_string()).unwrap_or_default(), has_answer.then_some(answer));
            book.entries.push(entry);
        }
        book.per_page = self.per_page.map_or(PER_PAGE.min(count), usize::from);
        book.paper = if self.paper.is_some_and(|it| it.eq_ignore_ascii_case("letter")) {
            Paper::Letter
        } else {
            Paper::A4
        };
        book.title = self.title;
        files::write(path, &book.pdf().map_err(Failure::bad_input)?).map(|()| Status::Done)
    }
}

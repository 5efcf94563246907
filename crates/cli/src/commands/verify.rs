//! `truthlink verify`

use std::ffi::OsString;
use std::num::NonZeroUsize;

use clap::Args;
use truthlink::sets::Position;
use truthlink::{Monitor, Refusal, Verdict};
use truthlink_grids::choose_with_warnings;
use truthlink_reports::request::{self, Checked, Job, ONE_OF_SEVERAL};
use truthlink_reports::{LineAnswer, ListThreads, verify_line};

use crate::failure::{Failure, Status};
use crate::html::Publishing;
use crate::input::{Input, open_logic};
use crate::lines::{Line, Lines};
use crate::ordered::map_in_order;
use crate::output::{self, Printing, Stream};
use crate::watch::{Watch, runner};

const EXAMPLE: &str = r#"The exit status is 0 only if all holds. It is 1 if a claim fails, and also if the verdict is
"unchecked": the text has something that may be a claim, and that was not read.
For JSON lines, the time limit is for each line.

Examples:
  truthlink verify post.txt --in-words
  truthlink verify '2r239\c158 => r6c8,r7c1<>2' --position grid.txt --notation xsudo
  truthlink verify exocet.ron --explain

where exocet.ron holds:
  Logic(
      position: "........3..1..56...9..4..7......9.5.7...5...8.5.4.2....8..2..9...35..1..6........",
      truths: "5N46 136C258",
      links: "1r159 3r259 6r158 4n2 6n8 136b5", // leave out to have them worked out
      expect: "r4c2<>24",                       // optional; the exit status is 1 if it is not proved
  )"#;

#[derive(Args)]
#[command(after_help = EXAMPLE)]
#[command(mut_arg("assume", |assume| assume.conflicts_with("html")))]
pub struct Verify {
    /// A file, - for standard input, or the text itself: a logic in RON or JSON, or a post with one step
    /// or a whole solution, as a person or a solver wrote it. JSON lines of logics are answered one a line
    file: OsString,

    /// The position to check it in, in place of the file's own
    #[arg(long)]
    position: Option<OsString>,

    #[command(flatten)]
    request: request::Verify,

    /// Print the logic as a RON file, with its position and links
    #[arg(long, conflicts_with_all = ["json", "in_words", "explain", "all_cases", "assume", "notation", "post"])]
    ron: bool,

    /// Answer JSON lines on at most N threads [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,

    #[command(flatten)]
    publishing: Publishing,

    #[command(flatten)]
    printing: Printing,
}

impl Verify {
    /// Answers each line as soon as possible. The time limit applies to each line separately.
    fn answer_lines(
        self,
        lines: Lines,
        position: Option<Position>,
        threads: Option<NonZeroUsize>,
    ) -> Result<Status, Failure> {
        let request = self.request;
        if position.is_none() && !request.rules.is_empty() {
            return Err(Failure::bad_input("--rules applies only with --position"));
        }
        let position = position.map(|position| request::with_rules(&position, &request.rules)).transpose()?;
        if self.ron || (request.notation.is_some() || request.post.is_some()) && !self.printing.json {
            return Err(Failure::bad_input(
                "JSON lines are answered in JSON, so --ron does not apply, and --notation or --post needs --json",
            ));
        }
        if !request.assume.is_empty() {
            return Err(Failure::bad_input("--assume takes one logic, and not JSON lines"));
        }
        if self.publishing.is_asked() {
            return Err(Failure::bad_input("JSON lines are answered in JSON, so --html does not apply"));
        }
        let answer = move |(number, line): (u64, Result<Line, Failure>)| -> Result<_, Failure> {
            let mut runner = runner(&());
            let options = runner.start(&request)?;
            Ok(match line?.text {
                Ok(text) if text.trim().is_empty() => None,
                Ok(text) => Some(verify_line(number, &text, position.as_ref(), &options, &|| runner.stop())),
                Err(error) => Some(LineAnswer::error(number, error)),
            })
        };
        let answers = map_in_order((1..).zip(lines), ListThreads::new(threads).count(), answer)
            .map_err(Failure::cannot_start)?;
        let (mut stream, mut all_hold) = (Stream::default(), true);
        for ready in answers {
            for answer in ready {
                if let Some(answer) = answer.inspect_err(|_| _ = stream.flush())? {
                    all_hold &= answer.verdict == Verdict::Holds;
                    stream.push(&answer.json)?;
                }
            }
            stream.flush()?;
            if stream.is_closed() {
                break;
            }
        }
        Ok(Status::answering(all_hold))
    }

    pub fn run(self) -> Result<Status, Failure> {
        self.request.check()?;
        let threads = request::threads(self.threads)?;
        let (mut source, given) =
            open_logic(&self.file, self.position.as_deref(), self.request.puzzle, choose_with_warnings)?;
        if source.is_json_lines()? {
            return self.answer_lines(Lines::new(source)?, given.map(|(position, _)| position), threads);
        }
        let input = Input::read(source)?;
        self.publishing.check([&self.file].into_iter().chain(&self.position))?;
        let (posted, watch) = (input.posted(given, false), Watch::start());
        let mut runner = runner(&watch);
        let Checked { post, case, note } =
            runner.verify(&self.request, &posted).map_err(|error| input.failure(error))?;
        let (report, warnings) = (post.main(), posted.warnings);
        note.into_iter().for_each(output::note);
        if let Some(case) = case {
            self.printing.print(&warnings, || case.json(), |colour| case.text(colour))?;
            return Ok(Status::answering(case.left().is_ok()));
        }
        // A logic that fails is printed as a report and not as a post, so that nobody posts it by mistake.
        let written = (!self.printing.json).then(|| post.written()).flatten();
        if self.ron || written.is_some() {
            report.file().remarks.iter().for_each(output::note);
        }
        if post.has_steps() && self.ron {
            output::note(ONE_OF_SEVERAL);
        }
        if self.ron {
            output::print(&report.ron())?;
            if post.verdict() == Verdict::Unchecked {
                output::note("not all of the text was checked; leave out --ron to see why");
            } else if !post.holds() {
                output::note("the logic does not hold; leave out --ron to see why");
            } else if runner.stop() {
                output::note("the work was cut short, so the logic may have sets to spare");
            }
        } else if let Some(written) = written {
            output::print(&written)?;
        } else {
            self.printing.print(&warnings, || post.json(), |colour| post.text(colour))?;
        }
        if let (Err(Refusal::Stopped), Some(limit), None) =
            (report.verified(), self.request.limit()?, self.request.time_limit)
        {
            output::note(format_args!("a check has {limit:?}, unless --time-limit gives it more"));
        }
        self.publishing.write(&runner, |illustrator, stop| post.html(illustrator, stop))?;
        Ok(Status::answering(post.holds()))
    }
}

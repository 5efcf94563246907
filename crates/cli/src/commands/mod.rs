//! The commands, a file each, and the flags that they share.

mod completions;
mod convert;
mod draw;
mod examples;
mod merge;
mod nishio;
mod rate;
mod search;
mod serve;
mod solve;
mod verify;

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};
use truthlink::notation::{Notation, write_logic};
use truthlink::{Detail, VerifyReport};

use crate::failure::{Failure, Status};
use crate::output;

#[derive(Subcommand)]
pub enum Command {
    /// List a position's eliminations, each with a smallest logic
    Search(search::Search),
    /// Check a logic, and show all that it proves
    Verify(verify::Verify),
    /// Draw a logic on its grid, as SVG or PNG
    Draw(draw::Draw),
    /// List the documented examples, explain one, or check them all
    Examples(examples::Examples),
    /// Solve a puzzle, with a smallest logic at each step
    Solve(solve::Solve),
    /// Rate each puzzle of a list, or sift out the hard ones
    Rate(rate::Rate),
    /// Join the shards of a rating run
    Merge(merge::Merge),
    /// Rewrite a position in another form
    Convert(convert::Convert),
    /// Assume a candidate true or false, and follow singles to a contradiction
    Nishio(nishio::Nishio),
    /// Open the workbench in a browser
    Serve(serve::Serve),
    /// Print the completions for a shell
    Completions(completions::Completions),
    /// Write the man pages
    #[command(hide = true)]
    Manual(completions::Manual),
}

impl Command {
    pub fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Search(search) => search.run(),
            Self::Verify(verify) => verify.run(),
            Self::Draw(draw) => draw.run(),
            Self::Examples(examples) => examples.run(),
            Self::Serve(serve) => serve.run(),
            Self::Completions(completions) => completions.run(),
            Self::Manual(manual) => manual.run(),
            Self::Solve(solve) => solve.run(),
            Self::Rate(rate) => rate.run(),
            Self::Merge(merge) => merge.run(),
            Self::Convert(convert) => convert.run(),
            Self::Nishio(nishio) => nishio.run(),
        }
    }
}

#[derive(Args)]
struct Explaining {
    /// Say why each elimination follows: by the rank theorem, or case by case on the triplets
    #[arg(long)]
    explain: bool,

    /// Explain, and give every case of a long proof
    #[arg(long)]
    all_cases: bool,
}

impl Explaining {
    fn detail(&self) -> Option<Detail> {
        if self.all_cases { Some(Detail::AllCases) } else { self.explain.then_some(Detail::Summary) }
    }
}

/// The values of `--notation`.
fn notations() -> impl TypedValueParser<Value = Notation> {
    let named = |name: String| Notation::ALL.iter().copied().find(|notation| notation.name() == name);
    PossibleValuesParser::new(Notation::ALL.iter().map(|notation| notation.name()))
        .try_map(move |name| named(name).ok_or("this is no notation"))
}

/// A logic alone, ready for a post. One that fails gets its whole report, so that it is not posted.
fn in_notation(report: &VerifyReport, notation: Notation) -> String {
    match report.verified() {
        Ok(verified) if report.holds() => write_logic(verified, notation),
        _ => report.text(output::colour()),
    }
}

/// More threads than any machine has cores would only exhaust it.
const MOST_THREADS: usize = 1024;

#[derive(Args)]
#[command(next_help_heading = "Running")]
struct Running {
    /// Print JSON
    #[arg(long)]
    json: bool,

    /// Use at most N threads [default: one a core]
    #[arg(long, value_name = "N", value_parser = threads)]
    threads: Option<NonZeroUsize>,

    /// Stop after this long and print what is known, as Ctrl-C does
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
}

fn threads(text: &str) -> Result<NonZeroUsize, String> {
    let count = text.parse().ok().filter(|count: &NonZeroUsize| count.get() <= MOST_THREADS);
    count.ok_or_else(|| format!("expected a number from 1 to {MOST_THREADS}"))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds, such as 10 or 0.5")
}

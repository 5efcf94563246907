//! `truthlink draw`

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use truthlink_draw::Diagram;
use truthlink_grids::Chosen;
use truthlink_reports::request::{self, Drawn, Job, choose_as_read};

use super::book::Layout;
use super::examples::find_example;
use crate::failure::{Failure, Status};
use crate::input::{Input, Source, open_logic};
use crate::watch::{Watch, runner};
use crate::{files, output};

const EXAMPLE: &str = r"Examples:
  truthlink draw post.txt -o logic.png
  truthlink draw killer.json -o killer.svg
  truthlink draw '2r239\c158' --position grid.txt -o swordfish.svg
  truthlink draw --example golden-nugget --step 1 -o step.png
  truthlink draw --example fata-morgana --dark -o exocet.png
  truthlink draw puzzles.txt --per-page 6 --paper letter -o book.pdf";

#[derive(Args)]
#[command(after_help = EXAMPLE)]
#[command(mut_arg("example", |example| example.conflicts_with_all(["file", "position", "puzzle"])))]
pub struct Draw {
    /// A file, - for standard input, or the text itself: a logic in RON or JSON, or a post, as `verify` reads it; or a bare puzzle; or, for a PDF, a list of puzzles
    #[arg(required_unless_present = "example")]
    file: Option<OsString>,

    /// The file to write: a name that ends in .svg, .png or .pdf, or - for SVG on standard output
    #[arg(short, long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(Output::named))]
    output: Output,

    /// The position to draw it in, in place of the file's own
    #[arg(long)]
    position: Option<OsString>,

    #[command(flatten)]
    request: request::Draw,

    #[command(flatten)]
    layout: Layout,
}

#[derive(Clone)]
enum Output {
    Standard,
    Svg(PathBuf),
    Png(PathBuf),
    Pdf(PathBuf),
}

impl Output {
    fn named(path: PathBuf) -> Result<Self, &'static str> {
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "svg" => Ok(Self::Svg(path)),
            Some(extension) if extension == "png" => Ok(Self::Png(path)),
            Some(extension) if extension == "pdf" => Ok(Self::Pdf(path)),
            _ if path.as_os_str() == "-" => Ok(Self::Standard),
            _ => Err("expected a name that ends in .svg, .png or .pdf, or - for SVG on standard output"),
        }
    }
}

impl Draw {
    pub fn run(self) -> Result<Status, Failure> {
        self.request.check()?;
        if let Output::Svg(path) | Output::Png(path) | Output::Pdf(path) = &self.output {
            files::refuse_to_overwrite(path, self.file.iter().chain(&self.position))?;
            files::check_writable(path)?;
        }
        let (path, is_png) = match self.output.clone() {
            Output::Pdf(path) => return self.print(&path),
            Output::Standard => (None, false),
            Output::Svg(path) => (Some(path), false),
            Output::Png(path) => (Some(path), true),
        };
        if let Some(flag) = self.layout.given() {
            return Err(Failure::bad_input(format!("{flag} applies only if the output's name ends in .pdf")));
        }
        let write = |diagram: &Diagram<'_>| match &path {
            None => output::print(&diagram.svg()),
            Some(path) => {
                files::write(path, &if is_png { diagram.png() } else { diagram.svg().into_bytes() })
            }
        };
        let (input, given) = self.load()?;
        let (posted, watch) = (input.posted(given, true), Watch::start());
        let drawn = runner(&watch).draw(&self.request, &posted, write);
        let Drawn { picture: written, notes, refusal } = drawn.map_err(|error| input.failure(error))?;
        written?;
        notes.iter().for_each(output::note);
        refusal.map_or(Ok(Status::Done), |why| Err(Failure::new(Status::No, why)))
    }

    fn print(self, path: &Path) -> Result<Status, Failure> {
        let request::Draw { step, dark, .. } = self.request;
        match &self.file {
            Some(file) if self.position.is_none() && step.is_none() && !dark => {
                self.layout.print(self.request, Input::read(Source::open(file)?)?, path)
            }
            _ => Err(Failure::bad_input(
                "a PDF has puzzles and no logic, so --example, --position, --step and --dark do not apply to it",
            )),
        }
    }

    fn load(&self) -> Result<(Input, Option<Chosen>), Failure> {
        let Some(file) = &self.file else {
            let example = find_example(self.request.example.as_deref().unwrap_or_default())?;
            return Ok((Input::of(example.ron()), None));
        };
        let (source, given) =
            open_logic(file, self.position.as_deref(), self.request.puzzle, choose_as_read)?;
        Ok((Input::read(source)?, given))
    }
}

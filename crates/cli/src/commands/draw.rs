//! `truthlink draw`

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use truthlink_draw::Diagram;
use truthlink_grids::Chosen;
use truthlink_reports::request::{self, Drawn, Job, choose_as_read};

use super::examples::find_example;
use crate::failure::{Failure, Status};
use crate::input::{Input, open_logic};
use crate::watch::{Watch, runner};
use crate::{files, output};

const EXAMPLE: &str = r"Examples:
  truthlink draw post.txt -o logic.png
  truthlink draw killer.json -o killer.svg
  truthlink draw '2r239\c158' --position grid.txt -o swordfish.svg
  truthlink draw --example golden-nugget --step 1 -o step.png
  truthlink draw --example fata-morgana --dark -o exocet.png";

#[derive(Args)]
#[command(after_help = EXAMPLE)]
#[command(mut_arg("example", |example| example.conflicts_with_all(["file", "position", "puzzle"])))]
pub struct Draw {
    /// A file, - for standard input, or the text itself: a logic in RON or JSON, or a post, as `verify` reads it; or a bare puzzle
    #[arg(required_unless_present = "example")]
    file: Option<OsString>,

    /// The picture to write: a name that ends in .svg or .png, or - for SVG on standard output
    #[arg(short, long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(Output::named))]
    output: Output,

    /// The position to draw it in, in place of the file's own
    #[arg(long)]
    position: Option<OsString>,

    #[command(flatten)]
    request: request::Draw,
}

#[derive(Clone)]
enum Output {
    Standard,
    Svg(PathBuf),
    Png(PathBuf),
}

impl Output {
    fn named(path: PathBuf) -> Result<Self, &'static str> {
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "svg" => Ok(Self::Svg(path)),
            Some(extension) if extension == "png" => Ok(Self::Png(path)),
            _ if path.as_os_str() == "-" => Ok(Self::Standard),
            _ => Err("expected a name that ends in .svg or .png, or - for SVG on standard output"),
        }
    }

    fn write(&self, diagram: &Diagram<'_>) -> Result<(), Failure> {
        match self {
            Self::Standard => output::print(&diagram.svg()),
            Self::Svg(path) => files::write(path, diagram.svg().as_bytes()),
            Self::Png(path) => files::write(path, &diagram.png()),
        }
    }
}

impl Draw {
    pub fn run(self) -> Result<Status, Failure> {
        self.request.check()?;
        if let Output::Svg(path) | Output::Png(path) = &self.output {
            files::refuse_to_overwrite(path, self.file.iter().chain(&self.position))?;
            files::check_writable(path)?;
        }
        let (input, given) = self.load()?;
        let (posted, watch) = (input.posted(given, true), Watch::start());
        let drawn = runner(&watch).draw(&self.request, &posted, |diagram| self.output.write(diagram));
        let Drawn { picture: written, notes, refusal } = drawn.map_err(|error| input.failure(error))?;
        written?;
        notes.iter().for_each(output::note);
        refusal.map_or(Ok(Status::Done), |why| Err(Failure::new(Status::No, why)))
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

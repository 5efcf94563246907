//! The routes: each reads a request, does its work, and writes the answer.

use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use truthlink_reports::request::{Request as JobRequest, Runner};

use crate::carrier::{Carrier, REQUEST_LIMIT, Reply};
use crate::edit::Edit;
use crate::game::Look;
use crate::job::{DryRun, Job};
use crate::lessons::Lesson;
use crate::mistake::{Answer, Mistake};
use crate::puzzles::Order;
use crate::start::Start;
use crate::verdict::Verdict;
use crate::view::SheetView;
use crate::{address, explain, export, hint, lessons, path, search, virtuals};

/// For everything but a search, a path and a new puzzle.
const TIME_LIMIT: Duration = Duration::from_secs(10);

/// A request: the sheet that it is about, the page's settings, and what is asked.
#[derive(Deserialize)]
struct Request {
    address: String,
    #[serde(default)]
    dark: bool,
    /// Whether the page shows the sheet as a game.
    #[serde(default)]
    plays: bool,
    /// Whether a sheet that an edit leaves with no sets is to have its links worked out.
    #[serde(default)]
    auto_links: bool,
    /// In milliseconds. A search that ends sooner sends no previews.
    #[serde(default)]
    previews_from: u64,
    ask: Box<serde_json::value::RawValue>,
}

impl Request {
    fn ask<T: DeserializeOwned>(&self) -> Answer<T> {
        serde_json::from_str(self.ask.get()).map_err(unreadable)
    }

    /// The library's request, whose options are what is asked. Its position is left empty, since the sheet has that.
    fn job(&self, name: &str) -> Answer<JobRequest> {
        let mut options: Map<String, Value> = self.ask()?;
        options.insert("position".to_owned(), "".into());
        Ok(JobRequest::from_json(&json!({name: options}).to_string())?)
    }
}

fn unreadable(error: serde_json::Error) -> Mistake {
    Mistake::new(format!("the request cannot be read: {error}"))
}

/// Answers a request, which is JSON.
pub fn handle(route: &str, request: &str, carrier: &dyn Carrier) -> Reply {
    match route {
        "start" => Reply::json(Start::new()),
        _ if request.len() > REQUEST_LIMIT => Mistake::too_large().into(),
        _ => answer(route, request, carrier).unwrap_or_else(Reply::from),
    }
}

fn answer(route: &str, request: &str, carrier: &dyn Carrier) -> Answer<Reply> {
    let request: Request = serde_json::from_str(request).map_err(unreadable)?;
    let (mut sheet, dark) = (address::read(&request.address)?, request.dark);
    let look = Look { dark, plays: request.plays };
    let stop = &|| carrier.is_stopped() || carrier.elapsed() >= TIME_LIMIT;
    Ok(match route {
        "edit" => {
            let edit: Edit = request.ask()?;
            if look.plays && edit.is_move() {
                sheet.settle_givens();
            }
            let (sheet, notes) = edit.apply(sheet, request.auto_links, stop)?;
            Reply::json(SheetView::new(&sheet, notes, look, carrier))
        }
        "new" => Reply::json(address::write(&request.ask::<Order>()?.make(carrier)?)),
        "lesson" => Reply::json(Lesson::of(&request.ask::<String>()?)?.page(dark, stop)?),
        "drill" => Reply::json(lessons::drill(&sheet, &request.ask()?, dark, stop)?),
        "candidates" => Reply::json(virtuals::members(&request.ask::<String>()?)?),
        "verdict" => Reply::json(Verdict::new(&sheet, dark, stop)),
        "explain" => Reply::json(explain::steps(&sheet, stop)?),
        "words" => Reply::json(explain::in_words(&sheet, stop)?),
        "case" => Reply::json(explain::picture(&sheet, &request.ask()?, dark, stop)?),
        "assume" => Reply::json(explain::assuming(&sheet, &request.ask::<String>()?, dark, stop)?),
        "hint" => Reply::json(hint::hint(&sheet, request.ask()?, look, stop)?),
        "text" => Reply::json(export::text(&sheet, &request.ask::<String>()?, stop)?),
        "picture" => export::picture(&sheet, request.ask()?, dark, stop),
        "search" | "solve" => match request.job(route)? {
            JobRequest::Search(mut search) => {
                let sheet = &search::starting_from(sheet, &mut search)?;
                let job = Job::new(carrier, sheet, Some(Duration::from_millis(request.previews_from)));
                job.run(|runner| search::run(sheet, &search, runner))
            }
            JobRequest::Solve(solve) => {
                Job::new(carrier, &sheet, None).run(|runner| path::run(&sheet, &solve, runner))
            }
            _ => no_route(),
        },
        // The page asks these first, so that a typo does not cost it the list that it has.
        "check_search" | "check_solve" => {
            let runner = Runner::new(&|| Duration::ZERO, &DryRun);
            match request.job(route.trim_start_matches("check_"))? {
                JobRequest::Search(mut search) => {
                    let sheet = search::starting_from(sheet, &mut search)?;
                    Reply::json(search::run(&sheet, &search, runner).map(drop)?)
                }
                JobRequest::Solve(solve) => Reply::json(path::run(&sheet, &solve, runner).map(drop)?),
                _ => no_route(),
            }
        }
        _ => no_route(),
    })
}

fn no_route() -> Reply {
    Mistake::new("there is no such route").with_status(404_u16).into()
}

//! Work on other threads: how much may run at once, and how it ends when its page has gone.
//!
//! When a connection closes, the server drops the handler or the body that was answering it. Each
//! holds a `Tether`, whose drop tells the work.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use axum::body::Body;
use axum::http::StatusCode;
use serde::Serialize;
use tokio::sync::{Semaphore, mpsc};
use tokio::task::{AbortHandle, spawn_blocking};
use tokio::time::{sleep, timeout};
use truthlink::{Monitor, Stop, Verified};

use crate::listed::Listed;
use crate::mistake::{Answer, Mistake};

/// Each search takes every core, so more would only slow them all.
const MOST_SEARCHES: usize = 2;
/// A search that was just stopped gives up its place within this time.
const WAIT_FOR_PLACE: Duration = Duration::from_secs(1);
/// Edits and verdicts take milliseconds, and queue beyond this many.
const MOST_BRIEF: usize = 8;
const BRIEF_TIME_LIMIT: Duration = Duration::from_secs(10);

pub(crate) struct Jobs {
    searches: Arc<Semaphore>,
    brief: Arc<Semaphore>,
    running: Mutex<HashMap<u64, Weak<Signals>>>,
    last_id: AtomicU64,
}

#[derive(Default)]
struct Signals {
    stopped: AtomicBool,
    abandoned: AtomicBool,
}

struct Tether {
    signals: Arc<Signals>,
    timer: Option<AbortHandle>,
}

impl Tether {
    fn new(time_limit: Option<Duration>) -> Self {
        let signals = Arc::<Signals>::default();
        let timer = time_limit.map(|limit| {
            let signals = Arc::clone(&signals);
            let expire = async move {
                sleep(limit).await;
                signals.stopped.store(true, Ordering::Relaxed);
            };
            tokio::spawn(expire).abort_handle()
        });
        Self { signals, timer }
    }
}

impl Drop for Tether {
    fn drop(&mut self) {
        self.signals.stopped.store(true, Ordering::Relaxed);
        self.signals.abandoned.store(true, Ordering::Relaxed);
        self.timer.iter().for_each(AbortHandle::abort);
    }
}

/// A line of a search's answer.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Event<T> {
    /// Its number, by which it can be stopped, and the sheet that it works on.
    Started {
        id: u64,
        address: String,
    },
    Progress {
        settled: usize,
        targets: usize,
    },
    Found(Listed),
    Done(T),
    Failed(Mistake),
}

/// A running search's side of its connection.
pub(crate) struct Job {
    signals: Arc<Signals>,
    lines: mpsc::UnboundedSender<String>,
    previews: bool,
}

impl Job {
    fn send(&self, event: &Event<impl Serialize>) {
        // If the page has gone, the tether has already said so.
        _ = self.lines.send(serde_json::to_string(event).expect("an event has no maps") + "\n");
    }
}

impl Monitor for Job {
    fn stop(&self) -> bool {
        self.signals.stopped.load(Ordering::Relaxed)
    }

    fn is_abandoned(&self) -> bool {
        self.signals.abandoned.load(Ordering::Relaxed)
    }

    fn progress(&self, settled: usize, targets: usize) {
        self.send(&Event::<()>::Progress { settled, targets });
    }

    fn wants_previews(&self) -> bool {
        self.previews
    }

    fn preview(&self, logic: &Verified) {
        self.send(&Event::<()>::Found(Listed::named(logic)));
    }
}

/// How a search is to be run.
pub(crate) struct Terms {
    pub address: String,
    pub time_limit: Option<Duration>,
    /// Whether to send each logic as it is found.
    pub previews: bool,
}

impl Jobs {
    pub fn new() -> Self {
        Self {
            searches: Arc::new(Semaphore::new(MOST_SEARCHES)),
            brief: Arc::new(Semaphore::new(MOST_BRIEF)),
            running: Mutex::default(),
            last_id: AtomicU64::new(0),
        }
    }

    /// Runs work that has one answer.
    pub async fn brief<T: Send + 'static>(
        &self,
        work: impl FnOnce(Stop<'_>) -> Answer<T> + Send + 'static,
    ) -> Answer<T> {
        let place = Arc::clone(&self.brief).acquire_owned().await;
        let tether = Tether::new(Some(BRIEF_TIME_LIMIT));
        let signals = Arc::clone(&tether.signals);
        let answer = spawn_blocking(move || {
            let _place = place;
            work(&|| signals.stopped.load(Ordering::Relaxed))
        });
        answer.await.unwrap_or_else(|_| {
            Err(Mistake::new("internal error; please report this link")
                .with_status(StatusCode::INTERNAL_SERVER_ERROR))
        })
    }

    /// Starts a search, whose events come as lines of JSON.
    pub async fn search<T: Serialize>(
        &self,
        terms: Terms,
        work: impl FnOnce(&Job) -> Answer<T> + Send + 'static,
    ) -> Answer<Body> {
        let place =
            timeout(WAIT_FOR_PLACE, Arc::clone(&self.searches).acquire_owned()).await.map_err(|_| {
                Mistake::new(format!("{MOST_SEARCHES} searches are running already; stop one, or wait"))
                    .with_status(StatusCode::TOO_MANY_REQUESTS)
            })?;
        let (tether, (lines, mut receiver)) = (Tether::new(terms.time_limit), mpsc::unbounded_channel());
        let job = Job { signals: Arc::clone(&tether.signals), lines, previews: terms.previews };
        job.send(&Event::<()>::Started { id: self.enter(&job.signals), address: terms.address });
        spawn_blocking(move || {
            let answer = work(&job);
            drop(place);
            job.send(&answer.map_or_else(Event::Failed, Event::Done));
        });
        Ok(Body::from_stream(futures_util::stream::poll_fn(move |context| {
            let _held_by_the_body = &tether;
            receiver.poll_recv(context).map(|line| line.map(Ok::<_, Infallible>))
        })))
    }

    fn enter(&self, signals: &Arc<Signals>) -> u64 {
        let id = self.last_id.fetch_add(1, Ordering::Relaxed) + 1;
        let mut running = self.running.lock().unwrap_or_else(PoisonError::into_inner);
        running.retain(|_, signals| signals.strong_count() > 0);
        running.insert(id, Arc::downgrade(signals));
        id
    }

    /// Has a search end with what it knows, as its time limit would.
    pub fn stop(&self, id: u64) {
        let running = self.running.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(signals) = running.get(&id).and_then(Weak::upgrade) {
            signals.stopped.store(true, Ordering::Relaxed);
        }
    }
}

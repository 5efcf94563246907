//! Works on a stream of items in parallel, and gives the results back in order.

use std::num::NonZeroUsize;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use crate::failure::Failure;

/// How far the work may run ahead of a slow item, for each thread. It bounds the memory.
const AHEAD: usize = 512;
const MOST_AHEAD: usize = 128 * AHEAD;

/// With more items waiting, results are left to gather this long: waking for each costs more than small work.
const GATHERING: Duration = Duration::from_millis(5);

pub struct Ordered<R> {
    /// A channel for each item's result, in the order of the items.
    promised: Receiver<Receiver<R>>,
    /// The next of those, if it was there when last looked for.
    ahead: Option<Receiver<R>>,
}

impl<R: Send + 'static> Ordered<R> {
    /// The threads are not joined: one may be waiting on a pipe that stays open.
    pub fn start<T: Send + 'static>(
        items: impl Iterator<Item = T> + Send + 'static,
        threads: Option<NonZeroUsize>,
        work: impl Fn(T) -> R + Send + Sync + 'static,
    ) -> Result<Self, Failure> {
        let threads = threads.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let ahead = AHEAD.saturating_mul(threads).min(MOST_AHEAD);
        let (promise, promised) = sync_channel(ahead);
        let (offer, offered) = sync_channel::<(T, SyncSender<R>)>(ahead);
        spawn(move || {
            for item in items {
                let (sender, receiver) = sync_channel(1);
                if promise.send(receiver).is_err() || offer.send((item, sender)).is_err() {
                    break;
                }
            }
        })?;
        let shared = Arc::new((Mutex::new(offered), work));
        for _ in 0..threads {
            let shared = Arc::clone(&shared);
            spawn(move || {
                while let Some((item, sender)) = shared.0.lock().ok().and_then(|offered| offered.recv().ok())
                {
                    _ = sender.send(shared.1(item));
                }
            })?;
        }
        Ok(Self { promised, ahead: None })
    }

    /// The next result. `before_waiting` is called if it is not ready, so that output can be flushed.
    pub fn next<E>(&mut self, mut before_waiting: impl FnMut() -> Result<(), E>) -> Result<Option<R>, E> {
        let result = if self.ahead.is_some() {
            self.ahead.take()
        } else {
            receive(&self.promised, &mut before_waiting)?
        };
        let Some(result) = result else { return Ok(None) };
        self.ahead = self.promised.try_recv().ok();
        match result.try_recv() {
            Ok(ready) => return Ok(Some(ready)),
            Err(_) if self.ahead.is_some() => thread::sleep(GATHERING),
            Err(_) => {}
        }
        Ok(Some(receive(&result, &mut before_waiting)?.expect("a worker gives a result for each item")))
    }
}

fn spawn(work: impl FnOnce() + Send + 'static) -> Result<(), Failure> {
    thread::Builder::new().spawn(work).map(drop).map_err(|error| {
        Failure::bad_input(format!("cannot start another thread: {error}; --threads asks for fewer"))
    })
}

fn receive<T, E>(
    receiver: &Receiver<T>,
    before_waiting: &mut impl FnMut() -> Result<(), E>,
) -> Result<Option<T>, E> {
    match receiver.try_recv() {
        Ok(value) => Ok(Some(value)),
        Err(_) => before_waiting().map(|()| receiver.recv().ok()),
    }
}

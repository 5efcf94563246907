//! Works on a stream of items in parallel, and gives the results back in order.

use std::io;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use futures::channel::{mpsc, oneshot};
use futures::executor::{block_on, block_on_stream};
use futures::{StreamExt, stream};
use rayon::ThreadPoolBuilder;

/// That of a main thread, which a deep proof needs.
pub const STACK: usize = 8 << 20;

/// How far the work may run ahead of a slow item, for each thread and in all. It bounds the memory.
pub const AHEAD: usize = 512;
const MOST_AHEAD: usize = 128 * AHEAD;

/// When results come quickly, wait this long to collect a batch. Waking for each result takes a quarter more time.
const GATHERING: Duration = Duration::from_millis(5);

/// The results, in runs of all that are ready. A caller that flushes after each run never keeps one waiting.
///
/// The items are read on a thread of their own, since the next may be a line that nobody has typed yet.
///
/// # Errors
/// If a thread cannot be started.
pub fn map_in_order<T: Send + 'static, R: Send + 'static>(
    items: impl Iterator<Item = T> + Send + 'static,
    threads: usize,
    work: impl Fn(T) -> R + Send + Sync + 'static,
) -> io::Result<impl Iterator<Item = Vec<R>>> {
    let pool =
        ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK).build().map_err(io::Error::other)?;
    let (sender, receiver) = mpsc::channel(AHEAD);
    let read = move || block_on(stream::iter(items).map(Ok).forward(sender));
    thread::Builder::new().spawn(read)?;

    let work = Arc::new(work);
    let start = move |item| {
        let (work, (sender, result)) = (Arc::clone(&work), oneshot::channel());
        pool.spawn_fifo(move || _ = sender.send(work(item)));
        async { result.await.expect("a panic on the pool ends the program") }
    };
    let ahead = (AHEAD * threads).min(MOST_AHEAD);
    let mut runs = block_on_stream(receiver.map(start).buffered(ahead).ready_chunks(ahead));
    let mut last_length = 0;
    Ok(std::iter::from_fn(move || {
        if last_length > 1 {
            thread::sleep(GATHERING);
        }
        runs.next().inspect(|run| last_length = run.len())
    }))
}

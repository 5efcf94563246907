//! The workbench: a web page for playing Sudoku and for building and searching set logic, and the handler of its requests.
//!
//! The handler keeps no document. A *sheet*, which is a position and a logic, travels as the text of
//! the page's address: each request sends one, and each edit answers with the next. The page holds
//! no rule of Sudoku, so all that it shows comes from the crates that the command line uses.
//!
//! The handler does no I/O. A *carrier* brings it requests: the local server here, or a Web Worker
//! in `truthlink-wasm`.

mod address;
mod carrier;
mod digits;
mod edit;
mod explain;
mod export;
mod game;
mod hint;
mod job;
mod lessons;
mod listed;
mod mistake;
mod paste;
mod path;
mod pencil;
mod puzzles;
mod routes;
mod rules;
mod search;
#[cfg(not(target_family = "wasm"))]
mod server;
mod set_text;
mod sets;
mod sheet;
mod start;
#[cfg(test)]
mod tests;
mod verdict;
mod view;
mod virtuals;

pub use carrier::{Carrier, Reply};
pub use routes::handle;
#[cfg(not(target_family = "wasm"))]
pub use server::Workbench;

//! Each job as one request that serde reads, for programs that pass a user's text and options on.
//!
//! The command line, the workbench and the Python and JavaScript packages all map their options here. A request
//! refuses an option that its job would ignore. A program that holds a [`Position`](crate::sets::Position) is
//! better served by [`search`](crate::search()) and its siblings, whose options and reports are typed.
//!
//! ```
//! use truthlink::request::Request;
//!
//! let puzzle = "........3..1..56...9..4..7......9.5.7...5...8.5.4.2....8..2..9...35..1..6........";
//! let request = Request::from_json(&format!(r#"{{"search": {{"position": "{puzzle}", "max_truths": 11}}}}"#))?;
//! let start = std::time::Instant::now();
//! assert!(request.run(&|| start.elapsed(), &())?.text.contains("Exocet"));
//!
//! let refused = Request::from_json(r#"{"solve": {"position": "", "plain": true}}"#).unwrap_err();
//! assert_eq!(refused.option(), Some("plain"));
//! # Ok::<(), truthlink::request::RequestError>(())
//! ```

#[cfg(feature = "draw")]
pub use truthlink_reports::request::Draw;
pub use truthlink_reports::request::{
    Answer, Certify, Check, Clock, Generate, Hint, Inspect, Nishio, Rate, Request, RequestError, Search,
    Solve, Verify,
};

//! Rating a puzzle or a list: one row a puzzle, and reading those rows back to join or resume them.

mod format;
mod list;
mod report;
mod request;
mod row;

pub(crate) use self::format::numbered;
pub use self::format::{Columns, Place, RowFormat, StoredRow};
pub use self::list::ListLine;
pub use self::report::{RateReport, rate_with};
pub use self::request::RateRequest;
pub use self::row::Row;
pub(crate) use self::row::RowJson;

//! Reading the files that people type, and saying what is wrong with them.

mod document;
mod error;
mod forgiving;
mod names;
mod stock;
mod text;

pub use error::FileError;
pub use names::nearest;

pub(crate) use document::{Entry, Table, Value};
pub(crate) use error::LineError;
pub(crate) use names::{is_slip_of, plain_name};
pub(crate) use stock::COPY_STOCK_ADVICE;
pub(crate) use text::{decode, quoted, read_bytes, read_text};

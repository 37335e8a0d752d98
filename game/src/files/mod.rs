//! Reading and writing files, and saying what is wrong with them.

mod binary;
pub(crate) mod disk;
mod document;
mod error;
mod forgiving;
mod names;
mod stock;
mod text;

pub use error::FileError;
pub use names::nearest;

pub(crate) use binary::{check_lengths, Binary, Field, Region, DEEPEST_REGION};
pub(crate) use document::{Entry, Table, Value};
pub(crate) use error::LineError;
pub(crate) use names::{is_slip_of, plain_name};
pub(crate) use stock::COPY_STOCK_ADVICE;
pub(crate) use text::{decode, quoted, read_bytes, read_text};

//! Reading a `.rgs`. The engine trusts every handle, length and number in one, and panics, hangs or reads past its
//! memory on a wrong one. So the file is looked through before the engine sees it.

mod damage;
mod hierarchy;
mod loading;
mod outline;
mod region;
mod values;

pub(super) use loading::{as_text, load};
pub(super) use outline::Outline;

//! The keys that an action has where a project gives it none.

use super::{Binding, Bindings};
use crate::files::{decode, Table};
use std::sync::LazyLock;

/// The file that `pawnkit-stock` copies into a project.
const FILE: &[u8] = include_bytes!("../../../data/input.toml");

/// Its faults are reported where it is a project's own file.
static BINDINGS: LazyLock<Bindings> = LazyLock::new(|| {
    let file = decode(FILE).and_then(|text| Table::parse(&text).ok());
    Bindings::read(&file.unwrap_or_default(), &mut Vec::new())
});

pub(super) fn stock_keys(action: &str, pawn: &str) -> Binding {
    let mut keys = Binding::default();
    BINDINGS.of(action, pawn).for_each(|newer| keys.replace_with(newer));
    keys
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::action::STOCK;

    #[test]
    fn every_stock_action_has_a_key() {
        for stock in STOCK {
            assert!(!stock_keys(stock.name, "").positive.is_empty(), "{}", stock.name);
        }
    }
}

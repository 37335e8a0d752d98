/// The cure for a missing file that the kit comes with.
pub(crate) const COPY_STOCK_ADVICE: &str =
    "If it is a stock file, run `pawnkit-stock` in the project's folder to copy it in \
    (get it with `cargo install --git URL pawnkit-stock`, where URL is that of the `pawnkit` dependency).";

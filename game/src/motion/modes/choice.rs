use super::{falling, walking, Footing, Going, Gone};

/// Takes a tick in the mode that `footing` calls for.
pub fn step(footing: &mut Footing, going: &Going) -> Gone {
    match footing.support {
        Some(support) => walking::step(footing, support, going),
        None => falling::step(footing, going),
    }
}

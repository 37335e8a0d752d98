use fyrox::core::visitor::{prelude::*, VisitorFlags};
use std::{
    ops::{Deref, DerefMut},
    sync::{
        atomic::{AtomicBool, Ordering},
        Arc,
    },
};

/// Has a visit read and write what goes over a network: `Live` state, and the settings that have been changed.
pub(crate) const FOR_NETWORK: VisitorFlags = VisitorFlags::from_bits_retain(1 << 30);

/// State that play changes. Hot reloads and snapshots keep it, and a server sends it to its clients. It is never saved
/// in a level or prefab, and a copy of the node starts without it. Mark the field `#[reflect(hidden)]`.
#[derive(Debug, Default)]
pub struct Live<T, const IS_SENT: bool = true>(T);

/// [`Live`] state that each machine keeps for itself: a secret of the server's, or what is only shown.
pub type Unsent<T> = Live<T, false>;

impl<T: Default, const IS_SENT: bool> Clone for Live<T, IS_SENT> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T: Visit + Default, const IS_SENT: bool> Visit for Live<T, IS_SENT> {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let is_for_network = visitor.flags.contains(FOR_NETWORK);
        if is_for_network && !IS_SENT {
            return Ok(());
        }
        if visitor.is_reading() {
            // It is absent from a file, and its shape may have changed in a reload.
            if self.0.visit(name, visitor).is_err() {
                self.0 = T::default();
            }
        } else if is_for_network || visitor.flags.contains(VisitorFlags::SERIALIZE_EVERYTHING) {
            self.0.visit(name, visitor)?;
        } else if let Some(Sighting(is_seen)) = visitor.blackboard.get() {
            is_seen.store(true, Ordering::Relaxed);
        }
        Ok(())
    }
}

/// Reflection does not see hidden fields, so a visit looks for them.
#[derive(Default)]
struct Sighting(AtomicBool);

/// Whether there is a [`Live`] anywhere in `value`.
pub(crate) fn has_live_state(value: &mut dyn Visit) -> bool {
    let sighting = Arc::new(Sighting::default());
    let mut visitor = Visitor::new();
    visitor.blackboard.register(sighting.clone());
    let _ = value.visit("Value", &mut visitor);
    sighting.0.load(Ordering::Relaxed)
}

impl<T, const IS_SENT: bool> Deref for Live<T, IS_SENT> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T, const IS_SENT: bool> DerefMut for Live<T, IS_SENT> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

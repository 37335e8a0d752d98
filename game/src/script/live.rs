use fyrox::core::visitor::{prelude::*, VisitorFlags};
use std::{
    ops::{Deref, DerefMut},
    sync::{
        atomic::{AtomicBool, Ordering},
        Arc,
    },
};

/// State that play changes. Hot reloads and snapshots keep it, but it is never saved in a level or prefab,
/// and a copy of the node starts without it. Mark the field `#[reflect(hidden)]`.
#[derive(Debug, Default)]
pub struct Live<T>(T);

impl<T: Default> Clone for Live<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T: Visit + Default> Visit for Live<T> {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        if visitor.is_reading() {
            // It is absent from a file, and its shape may have changed in a reload.
            if self.0.visit(name, visitor).is_err() {
                self.0 = T::default();
            }
        } else if let Some(Sighting(is_seen)) = visitor.blackboard.get() {
            is_seen.store(true, Ordering::Relaxed);
        } else if visitor.flags.contains(VisitorFlags::SERIALIZE_EVERYTHING) {
            self.0.visit(name, visitor)?;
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

impl<T> Deref for Live<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Live<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

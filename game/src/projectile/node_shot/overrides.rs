//! Values that play puts in place of a projectile's settings, which it never writes.

use pawnkit::prelude::*;

/// Calls a macro with the fields that a `Flight` has too, after any others that are given.
macro_rules! flight_fields {
    ($then:ident $(, $other:ident: $type:ty)*) => {
        $then! {
            $($other: $type,)*
            max_speed: f32,
            gravity_scale: f32,
            drag: f32,
            radius: f32,
            sweep: bool,
            should_bounce: bool,
            bounciness: f32,
            friction: f32,
            angle_affects_friction: bool,
            min_bounce_speed: f32,
            stop_speed: f32,
            max_step: f32,
            max_iterations: u32,
            bounce_iterations: u32,
            plane_normal: Vec3
        }
    };
}

/// The same with every field that can be overridden.
macro_rules! overridden_fields {
    ($then:ident) => {
        flight_fields!($then, velocity: Vec3, initial_speed: f32, local_space: bool, homing_target: Handle<Node>);
    };
}

pub(super) use {flight_fields, overridden_fields};

macro_rules! define {
    ($($field:ident: $type:ty),*) => {
        #[derive(Debug, Default, Visit)]
        #[visit(optional)]
        pub(super) struct Overrides {
            $(pub $field: Override<$type>,)*
        }
    };
}

overridden_fields!(define);

/// Stands in for a setting until that is next written, so whichever was set last counts.
#[derive(Debug, Default, Visit)]
pub(super) struct Override<T: Visit> {
    is_set: bool,
    value: T,
    setting_was: T,
    /// A prefab's instance starts unmodified, so even a write of the same value shows.
    setting_was_modified: bool,
}

impl<T: Copy + PartialEq + Visit> Override<T> {
    pub fn set(&mut self, setting: &Setting<T>, value: T) {
        *self = Self { is_set: true, value, setting_was: **setting, setting_was_modified: setting.is_modified() };
    }

    /// The value in force.
    pub fn or(&self, setting: &Setting<T>) -> T {
        if self.holds(setting) {
            self.value
        } else {
            **setting
        }
    }

    /// So that it does not come back if the setting is later put back as it was.
    pub fn lapse_if_written(&mut self, setting: &Setting<T>) {
        self.is_set = self.holds(setting);
    }

    fn holds(&self, setting: &Setting<T>) -> bool {
        self.is_set && **setting == self.setting_was && setting.is_modified() == self.setting_was_modified
    }
}

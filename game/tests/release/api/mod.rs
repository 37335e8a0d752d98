//! Every public item of the release, as a game could use it. It passes by compiling, so never edit it to do so.
//!
//! Left out are the constants that the engine's `Reflect` derives for the names of private fields.

// Nothing here is called, and each type is spelt out in full.
#![allow(dead_code, clippy::type_complexity, clippy::needless_lifetimes, clippy::extra_unused_lifetimes)]

macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        check::<$type>();
    }};
}

/// Public fields. Unlike a reference, a pointer to a `Setting` does not pass for one to its value.
macro_rules! has {
    ($type:ty: $($field:ident: $field_type:ty),+ $(,)?) => {
        let _ = |value: &$type| {
            $(let _: *const $field_type = &raw const value.$field;)+
        };
    };
}

/// The fields of a struct that a game can write as a literal.
macro_rules! has_only {
    ($name:ident: $($field:ident: $field_type:ty),+ $(,)?) => {
        has! { $name: $($field: $field_type),+ }
        let _ = |$($field: $field_type),+| $name { $($field),+ };
    };
}

/// Variants of an enum that may gain more.
macro_rules! may_be {
    ($name:ident: $($variant:ident),+) => {
        $(let _: $name = $name::$variant;)+
    };
}

/// The variants of an enum that a game can match without a wildcard.
macro_rules! is_only {
    ($name:ident: $($variant:ident),+) => {
        let _ = |value: $name| match value {
            $($name::$variant => {})+
        };
    };
}

mod control;
mod hot;
mod input;
mod level;
mod math;
mod motion;
mod nodes;
mod part;
mod parts;
mod pawns;
mod playground;
mod prelude;
mod projectile;
mod root;
mod script;
mod sweep;

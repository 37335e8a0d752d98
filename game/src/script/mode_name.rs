use crate::engine::*;
use fyrox::core::arrayvec::ArrayString;
use std::{fmt, ops::Deref};

/// The name of a way of moving, such as "swim", as a small plain value. It is used as a `str` is.
#[derive(Clone, Copy, Default, Eq, PartialEq)]
pub struct ModeName(ArrayString<{ Self::LONGEST }>);

impl ModeName {
    /// In bytes.
    pub const LONGEST: usize = 20;

    /// As much of `name` as fits.
    pub fn new(name: &str) -> Self {
        Self(ArrayString::from(&name[..name.floor_char_boundary(Self::LONGEST)]).unwrap_or_default())
    }
}

impl Deref for ModeName {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl PartialEq<&str> for ModeName {
    fn eq(&self, other: &&str) -> bool {
        **self == **other
    }
}

impl fmt::Debug for ModeName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(&**self, out)
    }
}

impl Visit for ModeName {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut text = self.to_string();
        text.visit(name, visitor)?;
        *self = Self::new(&text);
        Ok(())
    }
}

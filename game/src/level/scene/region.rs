//! A scene's text as regions and fields. The engine's own reader lets nobody walk through them.

use super::damage::damaged;
use crate::files::DEEPEST_REGION;
use std::str::FromStr;

/// Written `name<kind:value>`.
pub(super) struct Field<'a> {
    pub name: &'a str,
    pub kind: &'a str,
    pub value: &'a str,
}

/// Written `name[fields]{children}`.
pub(super) struct Region<'a> {
    pub name: &'a str,
    pub line: usize,
    pub fields: Vec<Field<'a>>,
    pub children: Vec<Region<'a>>,
}

impl<'a> Region<'a> {
    /// The one that holds all the others.
    pub fn parse(text: &'a str) -> Result<Self, String> {
        let mut parser = Parser { rest: text, line: 1 };
        let top = parser.until(';').and_then(|_version| parser.region(0));
        top.ok_or_else(|| damaged(format!("at line {}; it has {} bytes", parser.line, text.len())))
    }

    pub fn field(&self, name: &str) -> Option<&'a str> {
        self.fields.iter().find(|field| field.name == name).map(|field| field.value)
    }

    pub fn parsed<T: FromStr>(&self, name: &str) -> Option<T> {
        self.field(name)?.parse().ok()
    }

    /// The region at a path such as `Scene/Graph`.
    pub fn at(&self, path: &str) -> Option<&Self> {
        path.split('/').try_fold(self, |region, name| region.children.iter().find(|child| child.name == name))
    }

    /// Itself and all that is in it, in the file's order.
    pub fn all(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || waiting.pop().inspect(|region| waiting.extend(region.children.iter().rev())))
    }

    /// In a node's record, the part that every kind of node has.
    pub fn base(&self) -> Option<&Self> {
        self.all().find(|region| region.field("IsResourceInstance").is_some())
    }

    pub fn node_name(&self) -> &'a str {
        self.base().and_then(|base| base.field("Name")).unwrap_or_default()
    }
}

struct Parser<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Parser<'a> {
    fn advance(&mut self, length: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(length);
        self.line += passed.matches('\n').count();
        self.rest = rest;
        passed
    }

    /// What comes before the next `stop`, which is passed too.
    fn until(&mut self, stop: char) -> Option<&'a str> {
        let before = self.advance(self.rest.find(stop)?);
        self.advance(1);
        Some(before.trim())
    }

    /// The same for a name. The engine would pass over whatever follows a space in one.
    fn word_until(&mut self, stop: char) -> Option<&'a str> {
        self.until(stop).map(|text| text.split_ascii_whitespace().next().unwrap_or_default())
    }

    fn passes(&mut self, mark: char) -> bool {
        self.advance(self.rest.len() - self.rest.trim_ascii_start().len());
        self.rest.starts_with(mark) && !self.advance(1).is_empty()
    }

    fn region(&mut self, depth: usize) -> Option<Region<'a>> {
        (depth < DEEPEST_REGION).then_some(())?;
        let name = self.word_until('[')?;
        let mut region = Region { name, line: self.line, fields: Vec::new(), children: Vec::new() };
        while !self.passes(']') {
            region.fields.push(self.field()?);
        }
        self.passes('{').then_some(())?;
        while !self.passes('}') {
            region.children.push(self.region(depth + 1)?);
        }
        Some(region)
    }

    fn field(&mut self) -> Option<Field<'a>> {
        let name = self.word_until('<')?;
        let kind = self.word_until(':')?;
        let quoted = if kind == "str" { Some(self.quoted()?) } else { None };
        let plain = self.until('>')?;
        Some(Field { name, kind, value: quoted.unwrap_or(plain) })
    }

    fn quoted(&mut self) -> Option<&'a str> {
        self.until('"')?;
        let (end, _) = self.rest.match_indices('"').find(|&(at, _)| !self.rest[..at].ends_with('\\'))?;
        let text = self.advance(end);
        self.advance(1);
        Some(text)
    }
}

//! The engine's binary format as regions and fields. Its own reader lets nobody walk through them, and allocates each
//! length before it looks whether the file is that long.

/// The magic and the version.
const HEADER: usize = 8;
/// The deepest nesting in a file, which the engine reads by recursion.
pub(crate) const DEEPEST_REGION: usize = 200;
const U32_KIND: u8 = 5;
const BLOB_KIND: u8 = 14;

pub(crate) fn check_lengths(bytes: &[u8]) -> Result<(), String> {
    let mut rest = Rest(bytes);
    let walked = rest.take(HEADER).and_then(|_| rest.pass_region(0));
    walked.ok_or_else(|| format!("at byte {} of {}", bytes.len() - rest.0.len(), bytes.len()))
}

/// A whole file.
#[derive(Clone, Debug)]
pub(crate) struct Binary<'a> {
    header: &'a [u8],
    pub top: Region<'a>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Region<'a> {
    pub name: &'a [u8],
    pub fields: Vec<Field<'a>>,
    pub children: Vec<Region<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Field<'a> {
    pub name: &'a [u8],
    /// Its kind, then its value.
    stored: &'a [u8],
}

impl<'a> Binary<'a> {
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let mut rest = Rest(bytes);
        Some(Self { header: rest.take(HEADER)?, top: rest.region(0)? })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.header.to_vec();
        self.top.write(&mut bytes);
        bytes
    }
}

impl<'a> Region<'a> {
    pub fn field(&self, name: &[u8]) -> Option<&Field<'a>> {
        self.fields.iter().find(|field| field.name == name)
    }

    pub fn child(&self, name: &[u8]) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn child_or_new(&mut self, name: &'a [u8]) -> &mut Self {
        let place = self.children.iter().position(|child| child.name == name).unwrap_or(self.children.len());
        if place == self.children.len() {
            self.children.push(Self { name, fields: Vec::new(), children: Vec::new() });
        }
        &mut self.children[place]
    }

    pub fn set(&mut self, field: Field<'a>) {
        self.fields.retain(|old| old.name != field.name);
        self.fields.push(field);
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        write_text(self.name, bytes);
        write_count(self.fields.len(), bytes);
        for field in &self.fields {
            write_text(field.name, bytes);
            bytes.extend(field.stored);
        }
        write_count(self.children.len(), bytes);
        self.children.iter().for_each(|child| child.write(bytes));
    }
}

impl<'a> Field<'a> {
    /// With the value that `bytes` begin with, which is taken off them.
    pub fn take(name: &'a [u8], bytes: &mut &'a [u8]) -> Option<Self> {
        let mut rest = Rest(bytes);
        let field = rest.value(name)?;
        *bytes = rest.0;
        Some(field)
    }

    /// Its kind, then its value.
    pub fn stored(&self) -> &'a [u8] {
        self.stored
    }

    /// Whether none of its numbers is NaN.
    pub fn is_sound(&self) -> bool {
        let [kind, value @ ..] = self.stored else { return false };
        match kind {
            9 | 11..=13 | 16..=18 | 20 | 22 => {
                !value.as_chunks().0.iter().any(|&bytes| f32::from_le_bytes(bytes).is_nan())
            }
            10 | 23..=25 => !value.as_chunks().0.iter().any(|&bytes| f64::from_le_bytes(bytes).is_nan()),
            _ => true,
        }
    }

    pub const fn stored_u32(number: u32) -> [u8; 5] {
        let [first, second, third, fourth] = number.to_le_bytes();
        [U32_KIND, first, second, third, fourth]
    }

    pub fn as_u32(&self) -> Option<u32> {
        Some(u32::from_le_bytes(self.stored.strip_prefix(&[U32_KIND])?.try_into().ok()?))
    }

    pub fn as_blob(&self) -> Option<&'a [u8]> {
        Rest(self.stored.strip_prefix(&[BLOB_KIND])?).text()
    }
}

fn write_count(count: usize, bytes: &mut Vec<u8>) {
    bytes.extend((count as u32).to_le_bytes());
}

fn write_text(text: &[u8], bytes: &mut Vec<u8>) {
    write_count(text.len(), bytes);
    bytes.extend(text);
}

struct Rest<'a>(&'a [u8]);

impl<'a> Rest<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    fn count(&mut self) -> Option<usize> {
        self.array().map(|bytes| u32::from_le_bytes(bytes) as usize)
    }

    fn text(&mut self) -> Option<&'a [u8]> {
        self.count().and_then(|length| self.take(length))
    }

    /// Keeps nothing, as a scene may be large.
    fn pass_region(&mut self, depth: usize) -> Option<()> {
        (depth < DEEPEST_REGION).then_some(())?;
        self.text()?;
        (0..self.count()?).try_for_each(|_| self.field().map(drop))?;
        (0..self.count()?).try_for_each(|_| self.pass_region(depth + 1))
    }

    fn region(&mut self, depth: usize) -> Option<Region<'a>> {
        (depth < DEEPEST_REGION).then_some(())?;
        Some(Region {
            name: self.text()?,
            fields: (0..self.count()?).map(|_| self.field()).collect::<Option<_>>()?,
            children: (0..self.count()?).map(|_| self.region(depth + 1)).collect::<Option<_>>()?,
        })
    }

    fn field(&mut self) -> Option<Field<'a>> {
        self.text().and_then(|name| self.value(name))
    }

    /// The numbers are the engine's, for the kinds of field.
    fn value(&mut self, name: &'a [u8]) -> Option<Field<'a>> {
        let start = self.0;
        let [kind] = self.array()?;
        let length = match usize::from(kind) {
            1 | 2 | 15 => 1,
            3 | 4 => 2,
            5 | 6 | 9 => 4,
            7 | 8 | 10 | 17 | 20 => 8,
            11 => 12,
            12 | 18 | 19 | 22 => 16,
            16 => 36,
            13 => 64,
            14 | 50 => self.count()?,
            21 => {
                // Its type, and the size of an element.
                self.take(5)?;
                usize::try_from(u64::from_le_bytes(self.array()?)).ok()?
            }
            // Vectors of 2, 3 and 4, of one kind of number after another.
            vector @ 23..=49 => [8, 1, 1, 2, 2, 4, 4, 8, 8][(vector - 23) / 3] * (2 + (vector - 23) % 3),
            _ => return None,
        };
        self.take(length)?;
        Some(Field { name, stored: &start[..start.len() - self.0.len()] })
    }
}

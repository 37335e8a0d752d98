//! The pool's shots, oldest first, and how they are stored.

use super::ShotKind;
use fyrox::core::visitor::BinaryBlob;
use pawnkit::{motion::flight::Shot, prelude::*};

const WORD_BYTES: usize = size_of::<u64>();
/// A shot's own words, then its kind, shooter and age.
const WORDS: usize = Shot::WORDS + 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct PooledShot {
    pub shot: Shot,
    pub kind: ShotKind,
    pub shooter: Handle<Node>,
    pub age: f32,
}

#[derive(Debug, Default)]
pub(super) struct PooledShots {
    list: Vec<PooledShot>,
    /// How many at the front have been replaced. They are dropped together, as that moves all the rest.
    replaced: usize,
}

impl PooledShots {
    /// In place of the oldest, if there are `capacity` already.
    pub fn add(&mut self, shot: PooledShot, capacity: usize) {
        self.list.push(shot);
        self.replaced = self.list.len().saturating_sub(capacity);
        if self.replaced >= capacity {
            self.drop_replaced();
        }
    }

    pub fn all(&self) -> &[PooledShot] {
        &self.list[self.replaced..]
    }

    pub fn all_mut(&mut self) -> &mut Vec<PooledShot> {
        self.drop_replaced();
        &mut self.list
    }

    fn drop_replaced(&mut self) {
        self.list.drain(..std::mem::take(&mut self.replaced));
    }
}

/// As one blob: the visitor's time grows with the square of the number of regions in a list.
impl Visit for PooledShots {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut bytes = Vec::<u8>::new();
        if !visitor.is_reading() {
            bytes.extend(self.all().iter().flat_map(PooledShot::words).flat_map(u64::to_le_bytes));
        }
        BinaryBlob { vec: &mut bytes }.visit(name, visitor)?;
        if visitor.is_reading() {
            let list: Option<Vec<PooledShot>> = bytes.chunks(WORDS * WORD_BYTES).map(PooledShot::from_bytes).collect();
            *self = Self::default();
            self.list = list.ok_or_else(|| VisitError::User("the pooled shots are damaged".to_owned()))?;
        }
        Ok(())
    }
}

impl PooledShot {
    fn words(&self) -> impl Iterator<Item = u64> {
        let own: [u64; 3] = [self.kind.0.into(), self.shooter.encode_to_u128() as u64, self.age.to_bits().into()];
        self.shot.to_bits().into_iter().chain(own)
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let words: [[u8; WORD_BYTES]; WORDS] = bytes.as_chunks().0.try_into().ok()?;
        let [shot @ .., kind, shooter, age] = words.map(u64::from_le_bytes);
        Some(Self {
            shot: Shot::from_bits(shot)?,
            kind: ShotKind(kind.try_into().ok()?),
            shooter: Handle::decode_from_u128(shooter.into()),
            age: f32::from_bits(age.try_into().ok()?),
        })
    }
}

//! A glTF's typed arrays as plain numbers, whatever their packing.

use super::file::File;
use crate::{level::limits::LARGEST, math::Vec3};
use gltf::{
    accessor::{DataType, Dimensions, Item, Iter},
    buffer::View,
    Accessor,
};

/// Rows of numbers: one vertex attribute, or an animation's keys.
#[derive(Clone, Debug)]
pub(super) struct Column {
    pub width: usize,
    pub numbers: Vec<f32>,
}

impl Column {
    pub fn filled(row: &[f32], count: usize) -> Self {
        Self { width: row.len(), numbers: row.repeat(count) }
    }

    /// From numbers as `accessor` stores them.
    pub fn unpacked(mut numbers: Vec<f32>, accessor: &Accessor) -> Result<Self, String> {
        if accessor.normalized() {
            let full_scale = full_scale(accessor.data_type());
            numbers.iter_mut().for_each(|number| *number = (*number / full_scale).max(-1.0));
        }
        match numbers.iter().find(|number| number.is_nan() || number.abs() > LARGEST) {
            Some(bad) => Err(format!("`accessors[{}]` holds the number {bad:e}. Export it again.", accessor.index())),
            None => Ok(Self { width: accessor.dimensions().multiplicity(), numbers }),
        }
    }

    pub fn len(&self) -> usize {
        self.numbers.len() / self.width
    }

    pub fn row(&self, index: usize) -> &[f32] {
        &self.numbers[index * self.width..][..self.width]
    }

    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.numbers.chunks_exact_mut(self.width)
    }

    pub fn vector(&self, index: usize) -> Vec3 {
        Vec3::from_column_slice(&self.row(index)[..3])
    }

    pub fn picked(&self, rows: &[u32]) -> Self {
        Self { numbers: rows.iter().flat_map(|&row| self.row(row as usize)).copied().collect(), ..*self }
    }
}

fn full_scale(kind: DataType) -> f32 {
    match kind {
        DataType::I8 => i8::MAX.into(),
        DataType::U8 => u8::MAX.into(),
        DataType::I16 => i16::MAX.into(),
        DataType::U16 => u16::MAX.into(),
        DataType::U32 | DataType::F32 => 1.0,
    }
}

impl File {
    pub fn column(&self, accessor: &Accessor) -> Result<Column, String> {
        Column::unpacked(self.numbers(accessor, |number| number as f32)?, accessor)
    }

    pub fn indices(&self, accessor: &Accessor) -> Result<Vec<u32>, String> {
        self.numbers(accessor, |number| number as u32)
    }

    pub fn bytes(&self, view: &View) -> &[u8] {
        &self.buffers[view.buffer().index()][view.offset()..][..view.length()]
    }

    fn numbers<N>(&self, accessor: &Accessor, cast: fn(f64) -> N) -> Result<Vec<N>, String> {
        let refusal = |cause: &str| format!("`accessors[{}]` {cause}", accessor.index());
        let width = accessor.dimensions().multiplicity();
        if !is_within_its_views(accessor) {
            return Err(refusal("reaches past its data. Export it again."));
        }
        self.budget.spend(accessor.count(), width * size_of::<N>()).map_err(|cause| refusal(&cause))?;
        if accessor.count() == 0 || (accessor.view().is_none() && accessor.sparse().is_none()) {
            return Ok((0..accessor.count() * width).map(|_| cast(0.0)).collect());
        }
        let numbers = match accessor.data_type() {
            DataType::I8 => self.read::<i8, N>(accessor, cast),
            DataType::U8 => self.read::<u8, N>(accessor, cast),
            DataType::I16 => self.read::<i16, N>(accessor, cast),
            DataType::U16 => self.read::<u16, N>(accessor, cast),
            DataType::U32 => self.read::<u32, N>(accessor, cast),
            DataType::F32 => self.read::<f32, N>(accessor, cast),
        };
        numbers.ok_or_else(|| refusal("has the wrong type. Export it again."))
    }

    fn read<T: Item + Copy + Into<f64>, N>(&self, accessor: &Accessor, cast: fn(f64) -> N) -> Option<Vec<N>> {
        let cast = |number: T| cast(number.into());
        Some(match accessor.dimensions() {
            Dimensions::Scalar => self.rows::<T>(accessor)?.map(cast).collect(),
            Dimensions::Vec2 => self.rows::<[T; 2]>(accessor)?.flatten().map(cast).collect(),
            Dimensions::Vec3 => self.rows::<[T; 3]>(accessor)?.flatten().map(cast).collect(),
            Dimensions::Vec4 => self.rows::<[T; 4]>(accessor)?.flatten().map(cast).collect(),
            Dimensions::Mat4 => self.rows::<[[T; 4]; 4]>(accessor)?.flatten().flatten().map(cast).collect(),
            Dimensions::Mat2 | Dimensions::Mat3 => return None,
        })
    }

    fn rows<T: Item>(&self, accessor: &Accessor) -> Option<Iter<'_, T>> {
        Iter::new(accessor.clone(), |buffer| self.buffers.get(buffer.index()).map(Vec::as_slice))
    }
}

/// The crate's reader panics on a stride that is too short, and on a count of 0.
fn is_within_its_views(accessor: &Accessor) -> bool {
    let fits = |view: View, offset: usize, count: usize, size: usize| {
        let stride = view.stride().unwrap_or(size);
        let end = stride.saturating_mul(count.saturating_sub(1)).saturating_add(offset).saturating_add(size);
        stride >= size && (count == 0 || end <= view.length())
    };
    let is_base_within =
        accessor.view().is_none_or(|view| fits(view, accessor.offset(), accessor.count(), accessor.size()));
    is_base_within
        && accessor.sparse().is_none_or(|sparse| {
            let rows = sparse.indices();
            let values = sparse.values();
            sparse.count() > 0
                && fits(rows.view(), rows.offset(), sparse.count(), rows.index_type().size())
                && fits(values.view(), values.offset(), sparse.count(), accessor.size())
        })
}

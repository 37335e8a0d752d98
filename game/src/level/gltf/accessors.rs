//! A glTF's typed arrays, read whatever their packing and written back plainly.

use super::container::{whole, Document};
use serde_json::{json, Value};

const UNSIGNED_SHORT: usize = 5123;
const UNSIGNED_INT: usize = 5125;
const FLOAT: usize = 5126;
/// The most items in an array that has no bytes behind it.
const MOST_IMPLIED: usize = 50_000_000;

type Unpack = fn(&[u8]) -> f64;

/// One vertex attribute, or the indices.
#[derive(Clone, Debug)]
pub(super) struct Column {
    pub width: usize,
    pub numbers: Vec<f64>,
}

impl Column {
    pub fn len(&self) -> usize {
        self.numbers.len() / self.width
    }

    pub fn row(&self, index: usize) -> &[f64] {
        &self.numbers[index * self.width..][..self.width]
    }

    pub fn picked(&self, rows: &[usize]) -> Self {
        Self { numbers: rows.iter().flat_map(|&row| self.row(row)).copied().collect(), ..*self }
    }
}

impl Document {
    pub fn column(&self, index: &Value) -> Result<Column, String> {
        self.try_column(index)
            .ok_or(format!("`accessors[{index}]` is missing, reaches past its data or holds a NaN. Export it again."))
    }

    /// Adds an accessor for the attribute `name`, or for indices if the name is empty.
    pub fn add_column(&mut self, name: &str, column: &Column) -> usize {
        let numbers = column.numbers.iter();
        let (component, bytes): (usize, Vec<u8>) = match name {
            "" => (UNSIGNED_INT, numbers.flat_map(|&number| (number as u32).to_le_bytes()).collect()),
            "JOINTS_0" => (UNSIGNED_SHORT, numbers.flat_map(|&number| (number as u16).to_le_bytes()).collect()),
            _ => (FLOAT, numbers.flat_map(|&number| (number as f32).to_le_bytes()).collect()),
        };
        let kind = if column.width == 1 { "SCALAR".to_owned() } else { format!("VEC{}", column.width) };
        let mut accessor = json!({"bufferView": self.add_view(&bytes), "componentType": component, "count": column.len(), "type": kind});
        for (limit, pick) in
            [("min", f64::min as fn(f64, f64) -> f64), ("max", f64::max)].into_iter().filter(|_| name == "POSITION")
        {
            let along = |axis: usize| column.numbers.iter().skip(axis).step_by(column.width).copied().reduce(pick);
            accessor[limit] = json!([along(0), along(1), along(2)]);
        }
        self.push("accessors", accessor)
    }

    fn try_column(&self, index: &Value) -> Option<Column> {
        let accessor = self.list("accessors").get(whole(index)?)?;
        let width = ["SCALAR", "VEC2", "VEC3", "VEC4"].iter().position(|kind| accessor["type"] == *kind)? + 1;
        let count = whole(&accessor["count"])?;
        let mut numbers = match accessor["bufferView"].is_null() {
            true => vec![0.0; (count <= MOST_IMPLIED).then_some(count)? * width],
            false => self.numbers(accessor, accessor, count, width)?,
        };
        if let Some(changed) = whole(&accessor["sparse"]["count"]) {
            let (rows, values) = (&accessor["sparse"]["indices"], &accessor["sparse"]["values"]);
            for (row, values) in self
                .numbers(rows, rows, changed, 1)?
                .into_iter()
                .zip(self.numbers(values, accessor, changed, width)?.chunks(width))
            {
                numbers.get_mut(row as usize * width..)?.get_mut(..width)?.copy_from_slice(values);
            }
        }
        numbers.iter().all(|number| number.is_finite()).then_some(Column { width, numbers })
    }

    /// `place` says where they are, and `format` how each is packed.
    fn numbers(&self, place: &Value, format: &Value, count: usize, width: usize) -> Option<Vec<f64>> {
        let (size, full_scale, read): (usize, f64, Unpack) = match whole(&format["componentType"])? {
            5120 => (1, 127.0, |bytes| f64::from(bytes[0] as i8)),
            5121 => (1, 255.0, |bytes| f64::from(bytes[0])),
            5122 => (2, 32767.0, |bytes| f64::from(i16::from_le_bytes([bytes[0], bytes[1]]))),
            UNSIGNED_SHORT => (2, 65535.0, |bytes| f64::from(u16::from_le_bytes([bytes[0], bytes[1]]))),
            UNSIGNED_INT => (4, 1.0, |bytes| f64::from(u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]))),
            FLOAT => (4, 1.0, |bytes| f64::from(f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]))),
            _ => return None,
        };
        let scale = if format["normalized"] == true { full_scale } else { 1.0 };
        let bytes = self.view(&place["bufferView"])?.get(whole(&place["byteOffset"]).unwrap_or(0)..)?;
        let stride =
            whole(&self.list("bufferViews")[whole(&place["bufferView"])?]["byteStride"]).unwrap_or(0).max(size * width);
        let offsets = (0..count).flat_map(|row| (0..width).map(move |part| row * stride + part * size));
        offsets.map(|offset| Some(read(bytes.get(offset..offset + size)?) / scale)).collect()
    }
}

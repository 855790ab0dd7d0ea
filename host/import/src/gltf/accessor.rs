//! Reads glTF accessors, with every offset checked.

use super::container::Container;
use gltf::{
    Accessor,
    accessor::{DataType, sparse::IndexType},
};
use moonseed_base::{Error, MAX_MAGNITUDE, Result, fail};

/// Reads the first `N` components of each element. A fourth that it lacks is 1, as a colour's alpha is.
pub fn read_floats<const N: usize>(file: &Container, accessor: &Accessor) -> Result<Vec<[f32; N]>> {
    if accessor.dimensions().multiplicity() < N.min(3) {
        fail!("accessor {} is of the wrong type for its use", accessor.index());
    }
    let (data_type, normalised) = (accessor.data_type(), accessor.normalized());
    read(file, accessor, |element| {
        let mut parts = element.chunks_exact(data_type.size()).map(|bytes| float(bytes, data_type, normalised));
        std::array::from_fn(|_| parts.next().unwrap_or(1.0))
    })
}

/// All the components of all the elements, which must be finite.
pub fn read_numbers(file: &Container, accessor: &Accessor) -> Result<Vec<f32>> {
    read_first_numbers(file, accessor, usize::MAX)
}

/// Likewise for at most so many. The rest may be anything.
pub fn read_first_numbers(file: &Container, accessor: &Accessor, count: usize) -> Result<Vec<f32>> {
    let mut numbers = match accessor.dimensions().multiplicity() {
        1 => read_floats::<1>(file, accessor)?.into_flattened(),
        3 => read_floats::<3>(file, accessor)?.into_flattened(),
        4 => read_floats::<4>(file, accessor)?.into_flattened(),
        16 => read_floats::<16>(file, accessor)?.into_flattened(),
        _ => fail!("accessor {} is of the wrong type for its use", accessor.index()),
    };
    numbers.truncate(count);
    if !numbers.iter().all(|number| number.abs() <= MAX_MAGNITUDE) {
        fail!("accessor {} has a number that is NaN, infinite or beyond 1e9", accessor.index());
    }
    Ok(numbers)
}

pub fn read_indices(file: &Container, accessor: &Accessor) -> Result<Vec<u32>> {
    if accessor.dimensions().multiplicity() != 1 || accessor.data_type() == DataType::F32 {
        fail!("accessor {} is used as indices but does not hold whole numbers", accessor.index());
    }
    read(file, accessor, unsigned)
}

fn unsigned(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | u32::from(byte))
}

fn float(bytes: &[u8], data_type: DataType, normalised: bool) -> f32 {
    let bits = unsigned(bytes);
    let (value, largest) = match data_type {
        DataType::F32 => return f32::from_bits(bits),
        DataType::I8 => (f32::from(bits as i8), 127.0),
        DataType::U8 => (bits as f32, 255.0),
        DataType::I16 => (f32::from(bits as i16), 32767.0),
        DataType::U16 => (bits as f32, 65535.0),
        DataType::U32 => (bits as f32, u32::MAX as f32),
    };
    if normalised { (value / largest).max(-1.0) } else { value }
}

fn read<T: Clone>(file: &Container, accessor: &Accessor, decode: impl Fn(&[u8]) -> T) -> Result<Vec<T>> {
    let (count, size) = (accessor.count(), accessor.size());
    let overrun = || Error::new(format!("accessor {} reaches past the end of its data", accessor.index()));
    let spend =
        || file.budget.spend(count, size_of::<T>()).map_err(|it| it.context(format!("accessor {}", accessor.index())));
    let mut values: Vec<T> = match accessor.view() {
        Some(view) => {
            let stride = view.stride().unwrap_or(size);
            let all = elements(file.view(&view)?, accessor.offset(), stride, size, count).ok_or_else(overrun)?;
            spend().map(|()| all.map(&decode).collect())?
        }
        None => spend().map(|()| vec![decode(&vec![0; size]); count])?,
    };
    if let Some(sparse) = accessor.sparse() {
        let (places, patches) = (sparse.indices(), sparse.values());
        let width = match places.index_type() {
            IndexType::U8 => 1,
            IndexType::U16 => 2,
            IndexType::U32 => 4,
        };
        let places = elements(file.view(&places.view())?, places.offset(), width, width, sparse.count());
        let patches = elements(file.view(&patches.view())?, patches.offset(), size, size, sparse.count());
        for (place, patch) in places.ok_or_else(overrun)?.zip(patches.ok_or_else(overrun)?) {
            let Some(value) = values.get_mut(unsigned(place) as usize) else {
                fail!(
                    "accessor {}: sparse index {} is out of range for {count} elements",
                    accessor.index(),
                    unsigned(place)
                );
            };
            *value = decode(patch);
        }
    }
    Ok(values)
}

/// The bytes of each element, or `None` if the last would not fit.
fn elements(
    bytes: &[u8],
    offset: usize,
    stride: usize,
    size: usize,
    count: usize,
) -> Option<impl Iterator<Item = &[u8]>> {
    let end = count.saturating_sub(1).checked_mul(stride)?.checked_add(offset)?.checked_add(size)?;
    (count == 0 || end <= bytes.len()).then(|| (0..count).map(move |index| &bytes[offset + index * stride..][..size]))
}

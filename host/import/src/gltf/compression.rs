//! Unpacks buffer views that meshopt has compressed. Its decoders abort on a bad size, so each is checked first.

use crate::Budget;
use bytemuck::{cast_slice, cast_slice_mut};
use moonseed_base::{Error, Result, fail};
use serde_json::Value;
use std::borrow::Cow;

/// Of a buffer or a buffer view, under either of its names.
pub fn extension(object: &Value) -> Option<&Value> {
    ["EXT_meshopt_compression", "KHR_meshopt_compression"].iter().find_map(|name| object["extensions"].get(name))
}

pub fn unpack(extension: &Value, buffers: &[Cow<[u8]>], budget: &Budget) -> Result<Vec<u8>> {
    let number = |name: &str| extension[name].as_u64().map(|number| number as usize);
    let packed =
        || buffers.get(number("buffer")?)?.get(number("byteOffset").unwrap_or(0)..)?.get(..number("byteLength")?);
    let packed = packed().ok_or_else(|| Error::new("its compressed bytes reach past the end of their buffer"))?;
    let (count, stride) = (number("count").unwrap_or(0), number("byteStride").unwrap_or(0));
    let decode = match (extension["mode"].as_str().unwrap_or_default(), stride) {
        ("ATTRIBUTES", 4..=256) if stride % 4 == 0 => meshopt::ffi::meshopt_decodeVertexBuffer,
        ("TRIANGLES", 2 | 4) if count % 3 == 0 => meshopt::ffi::meshopt_decodeIndexBuffer,
        ("INDICES", 2 | 4) => meshopt::ffi::meshopt_decodeIndexSequence,
        (mode, _) => fail!("the compression mode '{mode}' cannot have {count} elements of {stride} bytes"),
    };
    budget.spend(count, stride)?;
    let mut words = vec![0_u32; (count * stride).div_ceil(4)];
    // SAFETY: `words` is aligned for any index and has room for `count` elements, the stride and the count are ones
    // that the decoder takes, and meshopt's decoders stay within `packed` whatever it holds. The safe wrappers want
    // the stride at compile time.
    #[allow(unsafe_code)]
    let status = unsafe { decode(words.as_mut_ptr().cast(), count, stride, packed.as_ptr(), packed.len()) };
    if status != 0 {
        fail!("its compressed bytes are damaged");
    }
    match (extension["filter"].as_str().unwrap_or("NONE"), stride) {
        ("NONE", _) => {}
        ("OCTAHEDRAL", 4) => meshopt::decode_filter_oct::<i8>(cast_slice_mut(&mut words)),
        ("OCTAHEDRAL", 8) => meshopt::decode_filter_oct::<i16>(cast_slice_mut(&mut words)),
        ("QUATERNION", 8) => meshopt::decode_filter_quat(cast_slice_mut(&mut words)),
        ("EXPONENTIAL", _) => meshopt::decode_filter_exp::<1>(cast_slice_mut(&mut words)),
        ("COLOR", 4) => meshopt::decode_filter_color::<u8>(cast_slice_mut(&mut words)),
        ("COLOR", 8) => meshopt::decode_filter_color::<u16>(cast_slice_mut(&mut words)),
        (filter, _) => fail!("the compression filter '{filter}' cannot have elements of {stride} bytes"),
    }
    Ok(cast_slice(&words)[..count * stride].to_vec())
}

//! Makes a compiled shader do the same on every GPU.

use anyhow::{Result, bail};
use std::collections::{HashMap, HashSet};

const HEADER_WORDS: usize = 5;
/// The header's word that all ids are below.
const ID_BOUND: usize = 3;

const OP_CAPABILITY: u32 = 17;
const OP_TYPE_BOOL: u32 = 20;
const OP_TYPE_MATRIX: u32 = 24;
const OP_TYPE_ARRAY: u32 = 28;
const OP_TYPE_STRUCT: u32 = 30;
const OP_TYPE_POINTER: u32 = 32;
const OP_CONSTANT_NULL: u32 = 46;
const OP_VARIABLE: u32 = 59;
/// The storage classes of global and of local variables.
const PRIVATE: u32 = 6;
const FUNCTION: u32 = 7;

/// What Vulkan promises and what `needs.rs` adds: matrices and shaders; arrays of images; queries and derivatives;
/// storage images; descriptor indexing; buffer addresses; helper invocations.
const CAPABILITIES: [u32; 13] = [0, 1, 29, 31, 50, 51, 49, 56, 5301, 5302, 5307, 5347, 5379];

/// Each one's first word has its length in the high half, and its opcode in the low.
fn instructions(code: &[u32]) -> impl Iterator<Item = &[u32]> {
    let mut rest = &code[HEADER_WORDS..];
    std::iter::from_fn(move || {
        let length = (*rest.first()? >> 16) as usize;
        rest.split_off(..length)
    })
}

/// Refuses what the device has not been opened with. One driver would run it all the same, and another crash.
pub(crate) fn check_capabilities(code: &[u32]) -> Result<()> {
    let declared = instructions(code).filter(|it| it[0] & 0xffff == OP_CAPABILITY).map(|it| it[1]);
    let Some(lacked) = declared.filter(|it| !CAPABILITIES.contains(it)).min() else { return Ok(()) };
    let what = match lacked {
        2 => "gl_PrimitiveID or gl_Layer",
        10 => "'double'",
        9 | 11 | 22 | 39 => "numbers of 8, 16 or 64 bits",
        32 | 33 => "clip or cull distances",
        35 | 52 => "shading by sample",
        61..=68 => "subgroups",
        other => &format!("SPIR-V's capability {other}"),
    };
    bail!("a shader cannot use {what}, which not every GPU has")
}

/// Starts at zero each variable that is given no value. A driver is otherwise free to put anything there.
pub(crate) fn zero_variables(code: &[u32]) -> Vec<u32> {
    // A type has no zero if it holds an address or an image. The zeros go by the types of pointers to them.
    let (mut out, mut has_zero, mut zeros) = (code[..HEADER_WORDS].to_vec(), HashSet::new(), HashMap::new());
    for instruction in instructions(code) {
        let start = out.len();
        out.extend_from_slice(instruction);
        match (instruction[0] & 0xffff, &instruction[1..]) {
            (OP_TYPE_BOOL..=OP_TYPE_MATRIX, &[id, ..]) => has_zero.extend([id]),
            (OP_TYPE_ARRAY, &[id, item, _]) if has_zero.contains(&item) => has_zero.extend([id]),
            (OP_TYPE_STRUCT, &[id, ref members @ ..]) if members.iter().all(|it| has_zero.contains(it)) => {
                has_zero.extend([id]);
            }
            (OP_TYPE_POINTER, &[id, PRIVATE | FUNCTION, pointee]) if has_zero.contains(&pointee) => {
                let zero = out[ID_BOUND];
                out[ID_BOUND] += 1;
                out.extend([3 << 16 | OP_CONSTANT_NULL, pointee, zero]);
                zeros.insert(id, zero);
            }
            (OP_VARIABLE, &[pointer, _, _]) if zeros.contains_key(&pointer) => {
                out[start] += 1 << 16;
                out.push(zeros[&pointer]);
            }
            _ => {}
        }
    }
    out
}

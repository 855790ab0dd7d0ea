//! The only unsafe code that touches Lua. Bound functions are raw C functions, which cost half of what mlua's do.
//!
//! Luau raises errors as C++ exceptions, which may pass through Rust frames but must never meet `catch_unwind`. So
//! each call has two halves. The first reads the stack and runs the host's code, under `catch_unwind` and with the host
//! borrowed; it calls nothing in Luau that can raise. The second pushes results that need memory, or raises, with nothing borrowed.
//! A function that calls back into Lua borrows nothing, and makes that call protected.

mod bulk;
mod callbacks;
mod calls;
mod collector;
mod debugging;
mod hashing;
mod heap;
mod insides;
mod install;
mod introspection;
mod placing;
mod prefetch;
mod realms;
mod stack;
mod ticker;
mod watchdog;

pub(crate) use callbacks::{Callback, Signature};
pub(crate) use calls::{Arguments, Context};
pub(crate) use collector::Collector;
pub(crate) use debugging::{Halt, Kept, lines_with_code, prepare_for_debugging};
pub(crate) use install::install;
pub(crate) use introspection::MEMORY_LIMIT;
pub(crate) use ticker::Ticker;
pub(crate) use watchdog::Watchdog;

/// Errors are blamed on the nearest caller outside this folder, and the watchdog never stops code inside it.
const ENGINE_FOLDER: &str = "scripts/engine/";

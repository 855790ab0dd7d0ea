//! What needs the calls of a POSIX system.

pub(crate) mod capture;
pub(crate) mod crash;

//! What needs the calls of a POSIX system.

pub(crate) mod capture;
pub(crate) mod clock;
pub(crate) mod crash;

//! The front ends, and the one tree that they all build.

mod comparands;
mod cursor;
pub(crate) mod groovy;
pub(crate) mod juel;
mod roots;
mod tree;

pub(crate) use roots::Roots;
pub(crate) use tree::*;

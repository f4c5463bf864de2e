//! Imports small databases that are written by hand. Those of real engines are tried in `conformance/import`.

mod instances;
mod old;
mod runs;
mod stories;
mod values;

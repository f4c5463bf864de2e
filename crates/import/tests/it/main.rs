//! Imports small databases made for these tests. Those of real engines are tried in `conformance/import`.

mod instances;
mod old;
mod runs;
mod stories;
mod values;

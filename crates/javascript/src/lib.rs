//! Sandboxed JavaScript for the Agendum workflow engine.

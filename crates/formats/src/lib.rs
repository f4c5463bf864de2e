//! Readers of process files for the Agendum workflow engine.

//! The SQLite back end of the Agendum workflow engine.

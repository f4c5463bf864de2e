//! Compiled process definitions for the Agendum workflow engine.

//! Values, expressions and scripts for the Agendum workflow engine.

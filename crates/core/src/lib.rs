//! The state machine of the Agendum workflow engine, free of I/O.

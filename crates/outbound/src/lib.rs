//! HTTP and mail tasks for the Agendum workflow engine.

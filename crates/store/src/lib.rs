//! What the Agendum workflow engine asks of a database.

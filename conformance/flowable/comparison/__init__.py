"""Compares the process API of a real Flowable server with Agendum's."""

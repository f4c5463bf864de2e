"""The proof that instances of the real engines can be imported and finished."""

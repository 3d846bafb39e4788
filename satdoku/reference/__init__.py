"""A solver that shares nothing with the encodings, so that it can check them."""

"""Rules as primitives.

A lowering takes cells from its rule, but never the test: each meaning is stated a second time
here, so that checking a solution against the rules is worth something.
"""

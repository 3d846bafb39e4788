"""The command line: argument handling over the public functions."""

"""Penpa+, an editor for any pencil puzzle."""

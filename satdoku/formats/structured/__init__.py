"""Readers of tables, JSON, XML and source code."""

"""Solving as a person does, step by step, and rating the difficulty."""

"""Exact decoders for the formats of other programs. Each loads when its sign is seen."""

"""The ways of listing a grid's cells that many formats share: rows, triples, candidates, prose."""

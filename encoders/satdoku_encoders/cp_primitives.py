"""Primitives as CP constraints."""

from satdoku_encoders.cp_builder import CpBuilder
from satdoku_encoders.primitives import Primitive


def add_primitive(builder: CpBuilder, primitive: Primitive) -> None:
    builder.all_different(primitive.cells)

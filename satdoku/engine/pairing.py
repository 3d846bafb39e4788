"""Matching an encoding with a backend that can take it."""

from satdoku.contracts import Backend, Encoder
from satdoku.contracts.registry import (
    BackendLike,
    EncoderLike,
    Pair,
    all_backends,
    all_encoders,
    find_backend,
    find_encoder,
)
from satdoku.engine import defaults
from satdoku.errors import UsageError
from satdoku.model.puzzle import Puzzle


def fits(encoder: Encoder, backend: Backend) -> bool:
    return encoder.kind in backend.abilities.kinds


def named_pair(encoding: EncoderLike, backend: BackendLike) -> Pair:
    """Raises UsageError, with the pairs that can work, if this one cannot."""
    pair = Pair(find_encoder(encoding), find_backend(backend))
    encoder, solver = pair.encoder.load(), pair.backend.load()
    solver.check()
    if not fits(encoder, solver):
        backends = ", ".join(each.name for each in all_backends() if fits(encoder, each))
        encodings = ", ".join(each.name for each in all_encoders() if fits(each, solver))
        encoding, backend = pair.encoder.name, pair.backend.name
        raise UsageError(
            f"the encoding {encoding} cannot run on the backend {backend}; "
            f"{encoding} runs on {backends}; {backend} takes {encodings}"
        )
    return pair


def choose_pair(
    puzzle: Puzzle,
    encoding: EncoderLike | None,
    backend: BackendLike | None,
    presolved: bool = True,
) -> Pair:
    if backend is not None:
        if encoding is None:
            encoding = defaults.encoding_for_backend(find_backend(backend).load(), puzzle)
    elif encoding is not None:
        backend = defaults.backend_for_encoder(find_encoder(encoding).load(), puzzle)
    else:
        encoding, backend = defaults.for_solving(puzzle, presolved)
    return named_pair(encoding, backend)

"""Forcing chains: a candidate goes if assuming it leads to a contradiction."""

from collections.abc import Iterable, Iterator
from itertools import count
from math import inf
from typing import NamedTuple

from satdoku.explain.candidates import Deduction, Move
from satdoku.explain.techniques.clues import deduction, failure, technique_of
from satdoku.explain.techniques.constraints import Restriction
from satdoku.explain.techniques.probing import Implication, Inference, Network, Probe
from satdoku.explain.techniques.worksheet import Worksheet
from satdoku.model.geometry import digits_of
from satdoku.rules.base import Unit

_MOST_OPEN_LEFTOVERS = 4
# Of cells, houses and constraints looked at in one search; and of masks held by its probes.
_MOST_WORK = 3_000_000
_MOST_MASKS = 4_000_000
# A chain that takes more rounds can have fewer links, so the search goes on a little.
_FURTHER_ROUNDS = 1


class _Chain(NamedTuple):
    probe: Probe
    links: dict[int, Implication]


def chains(grid: Worksheet) -> Iterator[Deduction]:
    network = Network(grid, [*grid.constraints(), *grid.leftovers(_MOST_OPEN_LEFTOVERS)])
    masks = grid.masks
    # A chain no longer than one that was needed before saves looking at every candidate again.
    known = [(cell, bit) for cell, bit in grid.refuted if bit & masks[cell] != masks[cell]]
    found = _search(grid, network, [each for each in known if masks[each[0]] & each[1]])
    found = [chain for chain in found if len(chain.links) <= grid.longest_chain]
    if not found:
        cells = sorted(network.open, key=lambda cell: masks[cell].bit_count())
        everything = [(cell, 1 << d - 1) for cell in cells for d in digits_of(masks[cell])]
        found = _search(grid, network, everything[: _MOST_MASKS // len(masks)])
    if found:
        longest = max(grid.longest_chain, min(len(chain.links) for chain in found))
        found = [chain for chain in found if len(chain.links) <= longest]
        grid.refuted = [(chain.probe.cell, chain.probe.bit) for chain in found]
        best = min(found, key=lambda each: (not _leaves_single(grid, each.probe), len(each.links)))
        yield _in_words(grid, best)


def _search(
    grid: Worksheet, network: Network, candidates: Iterable[tuple[int, int]]
) -> list[_Chain]:
    """All the probes advance together, so that the early contradictions are met first."""
    probes = [Probe(network, cell, bit) for cell, bit in candidates]
    found: list[_Chain] = []
    most_links, last_round, work = inf, inf, 0
    for number in count(1):
        for probe in probes:
            grid.check_time()
            work += probe.advance()
            if probe.contradictions and (links := probe.chain(most_links)):
                found.append(_Chain(probe, links))
                most_links = min(most_links, max(len(links), grid.longest_chain))
                further = _FURTHER_ROUNDS if len(links) > grid.longest_chain else 0
                last_round = min(last_round, number + further)
        probes = [probe for probe in probes if not probe.is_over]
        if not probes or number >= last_round or work > _MOST_WORK:
            break
    return found


def _leaves_single(grid: Worksheet, probe: Probe) -> bool:
    masks, bit = grid.masks, probe.bit
    return masks[probe.cell].bit_count() == 2 or any(
        sum(masks[cell] & bit for cell in unit.cells) == 2 * bit
        for unit in grid.units_of[probe.cell]
        if len(unit.cells) == grid.geometry.digit_count
    )


def _in_words(grid: Worksheet, chain: _Chain) -> Deduction:
    probe, links = chain
    order = {number: position for position, number in enumerate(links)}
    effects: dict[int, set[tuple[int, int]]] = {number: set() for number in links}
    for link in links.values():
        for cell, lost, by in link.premises:
            effects[by].update((cell, digit) for digit in digits_of(lost))
    told = []
    for number, link in links.items():
        if order[number] == len(links) - 1:
            technique, step = "contradiction", _contradiction(grid, link)
        else:
            technique, step = _inference(grid, probe, link, sorted(effects[number]), not number)
        told.append(Move(technique, step))
    name, symbol = grid.name(probe.cell), grid.symbol(probe.bit.bit_length(), probe.cell)
    sentence = f"Supposing that {name} is {symbol} leads to a contradiction, so it is not."
    cells = dict.fromkeys(cell for link in told for cell in link.deduction.cells)
    rules = dict.fromkeys(rule for link in told for rule in link.deduction.rules)
    remove = [(probe.cell, probe.bit.bit_length())]
    # What a link needs gone is what its cells lacked before the assumption.
    needs = [
        (1 << cell, mask & ~grid.masks[cell])
        for number, link in links.items()
        if number
        for cell, mask in _looked_at(link.inference)
    ]
    return Deduction(
        list(cells), sentence, (), remove, needs, rules=list(rules), chain=told, length=len(told)
    )


def _looked_at(inference: Inference) -> list[tuple[int, int]]:
    source, cell, bit, _ = inference
    if source is None:
        return [(cell, -1)]
    return [(each, bit if isinstance(source, Unit) else -1) for each in source.cells]


def _inference(
    grid: Worksheet, probe: Probe, link: Implication, remove: list[tuple[int, int]], is_first: bool
) -> tuple[str, Deduction]:
    source, cell, bit, _ = link.inference
    if isinstance(source, Restriction):
        own = probe.own_masks(source, link.premises)
        return technique_of(source, remove), deduction(grid, source, own, remove)
    digit = bit.bit_length()
    claim = f"{grid.name(cell)} is {grid.symbol(digit, cell)}"
    if is_first:
        technique, sentence = "assumption", f"Suppose that {claim}."
    elif source is None:
        technique, sentence = "naked-single", f"Then {claim}, its only candidate."
    else:
        technique, sentence = (
            "hidden-single",
            f"Then {claim}, the only place for it in {source.name}.",
        )
    elsewhere = [each for each in remove if each[0] != cell]
    return technique, Deduction([cell], sentence, [(cell, digit)], elsewhere)


def _contradiction(grid: Worksheet, link: Implication) -> Deduction:
    source, cell, bit, _ = link.inference
    if source is None:
        return Deduction([cell], f"But then {grid.name(cell)} has no candidate left.")
    if isinstance(source, Unit):
        places = [cell for cell, _ in grid.removable(source.cells, bit)]
        symbol = grid.symbols(bit)
        return Deduction(places, f"But then there is no place left for {symbol} in {source.name}.")
    return Deduction(source.cells, f"But {failure(source)}.", rules=source.rules)

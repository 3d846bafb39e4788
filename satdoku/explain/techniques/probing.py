"""Assuming one candidate, following what it forces, and keeping what a contradiction rests on."""

from collections.abc import Sequence
from typing import NamedTuple

from satdoku.explain.candidates import CandidateGrid
from satdoku.explain.techniques.constraints import Masks, Restriction
from satdoku.rules.base import Unit


class Inference(NamedTuple):
    """A digit that is forced, candidates that a constraint bans, or a contradiction."""

    # A house for a hidden single or a digit with no place; None for what one cell shows.
    source: Unit | Restriction | None
    cell: int
    bit: int
    # How many removals came before it.
    time: int


# A cell, the mask that it lost, and the number of the inference that took it.
Removal = tuple[int, int, int]


class Implication(NamedTuple):
    inference: Inference
    # The removals that it rests on.
    premises: list[Removal]


class Network:
    """The open cells of a grid, with the houses and constraints that each is in."""

    def __init__(self, grid: CandidateGrid, constraints: Sequence[Restriction]) -> None:
        self.masks = grid.masks
        self.constraints = constraints
        self.open = [cell for cell, digit in enumerate(grid.digits) if not digit]
        self.houses = [(house, grid.open_in(house), grid.lacking(house)) for house in grid.houses]
        self.peers = {cell: sorted(grid.peers(cell)) for cell in self.open}
        # Masks of the numbers of each cell's houses and constraints.
        self.houses_of = [0] * len(grid.masks)
        self.constraints_of = [0] * len(grid.masks)
        for number, (_, cells, _) in enumerate(self.houses):
            for cell in cells:
                self.houses_of[cell] |= 1 << number
        for number, constraint in enumerate(constraints):
            for cell in constraint.cells:
                self.constraints_of[cell] |= 1 << number


class Probe:
    """It advances in rounds, each of which draws only on those before it."""

    def __init__(self, network: Network, cell: int, bit: int) -> None:
        self.cell, self.bit = cell, bit
        self._network = network
        self.masks = network.masks.copy()
        self._inferences: list[Inference] = []
        self._removals: list[Removal] = []
        self._singles = [Inference(None, cell, bit, 0)]
        self._bans: list[tuple[Restriction, Sequence[tuple[int, int]], int]] = []
        self.placed: dict[int, int] = {}
        self.contradictions: list[Inference] = []

    @property
    def is_over(self) -> bool:
        return bool(self.contradictions) or not (self._singles or self._bans)

    def advance(self) -> int:
        """One round. Returns how many cells, houses and constraints it looked at."""
        start = len(self._removals)
        self._apply()
        network, masks, placed = self._network, self.masks, self.placed
        singles: list[Inference] = []
        self._singles, self._bans = singles, []
        now, houses, constraints = len(self._removals), 0, 0
        changed = {cell for cell, _, _ in self._removals[start:]}
        for cell in changed:
            mask = masks[cell]
            if not mask:
                self.contradictions.append(Inference(None, cell, 0, now))
            elif not mask & mask - 1 and cell not in placed:
                singles.append(Inference(None, cell, mask, now))
            houses |= network.houses_of[cell]
            constraints |= network.constraints_of[cell]
        work = len(changed) + houses.bit_count() + 4 * constraints.bit_count()
        while houses:
            houses ^= (lowest := houses & -houses)
            house, cells, lacking = network.houses[lowest.bit_length() - 1]
            once = twice = settled = 0
            for cell in cells:
                mask = masks[cell]
                twice |= once & mask
                once |= mask
                if not mask & mask - 1:
                    settled |= mask
            if missing := lacking & ~once:
                self.contradictions.append(Inference(house, -1, missing & -missing, now))
            elif hidden := once & ~twice & ~settled:
                for cell in cells:
                    if only := masks[cell] & hidden:
                        singles.append(Inference(house, cell, only & -only, now))
        while constraints and not self.contradictions:
            constraints ^= (lowest := constraints & -constraints)
            constraint = network.constraints[lowest.bit_length() - 1]
            bans = constraint.bans(constraint.read(masks))
            if bans is None:
                self.contradictions.append(Inference(constraint, -1, 0, now))
            elif bans:
                self._bans.append((constraint, bans, now))
        return work

    def _apply(self) -> None:
        masks, removals, inferences = self.masks, self._removals, self._inferences
        for single in self._singles:
            _, cell, bit, _ = single
            # If it has just lost the digit, the next look at its house will show that.
            if masks[cell] & bit and cell not in self.placed:
                number, self.placed[cell] = len(inferences), bit
                inferences.append(single)
                if masks[cell] != bit:
                    removals.append((cell, masks[cell] ^ bit, number))
                    masks[cell] = bit
                for peer in self._network.peers[cell]:
                    if masks[peer] & bit:
                        masks[peer] ^= bit
                        removals.append((peer, bit, number))
        for constraint, bans, time in self._bans:
            number = len(inferences)
            inferences.append(Inference(constraint, -1, 0, time))
            for cell, banned in bans:
                # A clash with a digit that was just placed is better told as a broken clue.
                if (lost := masks[cell] & banned) and cell not in self.placed:
                    masks[cell] ^= lost
                    removals.append((cell, lost, number))

    def chain(self, most_links: float) -> dict[int, Implication] | None:
        """The shortest way to one of its contradictions, by the numbers of the inferences."""
        shortest = None
        for contradiction in self.contradictions[:4]:
            if links := self._traced(contradiction, most_links):
                shortest, most_links = links, len(links) - 1
        return shortest

    def _traced(self, contradiction: Inference, most_links: float) -> dict[int, Implication] | None:
        inferences = [*self._inferences, contradiction]
        # For each inference that is needed, the removals for which it is.
        wanted: dict[int, list[Removal]] = {0: [], len(inferences) - 1: []}
        links = {}
        for number in reversed(range(len(inferences))):
            if number in wanted:
                premises = self._premises(inferences[number], wanted[number], wanted)
                for removal in premises:
                    wanted.setdefault(removal[2], []).append(removal)
                if len(wanted) > most_links:
                    return None
                links[number] = Implication(inferences[number], premises)
        return dict(reversed(links.items()))

    def _premises(
        self, inference: Inference, effects: list[Removal], wanted: dict[int, list[Removal]]
    ) -> list[Removal]:
        source, cell, bit, time = inference
        earlier = self._removals[:time]
        if source is None:
            return [each for each in earlier if each[0] == cell]
        if isinstance(source, Unit):
            return [(c, bit, by) for c, lost, by in earlier if lost & bit and c in source.cells]
        premises = [each for each in earlier if each[0] in source.cells]
        # Try to do without the inferences that nothing else needs, the latest first.
        for spare in sorted({by for _, _, by in premises}, key=lambda by: (by in wanted, -by)):
            fewer = [each for each in premises if each[2] != spare]
            if _covers(source, self.own_masks(source, fewer), effects):
                premises = fewer
        return premises

    def own_masks(self, constraint: Restriction, premises: list[Removal]) -> Masks:
        """The candidates of its cells after just these removals."""
        masks = {cell: self._network.masks[cell] for cell in constraint.cells}
        for cell, lost, _ in premises:
            masks[cell] &= ~lost
        return tuple(masks.values())


def _covers(constraint: Restriction, own: Masks, effects: list[Removal]) -> bool:
    """Whether it bans all of these; with none, whether it fails."""
    bans = constraint.bans(own)
    if bans is None or not effects:
        return bans is None and not effects
    banned: dict[int, int] = {}
    for cell, mask in bans:
        banned[cell] = banned.get(cell, 0) | mask
    return not any(lost & ~banned.get(cell, 0) for cell, lost, _ in effects)

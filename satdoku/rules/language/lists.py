"""Lists whose items, and even whose lengths, may depend on digits, as terms."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from satdoku.rules.language.terms import Scalar, Term, Terms, bounds
from satdoku.rules.language.vocabulary import Place

# A value, after the truth that says whether it is there.
Option = tuple[Scalar, Any]


class Items(NamedTuple):
    options: list[Option]
    # "list" or "tuple"; or the function that made it, if it compares as neither.
    kind: str = "list"
    # Of a generator: the truths that make it fail, each after the number of items before it.
    risks: Sequence[tuple[int, Scalar]] = ()

    @property
    def is_fixed(self) -> bool:
        return all(there == 1 for there, _ in self.options)


class OneOf(NamedTuple):
    """One of several cells or lists. No two options are true together."""

    options: list[Option]


class Undefined(Exception):
    """The formula is false if it gets here."""


class Misused(Exception):
    """Its text says what was needed."""


class ListTerms(Terms):
    def __init__(self, most_steps: int) -> None:
        super().__init__(most_steps)
        # What must be true for the part at hand to be reached.
        self._path: list[Scalar] = []
        # Any of these makes the formula false.
        self.failures: list[Scalar] = []

    def fail_if(self, truth: Scalar) -> None:
        if truth == 1:
            raise Undefined
        if truth != 0:
            self.failures.append(self.all_of([*self._path, truth]))

    def given(self, truth: Scalar, work: Callable[..., Any], *arguments: Any) -> list[Option]:
        """The result of work that is done only if the truth holds. Empty if there is none."""
        if truth == 0:
            return []
        self._path.append(truth)
        try:
            return [(truth, work(*arguments))]
        except Undefined:
            self.failures.append(self.all_of(self._path))
            return []
        finally:
            self._path.pop()

    def unreached(self, work: Callable[..., Any], *arguments: Any) -> None:
        """Work that is never done must still make sense, and keep to the limits."""
        self._path.append(0)
        self.given(1, work, *arguments)
        self._path.pop()

    def choose(self, options: Sequence[Option]) -> Any:
        flat = []
        for truth, value in options:
            inner = value.options if isinstance(value, OneOf) else [(1, value)]
            flat += [(self.all_of([truth, own]), each) for own, each in inner]
        self.spend(len(flat))
        if not (flat := [each for each in flat if each[0] != 0]):
            raise Undefined
        if all(isinstance(value, Term | int) for _, value in flat):
            return self.select(flat)
        return flat[0][1] if len(flat) == 1 else OneOf(flat)

    def each_way(self, work: Callable[[Any], Any], value: OneOf) -> Any:
        found = (self.given(truth, work, each) for truth, each in value.options)
        return self.choose([option for options in found for option in options])

    def items(self, value: Any) -> Items:
        """For one who takes them all."""
        if isinstance(value, OneOf):
            lists = [(truth, self.items(each)) for truth, each in value.options]
            if len({each.kind for _, each in lists}) > 1:
                raise Misused("this is a list or a tuple by turns; keep to one")
            options = [(self.all_of([t, own]), v) for t, each in lists for own, v in each.options]
            value = Items(options, lists[0][1].kind)
        if not isinstance(value, Items):
            raise Misused(f"a list is needed, and this is a {noun(value)}")
        self.spend(len(value.options))
        self.failures += [risk for _, risk in value.risks]
        return Items(value.options, value.kind)

    def any_item(self, value: Any, test: Callable[[Any], Scalar]) -> Scalar:
        """A generator is left at the first item that passes, and cannot fail after it."""
        risks = value.risks if isinstance(value, Items) else ()
        options = self.items(value._replace(risks=()) if risks else value).options
        passes = [self.all_of([there, test(each)]) for there, each in options]
        for before, risk in risks:
            self.failures.append(self.all_of([risk, self.negation(self.any_of(passes[:before]))]))
        return self.any_of(passes)

    def length(self, items: Items) -> Scalar:
        return self.total(there for there, _ in items.options)

    def packed(self, value: Any) -> list[Option]:
        """What stands first, second and so on, once the items that are not there have gone."""
        items = self.items(value)
        if items.is_fixed:
            return items.options
        places: dict[int, list[Option]] = {}
        self.spend(len(items.options) ** 2 // 8)
        for at, (there, each) in enumerate(items.options):
            before = self.length(Items(items.options[:at]))
            for place in span(before):
                lands = self.all_of([there, self.equal(before, place)])
                places.setdefault(place, []).append((lands, each))
        length = self.length(items)
        return [(self.less(place, length), self.choose(places[place])) for place in sorted(places)]

    def item(self, value: Any, index: Scalar) -> Any:
        if isinstance(value, OneOf):
            return self.each_way(lambda each: self.item(each, index), value)
        if isinstance(index, int) and isinstance(value, Items) and value.is_fixed:
            self.spend(len(value.options) // 16)
            self.fail_if(int(not -len(value.options) <= index < len(value.options)))
            return value.options[index][1]
        options, length = self.packed(value), self.length(value)
        place = self._from_start(index, length)
        self.fail_if(self.any_of([self.less(place, 0), self.at_most(length, place)]))
        return self.choose([(self.equal(place, at), each) for at, (_, each) in enumerate(options)])

    def _from_start(self, index: Scalar, length: Scalar) -> Scalar:
        return self.select([(self.less(index, 0), self.total([index, length])), (1, index)])

    def sliced(self, value: Any, start: Scalar | None, stop: Scalar | None, step: int) -> Any:
        if isinstance(value, OneOf):
            return self.each_way(lambda each: self.sliced(each, start, stop, step), value)
        options, length = self.packed(value), self.length(value)
        if value.is_fixed and not isinstance(start, Term) and not isinstance(stop, Term):
            return Items(options[start:stop:step], value.kind)
        if step > 0:
            first = self.extreme(
                "max", [0, 0 if start is None else self._from_start(start, length)]
            )
        else:
            first = self.minus(length, 1)
            if start is not None:
                first = self.extreme("min", [first, self._from_start(start, length)])
        end = None if stop is None else self._from_start(stop, length)
        places = range(len(options))[:: 1 if step > 0 else -1]
        kept = [
            (self.all_of([options[at][0], self._is_on_way(at, first, end, step)]), options[at][1])
            for at in places
        ]
        return Items([each for each in kept if each[0] != 0], value.kind)

    def _is_on_way(self, number: int, first: Scalar, end: Scalar | None, step: int) -> Scalar:
        """Whether counting from the first, by the step, meets the number before the end."""
        way = 1 if step > 0 else -1
        truths = [self.at_most(self.times(way, first), way * number)]
        if end is not None:
            truths.append(self.less(way * number, self.times(way, end)))
        return self.all_of([*truths, self.equal(self.remainder(first, step), number % step)])

    def counting(self, start: Scalar, stop: Scalar, step: int) -> Items:
        if isinstance(start, int) and isinstance(stop, int):
            self.spend(len(numbers := range(start, stop, step)))
            return Items([(1, each) for each in numbers], "range")
        if step > 0:
            numbers = range(bounds(start)[0], bounds(stop)[1])
        else:
            numbers = range(bounds(start)[1], bounds(stop)[0], -1)
        self.spend(len(numbers))
        options = [(self._is_on_way(each, start, stop, step), each) for each in numbers]
        return Items([each for each in options if each[0] != 0], "range")

    def together(self, lists: Sequence[list[Option]], kind: str) -> Items:
        """The packed lists side by side, as far as the shortest goes."""
        return Items(
            [
                (self.all_of(t for t, _ in row), Items([(1, each) for _, each in row], "tuple"))
                for row in zip(*lists, strict=False)
            ],
            kind,
        )


def span(scalar: Scalar) -> range:
    low, high = bounds(scalar)
    return range(low, high + 1)


def noun(value: Any) -> str:
    if isinstance(value, Items):
        return "list"
    return "cell" if isinstance(value, Place) else "number"


def leaves(value: Any) -> Iterator[Any]:
    return (each for _, each in value.options) if isinstance(value, OneOf) else iter([value])

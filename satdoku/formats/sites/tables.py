"""What the sites' tables share: a row ties a site's key to one of our rules.

A table names rules as TOML does and imports none, so that detection can consult it cheaply.
"""

from collections.abc import Iterator
from dataclasses import fields
from functools import cached_property
from typing import Any, Protocol, TypeVar

from satdoku.rules.base import Rule


class Template:
    """A type of rule with some fields fixed. A site's clue gives the others, in their order."""

    def __init__(self, name: str, /, **fixed: object) -> None:
        self.name, self.fixed = name, fixed

    @cached_property
    def _class(self) -> Any:
        from satdoku.variants import RULES

        return next(kind for kind in RULES if kind.name == self.name)

    @cached_property
    def open_fields(self) -> list[str]:
        return [field.name for field in fields(self._class) if field.name not in self.fixed]

    def __call__(self, *values: object) -> Rule:
        rule: Rule = self._class(**dict(zip(self.open_fields, values, strict=False)), **self.fixed)
        return rule


class _WithRule(Protocol):
    @property
    def rule(self) -> Template: ...


_Key = TypeVar("_Key")
_Row = TypeVar("_Row", bound=_WithRule)


class SiteTable(dict[_Key, _Row]):
    """The rows by a site's keys. Where several fit a rule, the first is written."""

    def keys_for(self, name: str, /, **values: object) -> Iterator[_Key]:
        rows = ((key, row.rule) for key, row in self.items() if row.rule.name == name)
        return (key for key, rule in rows if rule.fixed.items() <= values.items())

    def key(self, name: str, /, **values: object) -> _Key:
        return next(self.keys_for(name, **values))

    def key_of(self, rule: Rule) -> _Key | None:
        return next(self.keys_for(rule.name, **vars(rule)), None)

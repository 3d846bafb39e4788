"""What pyproject.toml promises."""

import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from support import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def test_every_library_that_is_imported_is_declared():
    extras = PROJECT["optional-dependencies"]
    for_users = [each for name in extras.keys() - {"test", "lint"} for each in extras[name]]
    needs = list(map(Requirement, PROJECT["dependencies"] + for_users))
    declared = {canonicalize_name(name) for each in needs for name in (each.name, *each.extras)}
    source = "\n".join(
        path.read_text(encoding="utf-8")
        for folder in ("satdoku", "encoders", "backends")
        for path in (ROOT / folder).rglob("*.py")
    )
    modules = set(re.findall(r"^ *(?:import|from(?= \S+ import)) (\w+)", source, re.MULTILINE))
    owners = packages_distributions()
    assert [
        module
        for module in (modules - sys.stdlib_module_names) & owners.keys()
        if declared.isdisjoint(map(canonicalize_name, owners[module]))
    ] == []


def test_only_pythons_that_or_tools_supports_are_admitted():
    admitted = SpecifierSet(PROJECT["requires-python"])
    assert [minor for minor in range(8, 20) if f"3.{minor}" in admitted] == [11, 12, 13, 14]

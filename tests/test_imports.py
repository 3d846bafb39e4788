"""No module leads back to itself, whether it imports another or only names it in a string."""

import ast
import re
from graphlib import CycleError, TopologicalSorter

import pytest

from support import ROOT

_DOTTED = re.compile(r"([\w.]+)(:\w+)?")


def sources():
    found = {}
    for folder, package in ((".", "satdoku"), ("encoders", "*"), ("backends", "*")):
        for path in (ROOT / folder).glob(f"{package}/**/*.py"):
            name = ".".join(path.relative_to(ROOT / folder).with_suffix("").parts)
            found[name.removesuffix(".__init__")] = path.read_text(encoding="utf-8")
    return found


def running_nodes(node, is_exporter):
    """Imports for type checkers never run, except where `export_lazily` reads them."""
    yield node
    is_for_types = isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"
    for child in node.orelse if is_for_types and not is_exporter else ast.iter_child_nodes(node):
        yield from running_nodes(child, is_exporter)


def named_in(text, module, modules, loads_by_name):
    """The modules that a string may stand for, in full or within a package around `module`."""
    if not (match := _DOTTED.fullmatch(text)):
        return
    name, parts = match[1], module.split(".")
    # A string of the core that names a module of ours outside it is a plugin's.
    if "." in name and name.partition(".")[0] == parts[0]:
        yield name
    elif "." in name or match[2] or loads_by_name:
        inner_first = (".".join([*parts[:end], name]) for end in range(len(parts), 0, -1))
        yield next((each for each in inner_first if each in modules and each != module), None)


def imports_of(module, modules):
    source = modules[module]
    loads_by_name = 'import_module(f"' in source
    for node in running_nodes(ast.parse(source), "export_lazily(__name__" in source):
        match node:
            case ast.Import(names):
                yield from (each.name for each in names)
            case ast.ImportFrom(home, names, level):
                assert not level, f"{module} has a relative import"
                members = (f"{home}.{each.name}" for each in names)
                yield from (each if each in modules else home for each in members)
            case ast.Constant(str(text)):
                yield from named_in(text, module, modules, loads_by_name)


def circle_in(modules):
    graph = {each: {*imports_of(each, modules)} & modules.keys() - {each} for each in modules}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return None


def test_there_is_no_import_circle_but_through_the_table_of_formats():
    modules = sources()
    del modules["satdoku.formats.catalog"]
    assert circle_in(modules) is None


@pytest.mark.parametrize(
    "source, is_circle",
    [
        ("def f():\n import p.q.b", True),
        ("from p.q import b", True),
        ("import_module('p.q.b')", True),
        ("TABLE = {'x': 'b:read'}", True),
        ("TABLE = {'x': 'q.b'}", True),
        ("HOMES = ['b']\nimport_module(f\"{__package__}.{x}\")", True),
        ("if TYPE_CHECKING:\n from p.q.b import x\nexport_lazily(__name__)", True),
        ("if TYPE_CHECKING:\n from p.q.b import x", False),
        ("WORDS = ['b', 'p.q.b is a module']", False),
        ("PLUGIN = 'plugins.c:C'", False),
    ],
)
def test_a_planted_circle_is_found(source, is_circle):
    modules = {"p.q.a": source, "p.q.b": "import p.q.a", "plugins.c": "import p.q.a"}
    assert (circle_in(modules) is not None) == is_circle

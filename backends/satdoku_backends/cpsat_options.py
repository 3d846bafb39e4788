"""CP-SAT's parameters: the usual ones by a short name, and the others by their own."""

from importlib import import_module
from math import inf

from satdoku.plugins import UsageError
from satdoku_backends.options import SEED, SWITCH, Between, OneOf, Options, Value, read_options

# For each: CP-SAT's name, its values, and our default.
SHORT_NAMES = {
    "workers": ("num_workers", Between(1, 1024), 1),
    "seed": ("random_seed", SEED, 1),
    "presolve": ("cp_model_presolve", SWITCH, 0),
    "probing": ("cp_model_probing_level", Between(0, 3), 0),
    "symmetry": ("symmetry_level", Between(0, 4), 0),
    "linearization": ("linearization_level", Between(0, 2), 0),
}
# Ctrl-C is ours to handle; the others have it answer another question than the one asked.
_WITHHELD = ("catch_sigint_signal", "enumerate_all_solutions", "debug_", "fix_variables_")


def parameters_of(name: str) -> dict[str, Value]:
    known = {key: values for key, (_, values, _) in SHORT_NAMES.items()}
    is_usual = all(each.partition("=")[0] in known for each in name.split(":")[1:])
    chosen = read_options(name, known if is_usual else {**known, **_all_parameters()})
    if "num_search_workers" in chosen:
        chosen["num_workers"] = chosen.pop("num_search_workers")
    for key, (full_name, _, default) in SHORT_NAMES.items():
        if key in chosen and full_name in chosen:
            raise UsageError(f"{name} sets {key} twice")
        chosen.setdefault(full_name, chosen.pop(key, default))
    return chosen | {"catch_sigint_signal": 0}


def _all_parameters() -> Options:
    known: dict[str, Between | OneOf] = {}
    message = import_module("ortools.sat.sat_parameters_pb2").SatParameters
    for field in message.DESCRIPTOR.fields:
        default = getattr(message(), field.name)
        if field.name.startswith(_WITHHELD) or not isinstance(default, int | float):
            continue
        if field.enum_type is not None:
            known[field.name] = OneOf(" ".join(field.enum_type.values_by_name))
        elif isinstance(default, bool):
            known[field.name] = SWITCH
        elif isinstance(default, float):
            known[field.name] = Between(0.0, inf)
        else:
            known[field.name] = Between(-1, 2**31 - 1)
    return known

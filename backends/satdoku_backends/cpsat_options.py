"""CP-SAT's parameters: the usual ones by a short name, and some others by their own."""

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
# Only what steers or limits the search. Some of the rest drop constraints or solutions.
_STEERING = """
    search_branching preferred_variable_order initial_polarity use_phase_saving
    polarity_rephase_increment random_polarity_ratio random_branches_ratio randomize_search
    use_erwa_heuristic variable_activity_decay glucose_max_decay clause_activity_decay
    minimization_algorithm binary_minimization_algorithm subsumption_during_conflict_analysis
    clause_cleanup_period clause_cleanup_target clause_cleanup_ratio clause_cleanup_lbd_bound
    clause_cleanup_ordering restart_period use_blocking_restart use_sat_inprocessing
    expand_alldiff_constraints max_alldiff_domain_size max_presolve_iterations max_num_cuts
    cut_level num_search_workers interleave_search share_binary_clauses use_lns
    use_feasibility_jump max_time_in_seconds max_deterministic_time max_number_of_conflicts
    max_memory_in_mb
"""


def parameters_of(name: str) -> dict[str, Value]:
    known = {key: values for key, (_, values, _) in SHORT_NAMES.items()}
    is_usual = all(each.partition("=")[0] in known for each in name.split(":")[1:])
    chosen = read_options(name, known if is_usual else {**known, **_own_names()})
    if "num_search_workers" in chosen:
        chosen["num_workers"] = chosen.pop("num_search_workers")
    for key, (full_name, _, default) in SHORT_NAMES.items():
        if key in chosen and full_name in chosen:
            raise UsageError(f"{name} sets {key} twice")
        chosen.setdefault(full_name, chosen.pop(key, default))
    return chosen | {"catch_sigint_signal": 0}


def _own_names() -> Options:
    known: dict[str, Between | OneOf] = {}
    message = import_module("ortools.sat.sat_parameters_pb2").SatParameters
    allowed = {*_STEERING.split(), *(full_name for full_name, _, _ in SHORT_NAMES.values())}
    for field in (each for each in message.DESCRIPTOR.fields if each.name in allowed):
        default = getattr(message(), field.name)
        if field.enum_type is not None:
            known[field.name] = OneOf(" ".join(field.enum_type.values_by_name))
        elif isinstance(default, bool):
            known[field.name] = SWITCH
        elif isinstance(default, float):
            known[field.name] = Between(0.0, inf)
        else:
            known[field.name] = Between(0, 2**31 - 1)
    return known

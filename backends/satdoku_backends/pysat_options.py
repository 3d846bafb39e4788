"""The options that PySAT can hand to its solvers, by the solvers' own names."""

from satdoku_backends.options import POSITIVE, SEED, SWITCH, Between, OneOf, Options, Value

# Those that steer the search and mean the same in each version. Blocked and covered clause
# elimination and conditioning are left out, since they would spoil a proof.
_CADICAL: Options = {
    "seed": SEED,
    **dict.fromkeys(["phase", "forcephase", "rephase", "lucky", "walk", "reverse"], SWITCH),
    **dict.fromkeys(["shuffle", "shufflerandom", "bump", "score", "restart", "reduce"], SWITCH),
    **dict.fromkeys(["stabilize", "stabilizeonly", "minimize", "inprocessing", "elim"], SWITCH),
    **dict.fromkeys(["probe", "subsume", "vivify", "ternary", "decompose", "transred"], SWITCH),
    **dict.fromkeys(["restartint", "rephaseint", "elimint"], POSITIVE),
    **dict.fromkeys(["chrono", "target"], Between(0, 2)),
    "shrink": Between(0, 3),
    "reduceint": Between(10, 1_000_000),
    "reducetarget": Between(10, 100),
    "scorefactor": Between(500, 1000),
}
_SHARE, _DECAY = Between(0.0, 1.0), Between(0.01, 1.0)

OPTIONS: dict[str, Options] = {
    **dict.fromkeys(["cadical153", "cadical195", "cadical300"], _CADICAL),
    "glucose42": {
        # Its generator stays at 0 for ever.
        **dict.fromkeys(["seed", "rnd-seed"], POSITIVE),
        "rnd-freq": _SHARE,
        **dict.fromkeys(["rnd-init-act", "rnd-pol", "rnd-first-descent"], SWITCH),
    },
    "ergo": {
        "emulate": OneOf("m2.0 m2.2 g3 g4.2"),
        **dict.fromkeys(["var-decay", "cla-decay"], _DECAY),
        "restart-policy": OneOf("geom luby arif gluc"),
        **dict.fromkeys(["restart-first", "min-learnts"], POSITIVE),
        "restart-inc": Between(1.0, 1000.0),
        **dict.fromkeys(["ccmin-mode", "phase-saving"], Between(0, 2)),
        "reducedb-policy": OneOf("standard aggressive"),
        "reduce-by": _SHARE,
        **dict.fromkeys(["keep-bin", "lcm", "glucose-bump"], SWITCH),
    },
}


def settings(solver: str, chosen: dict[str, Value]) -> list[dict[str, Value]]:
    """One for each call of `configure`, of which Glucose heeds only one option."""
    if solver != "glucose42":
        return [chosen] if chosen else []
    return [{"rnd-seed" if key == "seed" else key: value} for key, value in chosen.items()]

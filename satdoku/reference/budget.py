"""A limit on work that, unlike one on time, gives the same outcome on every machine."""


class OutOfBudget(Exception):
    pass


class Budget:
    """One unit is about one look at one cell: a fifth of a microsecond."""

    def __init__(self, units: float) -> None:
        self.left = units

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise OutOfBudget

"""What read_counts returns."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from lib.data.cells import key, listed


@dataclass(frozen=True)
class Counts:
    """`y` successes in `n` trials. The `missing` rows had no value and are in neither."""

    y: int
    n: int
    missing: int = 0
    reading: str = field(default="", compare=False)  # how the cells were understood

    def __str__(self) -> str:
        successes = "success" if self.y == 1 else "successes"
        trials = "trial" if self.n == 1 else "trials"
        return f"y = {self.y:,} {successes} in n = {self.n:,} {trials}, {self.missing:,} missing"

    def __repr__(self) -> str:
        return f"{self}\n{self.reading}".strip()


class GroupedCounts(Mapping[str, Counts]):
    """The counts of each group, in the order of the file."""

    def __init__(self, groups: Mapping[str, Counts]) -> None:
        self._groups = dict(groups)
        self._names = {key(name): name for name in groups}

    def __getitem__(self, group: object) -> Counts:
        if key(group) not in self._names:
            raise KeyError(f"There is no group {group!r}. The groups are {listed(self)}.")
        return self._groups[self._names[key(group)]]

    def __iter__(self) -> Iterator[str]:
        return iter(self._groups)

    def __len__(self) -> int:
        return len(self._groups)

    def __repr__(self) -> str:
        width = max(map(len, self), default=0) + 1
        lines = [f"{name + ':':{width}} {counts}" for name, counts in self._groups.items()]
        return "\n".join([*lines, *{counts.reading for counts in self._groups.values()}])

"""A measurement beside its baseline from the same run."""

from dataclasses import dataclass
from pathlib import Path

from matplotlib.figure import Figure as Canvas


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    baseline_name: str
    baseline: float
    at_most: float | None  # the target for the ratio
    unit: str = "ms"
    at_least: float | None = None  # the target, where more is better

    @property
    def ratio(self) -> float:
        return self.value / self.baseline

    @property
    def allowance_used(self) -> float | None:
        """Above 1, it misses its target."""
        if self.at_least:
            return self.at_least / self.ratio
        if self.at_most == 0:
            return 0 if self.value == 0 else 1 + self.ratio
        return self.ratio / self.at_most if self.at_most else None

    def __str__(self) -> str:
        verdict = ""
        if (used := self.allowance_used) is not None:
            verdict = f"{'within' if used <= 1 else 'MISSES'} {self.at_least or self.at_most:g}"
        return (
            f"  {self.name:46} {self.value:7.2f} {self.unit:2}  {self.baseline_name:28}"
            f" {self.baseline:7.2f}  x{self.ratio:<5.2f} {verdict}"
        )


def plot(results: dict[str, list[Figure]], path: Path) -> None:
    canvas = Canvas(figsize=(9, 6), layout="constrained")
    axes = canvas.subplots()
    rows: dict[str, int] = {}  # a figure may be of one stack only
    for turn, (stack, figures) in enumerate(results.items()):
        used = {each.name: 100 * each.allowance_used for each in figures if each.allowance_used}
        places = [rows.setdefault(name, len(rows)) + 0.4 * turn for name in used]
        axes.barh(places, list(used.values()), 0.38, label=stack)
    axes.set_yticks([row + 0.2 for row in rows.values()], list(rows))
    axes.axvline(100, color="black", linewidth=1)
    axes.set(xlabel="% of the target's allowance (shorter is better)")
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    canvas.legend(frameon=False, loc="outside upper right", ncols=2)
    canvas.savefig(path, dpi=110)

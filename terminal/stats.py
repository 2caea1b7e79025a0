"""`stats`."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

from rich.table import Column, Table

from domain.operating.stats.reading import Day, Stats, read_stats
from terminal.console import counted, err, out, print_json
from terminal.operating import operating


async def show_stats(days: int, limit: int, *, as_json: bool) -> None:
    async with operating() as operator:
        stats = await read_stats(operator, days, limit)
    if as_json:
        flags = [asdict(f) | {"player_id": f"player_{f.player_id.hex}"} for f in stats.flags]
        print_json(asdict(stats) | {"flags": flags})
        return
    _print(stats)
    if stats.uncounted_since:
        err.print(
            f"Play since {stats.uncounted_since:%Y-%m-%d %H:%M} UTC is not all counted yet. "
            "A running server counts it."
        )


def _print(stats: Stats) -> None:
    headings = "Day (UTC)", "Players", "New", "Next day", "Next week", "Plays", "Made", "Spent"
    _table(headings, map(_day, stats.days))
    out.print(
        f"{counted(stats.new_players, 'new player')}. "
        f"Back the next day: {_share(stats.next_day_return)}. "
        f"Back the next week: {_share(stats.next_week_return)}.\n"
    )
    _table(("Game", "Plays"), ((each.game, each.plays) for each in stats.plays))
    _table(("Coins", "Made", "Spent"), ((c.movement, c.made, c.spent) for c in stats.coins))
    out.print("The commonest misses of all time:" if stats.misses else "No misses.")
    for miss in stats.misses:
        out.print(f"{miss.times:7,}  {miss.text}  (prompt {miss.prompt_id}: {miss.prompt})")
    out.print("\nPlay that looks looked up:" if stats.flags else "\nNo play looks looked up.")
    for flag in stats.flags:
        out.print(f"  {flag.username} (player_{flag.player_id.hex}): {flag.why}")


def _day(day: Day) -> Sequence[str | int]:
    return (
        day.day.isoformat(),
        day.players,
        day.new_players,
        _share(day.next_day_return),
        _share(day.next_week_return),
        sum(each.plays for each in day.plays),
        sum(each.made for each in day.coins),
        sum(each.spent for each in day.coins),
    )


def _share(share: float | None) -> str:
    return "-" if share is None else f"{share:.0%}"


def _table(headings: Sequence[str], rows: Iterable[Sequence[str | int]]) -> None:
    figures = (Column(heading, justify="right") for heading in headings[1:])
    table = Table(headings[0], *figures, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(cell if isinstance(cell, str) else f"{cell:,}" for cell in row))
    out.print(table)
    out.print()

"""Measures contenders in turns, so that a slow spell of the machine hits them all, and takes medians."""
import functools
import statistics
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from bench.harness.processes import Bench, Command, Missing, Sample

LEAST_ROUNDS = 3


@dataclass
class Table:
    """The first column is the cost, of which less is better. A row may lack any other."""

    title: str
    columns: Sequence[str]
    rows: dict[str, Sample]
    skipped: dict[str, str] = field(default_factory=dict)
    rounds: dict[str, list[Sample]] = field(default_factory=dict)
    svg: str = ""  # a plot of the workload's own, in place of the bar chart


Workload = Callable[[Bench], Table]


def summarise(samples: list[Sample], first: list[Sample], cost: str) -> Sample:
    """Medians, and the first contender's cost over this one's within each round."""
    row = {key: statistics.median(sample[key] for sample in samples) for key in samples[0]}
    if "user_share" in row:
        # The kernel counts user time in ticks, and one round has too few of them for a median.
        row["user_ns"] = row["cpu_ns"] * statistics.mean(sample["user_share"] for sample in samples)
    ratios = [base[cost] / sample[cost] for base, sample in zip(first, samples) if sample[cost] > 0]
    if ratios:
        quartiles = statistics.quantiles(ratios, method="inclusive") if len(ratios) > 1 else ratios * 3
        row |= zip(("ratio_low", "ratio", "ratio_high"), quartiles)
    return row


def compare(bench: Bench, title: str, contenders: Mapping[str, Callable[[], Sample]], columns: Sequence[str],
            most_rounds: int = 60) -> Table:
    """Calls each contender once a round, until the time budget is spent. One that raises Missing is skipped."""
    table = Table(title, columns, {}, rounds={name: [] for name in contenders})
    deadline = time.monotonic() + bench.budget_seconds
    for done in range(1 if bench.quick else most_rounds):
        if done >= LEAST_ROUNDS and time.monotonic() > deadline:
            break
        for name in list(table.rounds)[::-1 if done % 2 else 1]:
            try:
                table.rounds[name].append(contenders[name]())
            except Missing as missing:
                table.skipped[name] = str(missing)
                del table.rounds[name]
    for name, samples in table.rounds.items():
        table.rows[name] = summarise(samples, next(iter(table.rounds.values())), columns[0])
    return table


def compare_programs(bench: Bench, title: str, commands: Mapping[str, Callable[[], Command]], columns: Sequence[str],
                     most_rounds: int = 7, core: int | None = None) -> Table:
    """Compares programs that time themselves, and print their figures as one line of JSON."""
    def measure(command: Callable[[], Command]) -> Sample:
        return bench.sample(command(), core)

    contenders = {name: functools.partial(measure, command) for name, command in commands.items()}
    return compare(bench, title, contenders, columns, most_rounds)

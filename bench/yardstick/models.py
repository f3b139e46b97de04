"""What each I/O model costs as idle connections pile up beside a few busy ones."""
import contextlib
import functools
import math
import resource
import statistics
from collections.abc import Iterator

from bench.harness import Bench, Failure, Missing, Sample, Server, ServerSpec, Table, weir_servers
from bench.yardstick.peers import native

BUSY_CONNECTIONS = 8
IDLE_COUNTS = (10, 100, 1000, 10000)
OPENED_AT_ONCE = 500
PANELS = {"cpu_us": "CPU per message, microseconds", "resident_mib": "Resident memory, MiB"}
COLOURS = ("#cf222e", "#bf8700", "#8250df", "#1a7f37", "#57606a", "#1f6feb")
PLOT_WIDTH, PLOT_HEIGHT, LEFT, TOP, PANEL_WIDTH = 330, 260, 60, 40, 420

Curves = dict[str, dict[int, Sample]]


def add_idle_connections(server: Server, count: int, held: contextlib.ExitStack) -> None:
    """Each makes one exchange, which shows that the server has it."""
    for opened in range(0, count, OPENED_AT_ONCE):
        batch = [held.enter_context(server.connect()) for _ in range(min(OPENED_AT_ONCE, count - opened))]
        for connection in batch:
            connection.sendall(b"!")
        if any(connection.recv(1) != b"!" for connection in batch):
            raise Failure(f"{server.name} did not echo")


def measure(server: Server, counts: list[int]) -> Iterator[tuple[int, Sample]]:
    rounds, seconds = (1, 0.05) if server.bench.quick else (5, 0.1)
    with contextlib.ExitStack() as held:
        for before, count in zip([0, *counts], counts):
            try:
                add_idle_connections(server, count - before, held)
            except OSError as error:
                raise Failure(f"{server.name} did not hold {count:,} connections: {error}") from None
            cpu_ns = statistics.median(server.load("--connections", BUSY_CONNECTIONS, seconds=seconds)["cpu_ns"]
                                       for _ in range(rounds))
            yield count, {"cpu_us": cpu_ns / 1e3, "resident_mib": server.resident_bytes() / 2**20}


def draw_panel(curves: Curves, counts: list[int], column: str) -> Iterator[str]:
    """Both axes are logarithmic."""
    exponents = [math.log10(sample[column]) for curve in curves.values() for sample in curve.values()]
    low, high = math.floor(min(exponents)), math.floor(max(exponents)) + 1

    def x(count: int) -> float:
        return round(counts.index(count) * PLOT_WIDTH / max(1, len(counts) - 1), 1)

    def y(value: float) -> float:
        return round((high - math.log10(value)) * PLOT_HEIGHT / (high - low), 1)

    yield f'<text y="-16" font-weight="bold">{PANELS[column]}</text>'
    for value in (10**exponent for exponent in range(low, high + 1)):
        yield f'<path d="M0 {y(value)}H{PLOT_WIDTH}" stroke="#d0d7de"/>'
        yield f'<text x="-8" y="{y(value) + 4:g}" text-anchor="end">{value:,}</text>'
    for count in counts:
        yield f'<text x="{x(count)}" y="{PLOT_HEIGHT + 20}" text-anchor="middle">{count:,}</text>'
    yield (f'<text x="{PLOT_WIDTH / 2}" y="{PLOT_HEIGHT + 40}" text-anchor="middle">'
           f'idle connections, beside {BUSY_CONNECTIONS} busy ones</text>')
    for curve, colour in zip(curves.values(), COLOURS):
        points = " ".join(f"{x(count)},{y(sample[column])}" for count, sample in curve.items())
        yield f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>'


def draw(curves: Curves, counts: list[int]) -> str:
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{len(PANELS) * PANEL_WIDTH}" '
             f'height="{TOP + PLOT_HEIGHT + 85}" font-family="sans-serif" font-size="13">',
             '<rect width="100%" height="100%" fill="white"/>']
    for place, column in enumerate(PANELS):
        parts += [f'<g transform="translate({LEFT + place * PANEL_WIDTH} {TOP})">',
                  *draw_panel(curves, counts, column), "</g>"]
    for place, (name, colour) in enumerate(zip(curves, COLOURS)):
        parts.append(f'<text x="{LEFT + place * 125}" y="{TOP + PLOT_HEIGHT + 72}" fill="{colour}" '
                     f'font-weight="bold">&#9632; {name}</text>')
    return "\n".join([*parts, "</svg>\n"])


def models(bench: Bench) -> Table:
    most = 1000 if bench.quick else resource.getrlimit(resource.RLIMIT_NOFILE)[0] - 100
    counts = [count for count in IDLE_COUNTS if count <= most]
    specs: dict[str, ServerSpec] = {name: functools.partial(native, bench, f"baseline_{name}", "echo")
                                    for name in ("threads", "select")}
    specs |= weir_servers(bench, "echo_server", transports=("poll", "epoll-lt", "epoll", "io_uring"))
    del specs["weir"]

    table = Table(f"64 B on {BUSY_CONNECTIONS} connections, beside idle ones", list(PANELS), {})
    curves: Curves = {}
    for name, spec in specs.items():
        if bench.only_servers and name not in bench.only_servers:
            continue
        try:
            with Server(bench, name, spec) as server:
                curves[name] = dict(measure(server, counts))
        except Missing as missing:
            table.skipped[name] = str(missing)
    table.rows = {f"{name}, {count:,} idle": sample for name in curves for count, sample in curves[name].items()}
    table.svg = draw(curves, counts) if curves else ""
    return table

"""Checks that includes point one way between the layers, and that what is built on the core uses only its API."""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]
LAYERS = ["support", "base", "buffer", "transport", "loop", "channel", "bootstrap", "sim", "codec", "handler",
          "tls", "dns", "zlib", "http", "websocket", "http2", "mqtt", "redis", "grpc", "quic", "http3"]
FIRST_ON_PUBLIC_API = LAYERS.index("codec")
FIRST_MODULE = LAYERS.index("tls")
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])(.+?)[>"]')


def rank(path: str) -> float:
    """The place in LAYERS of a path below src/ or include/weir/. weir.h gathers the whole core."""
    name = re.split(r"[/.]", path)[0]
    return FIRST_MODULE - 0.5 if name == "weir" else LAYERS.index(name)


def support_objection(file: str, included: str, private: bool) -> str | None:
    """src/support/ is compiled into every library, so it holds only headers, and they see no layer's insides."""
    if not file.endswith(".h"):
        return "src/support/ holds only headers"
    allowed = not private or included.startswith("support/")
    return None if allowed else "src/support/ may include only itself and public headers"


def support_rank(header: str) -> float:
    """A header of src/support/ counts as the latest layer whose public headers it includes."""
    matches = map(INCLUDE.match, (SOURCE / "src" / header).read_text().splitlines())
    names = [match[2] for match in matches if match and match[2].startswith(("weir/", "support/"))]
    return max((rank(name[5:]) if name.startswith("weir/") else support_rank(name) for name in names), default=0)


def objection(file: str, included: str, quoted: bool) -> str | None:
    private = quoted and (SOURCE / "src" / included).exists()
    if ".." in included:
        return "a path with .."
    if file.startswith(("examples/", "tools/")):
        return "a private header" if private else None
    if file.startswith("src/support/"):
        return support_objection(file, included, private)
    own = rank(file.removeprefix("src/").removeprefix("include/weir/"))
    if quoted and file.startswith("include/"):
        return "public headers include as <weir/...>"
    if included.startswith("support/"):
        return "a later layer" if support_rank(included) > own else None
    if not (private or included.startswith("weir/")):
        return None
    other = rank(included.removeprefix("weir/"))
    if other > own:
        return "a later layer"
    if private and other not in (own, LAYERS.index("support")) and own >= FIRST_ON_PUBLIC_API:
        return "a private header of another layer"
    return None


def findings() -> Iterator[str]:
    for top in ("include", "src", "examples", "tools"):
        for path in sorted((SOURCE / top).rglob("*.[ch]")):
            file = str(path.relative_to(SOURCE))
            for number, line in enumerate(path.read_text().splitlines(), start=1):
                match = INCLUDE.match(line)
                try:
                    why = match and objection(file, match[2], match[1] == '"')
                except ValueError:
                    why = "one of the two is in no known layer"
                if why:
                    yield f"{file}:{number}: {line.strip()}: {why}"


if __name__ == "__main__":
    sys.exit("\n".join(findings()) or 0)

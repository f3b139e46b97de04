"""Counts the user-space instructions that a message costs, with callgrind. Noise does not move these figures."""
import re
from pathlib import Path

from bench.harness import Bench, Failure, Missing, Server, Table
from bench.harness.processes import Command

FRAME = (32).to_bytes(4, "big") + b"x" * 32
REQUEST = b"GET /plaintext HTTP/1.1\r\nHost: localhost\r\n\r\n"
CASES = {  # name: example, message, what each reply holds once, messages to a write
    "weir echo": ("echo_server", b"<" + b"x" * 62 + b">", b">", 1),
    "weir frame": ("framed_server", FRAME, FRAME, 64),
    "weir request": ("http_server", REQUEST, b"Hello, World!", 1),
    "weir request, 16 deep": ("http_server", REQUEST, b"Hello, World!", 16),
}


def total_instructions(bench: Bench, case: str, writes: int) -> int:
    example, message, reply, depth = CASES[case]

    def command(port: int, folder: Path) -> Command:
        return [bench.tool("valgrind"), "--tool=callgrind", f"--callgrind-out-file={folder}/profile",
                bench.example(example), "--port", port, "--threads", 1, "--io", "epoll"]

    with Server(bench, case, command) as server:
        with server.connect() as connection:
            for _ in range(writes):
                connection.sendall(message * depth)
                received = b""
                while received.count(reply) < depth:
                    chunk = connection.recv(65536)
                    if not chunk:
                        raise Failure(f"{example} closed the connection")
                    received += chunk
        server.process.terminate()
        server.process.wait()
        return int(re.findall(r"^(?:summary|totals): (\d+)", (server.folder / "profile").read_text(), re.M)[0])


def instructions(bench: Bench) -> Table:
    """The difference between a long and a short run leaves out the cost of starting and stopping."""
    writes = 100 if bench.quick else 2000
    table = Table("user-space instructions per message, on epoll with one connection", ["instructions"], {})
    for case, (_, _, _, depth) in CASES.items():
        try:
            extra = total_instructions(bench, case, 2 * writes) - total_instructions(bench, case, writes)
            table.rows[case] = {"instructions": extra / (writes * depth)}
        except Missing as missing:
            table.skipped[case] = str(missing)
    return table

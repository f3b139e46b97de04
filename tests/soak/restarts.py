"""Restarts the examples again and again under load, by handing their listener over, and counts what is lost.

Fast clients, slow readers and slow senders must all be answered in full. A stalled reader outlasts the drain's
deadline, so its reply may be cut, but must not then look whole. `make soak` runs this; see --help for a short run.
"""
import argparse
import collections
import contextlib
import ctypes
import multiprocessing
import os
import random
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import wire
from support import certificates
from support.programs import BUILD, PATIENCE, Server, assert_no_report

TRANSPORTS = ("epoll", "epoll-lt", "io_uring", "poll")
PROTOCOLS = {"http1": wire.Http1, "http2": wire.Http2, "tls": wire.Http1, "websocket": wire.WebSocket,
             "http_proxy": wire.Http1, "tcp_proxy": wire.Relayed}
NOISE = random.Random(0).randbytes(15 << 20)
FILES = {"small": NOISE[:300], "medium": NOISE[:400_000], "large": NOISE[:6 << 20], "huge": NOISE}
SLOW_SECONDS = 2  # longer than a hand-over, and well within the drain's 4 s
STALL_SECONDS = 6
FAULTS = ("unanswered", "cut", "looks whole")
OUTCOMES = ("answered", "dismissed", "at deadline", *FAULTS)
PR_SET_CHILD_SUBREAPER = 36


class Load:
    """Client threads. The methods in BEHAVIOURS each use one connection."""

    def __init__(self, connect):
        self.connect, self.stops = connect, False
        self.counts, self.causes, self.lock = collections.Counter(), collections.Counter(), threading.Lock()
        self.threads = [threading.Thread(target=self.repeat, args=(behaviour,)) for behaviour in BEHAVIOURS]

    def count(self, outcome, cause=None):
        with self.lock:
            self.counts[outcome] += 1
            if cause:
                self.causes[f"{outcome}: {cause}"] += 1

    def check(self, reply, expected):
        if reply != expected:
            raise AssertionError("it is short" if expected.startswith(reply) else "it has wrong bytes")
        self.count("answered")

    def download(self, client, name):
        self.check(client.download(name, FILES[name]), FILES[name])

    def busy(self, client):
        for turn in range(150):
            if turn % 2:
                self.check(client.echo(NOISE[turn:turn + 100]), NOISE[turn:turn + 100])
            else:
                self.download(client, "small")
            if not client.is_reusable or self.stops:
                break
            time.sleep(0.005)

    def brief(self, client):
        self.download(client, "small")

    def read_slowly(self, client, name):
        client.on_read = lambda size: time.sleep(SLOW_SECONDS * size / len(FILES[name]))
        self.download(client, name)

    def slow_reader_of_what_the_kernel_holds(self, client):
        self.read_slowly(client, "medium")

    def slow_reader_of_more(self, client):
        self.read_slowly(client, "large")

    def slow_sender(self, client):
        client.send_seconds = SLOW_SECONDS
        self.check(client.echo(NOISE[:10_000]), NOISE[:10_000])

    def stalled_reader(self, client):
        def stall(size):
            if size > 1000:  # the reply, and not HTTP/2's greeting
                client.on_read = None
                time.sleep(STALL_SECONDS)

        client.on_read = stall
        try:
            self.download(client, "huge")
        except wire.Cut:
            self.count("at deadline")

    def repeat(self, behaviour):
        while not self.stops:
            try:
                client = self.connect(narrow="reader" in behaviour.__name__)
                with client.socket:
                    behaviour(self, client)
            except wire.Dismissed:
                self.count("dismissed")
            except wire.Unanswered as error:
                self.count("unanswered", f"{behaviour.__name__}: {error}")
            except wire.Cut as error:
                self.count("cut", f"{behaviour.__name__}: {error}")
            except Exception as error:  # bytes that cannot be parsed are wrong bytes too
                self.count("looks whole", f"{behaviour.__name__}: {error!r}")
            time.sleep(0.005)

    def __enter__(self):
        for thread in self.threads:
            thread.start()
        return self

    def __exit__(self, *exception):
        self.stops = True
        for thread in self.threads:
            thread.join()


BEHAVIOURS = (*[Load.busy] * 4, *[Load.brief] * 2, Load.slow_reader_of_what_the_kernel_holds, Load.slow_reader_of_more,
              Load.slow_sender, Load.stalled_reader)


class Dynasty:
    """A server and its successors. Each becomes this process's child when its parent has exited."""

    def __init__(self, *command):
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1))
        self.first = Server(*command, process_group=0)
        self.pids = [self.first.process.pid]

    def restart(self):
        os.kill(self.pids[-1], signal.SIGUSR2)
        lines = {self.first.read_line() for _ in range(2)}
        lines.remove(f"listening on {self.first.address}")
        self.pids.append(int(lines.pop().removeprefix("handed over to process ")))

    def stop(self):
        """Every process must exit with 0, and report no leak."""
        os.kill(self.pids[-1], signal.SIGTERM)
        statuses = [self.first.process.wait(PATIENCE)]
        deadline = time.monotonic() + PATIENCE
        for pid in self.pids[1:]:
            while not (ended := os.waitpid(pid, os.WNOHANG))[0]:
                assert time.monotonic() < deadline, f"process {pid} does not end"
                time.sleep(0.01)
            statuses.append(os.waitstatus_to_exitcode(ended[1]))
        assert not any(statuses), f"the processes ended with {statuses}:\n{self.first.errors()}"
        assert_no_report(self.first.name, self.first.errors())

    def kill(self):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.pids[0], signal.SIGKILL)
        self.first.kill()


def soak(protocol, transport, restarts, root):
    """Returns the lines of its report, and whether it passed."""
    with contextlib.ExitStack() as stack:
        command = ["http_server", "--root", root, *(certificates.server_flags() if protocol == "tls" else [])]
        if protocol.endswith("_proxy"):
            origin = stack.enter_context(Server(*command, "--threads", 1, "--io", transport)).address
            command = [protocol, "--to", f"http://{origin}" if protocol == "http_proxy" else origin]
        dynasty = Dynasty(*command, "--threads", 2, "--io", transport)
        stack.callback(dynasty.kill)
        address, tls = (dynasty.first.host, dynasty.first.port), protocol == "tls" and certificates.client_context()
        with Load(lambda narrow: PROTOCOLS[protocol](address, tls, narrow)) as load:
            for _ in range(restarts):
                time.sleep(0.1)
                dynasty.restart()
        dynasty.stop()
    counts = load.counts
    passed = counts["answered"] > restarts and not any(counts[fault] for fault in FAULTS)
    figures = [restarts, *(counts[outcome] for outcome in OUTCOMES)]
    row = f"{protocol + ' on ' + transport:24}" + "".join(f"{figure:>12,}" for figure in figures)
    causes = [f"    {count} x {cause}" for cause, count in load.causes.most_common(6)]
    return "\n".join([row + ("" if passed else " FAILED"), *causes]), passed


def soak_transport(transport, protocols, restarts, root):
    if transport == "io_uring" and subprocess.run([BUILD / "tests/if_uring", "true"]).returncode:
        print("io_uring is skipped", flush=True)
        return True
    results = []
    for protocol in protocols:
        report, passed = soak(protocol, transport, restarts, root)
        print(report, flush=True)
        results.append(passed)
    return all(results)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--restarts", type=int, default=100, help="for each protocol and transport (100)")
    parser.add_argument("--only", nargs="+", choices=PROTOCOLS, default=list(PROTOCOLS))
    parser.add_argument("--io", nargs="+", choices=TRANSPORTS, default=TRANSPORTS)
    options = parser.parse_args()
    os.environ["WEIR_LEAKS"] = "complete"
    certificates.localhost()  # made once, here, where it is also cleaned up
    titles = ("restarts", *OUTCOMES)
    print(" " * 24 + "".join(f"{title:>12}" for title in titles), flush=True)
    with tempfile.TemporaryDirectory() as root, multiprocessing.Pool(len(options.io)) as pool:
        for name, content in FILES.items():
            Path(root, name).write_bytes(content)
        results = pool.starmap(soak_transport, [(name, options.only, options.restarts, root) for name in options.io])
    sys.exit(not all(results))


if __name__ == "__main__":
    main()

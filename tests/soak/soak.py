"""Keeps the examples under mixed load on every transport at once, and checks each byte, memory and descriptors.

It takes minutes, so it is not among the tests: `make soak SECONDS=600` runs it.
"""
import asyncio
import collections
import contextlib
import multiprocessing
import os
import random
import socket
import struct
import subprocess
import sys
import time

from support import certificates
from support.programs import BUILD, PATIENCE, Server

TRANSPORTS = ("epoll", "epoll-lt", "io_uring", "poll")
MIB = 1 << 20
ALLOWED_GROWTH = 4 * MIB
NOISE = random.Random(0).randbytes(2 * MIB)


def payload(chance, most):
    """Most are small, as in real traffic."""
    start = chance.randrange(MIB)
    return NOISE[start:start + int(most ** chance.random())]


class Echo:
    def request(self, body):
        return body

    async def reply(self, reader, size):
        return await reader.readexactly(size)


class Framed:
    def request(self, body):
        return struct.pack(">I", len(body)) + body

    async def reply(self, reader, size):
        return await reader.readexactly(struct.unpack(">I", await reader.readexactly(4))[0])


class Http:
    def request(self, body):
        return b"POST /echo HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)

    async def reply(self, reader, size):
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        assert head.startswith(b"http/1.1 200"), head
        if b"chunked" not in head:
            return await reader.readexactly(size)
        body = bytearray()
        while chunk_size := int(await reader.readline(), 16):
            body += (await reader.readexactly(chunk_size + 2))[:-2]
        await reader.readline()
        return body


class Client:
    """One connection. Its methods are the ways in which it can behave."""

    def __init__(self, protocol, chance, counts, reader, writer):
        self.protocol, self.chance, self.counts, self.reader, self.writer = protocol, chance, counts, reader, writer

    def send(self, count, most):
        bodies = [payload(self.chance, most) for _ in range(count)]
        self.writer.write(b"".join(map(self.protocol.request, bodies)))
        return bodies

    async def check(self, bodies):
        for body in bodies:
            assert await self.protocol.reply(self.reader, len(body)) == body, "a reply differs from its request"
            self.counts.update(messages=1, bytes=len(body))

    async def steady(self):
        for _ in range(20):
            await self.check(self.send(self.chance.randint(1, 8), 20_000))

    async def churn(self):
        await self.check(self.send(1, 100))

    async def slow_reader(self):
        self.writer.transport.pause_reading()
        bodies = self.send(40, MIB)
        await asyncio.sleep(self.chance.random())
        self.writer.transport.resume_reading()
        await self.check(bodies)

    async def half_close(self):
        bodies = self.send(4, MIB)
        if self.writer.can_write_eof():
            self.writer.write_eof()
        await self.check(bodies)

    async def reset(self):
        bodies = self.send(6, MIB)
        await self.check(bodies[:self.chance.randrange(3)])
        self.writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


BEHAVIOURS = (Client.steady, Client.churn, Client.slow_reader, Client.half_close, Client.reset)


async def repeat(behaviour, server, protocol, tls, counts, until):
    chance = random.Random(f"{server.name} {behaviour.__name__}")
    while time.monotonic() < until:
        streams = await asyncio.open_connection(server.host, server.port, ssl=tls)
        await asyncio.wait_for(behaviour(Client(protocol, chance, counts, *streams)), 4 * PATIENCE)
        streams[1].transport.abort()
        counts.update(connections=1)
        await asyncio.sleep(0.02)


async def watch(server, until):
    samples = []
    while time.monotonic() < until:
        samples.append(server.resident_bytes())
        await asyncio.sleep(0.25)
    return samples


async def soak(label, server, protocol, tls, until):
    """Returns a row of the report, and whether it passed."""
    counts = collections.Counter()
    before = server.descriptors()
    samples, *_ = await asyncio.gather(watch(server, until), *(repeat(behaviour, server, protocol, tls, counts, until)
                                                               for behaviour in BEHAVIOURS))
    while server.descriptors() > before and time.monotonic() < until + 4 * PATIENCE:
        await asyncio.sleep(0.1)
    # Load comes and goes, so it is the troughs that show a leak. The first quarter warms up.
    quarter = len(samples) // 4
    early, late = min(samples[quarter:2 * quarter]), min(samples[-quarter:])
    after = server.descriptors()
    return (f"{label:20} {counts['connections']:>11,} {counts['messages']:>10,} {counts['bytes'] / MIB:>7,.0f}"
            f" {early / MIB:>9.1f} {late / MIB:>8.1f} {before:>6} {after:>5}",
            late <= early + ALLOWED_GROWTH and after <= before)


async def soak_transport(transport, seconds):
    with contextlib.ExitStack() as stack:
        def start(*command):
            return stack.enter_context(Server(*command, "--threads", 1, "--io", transport))

        targets = {"echo": (start("echo_server"), Echo(), None),
                   "framed": (start("framed_server"), Framed(), None),
                   "tls": (start("echo_server", *certificates.server_flags()), Echo(),
                           certificates.client_context()),
                   "proxy": (start("tcp_proxy", "--to", start("echo_server").address), Echo(), None),
                   "http": (start("http_server"), Http(), None)}
        until = time.monotonic() + seconds
        return await asyncio.gather(*(soak(f"{name} on {transport}", *target, until)
                                      for name, target in targets.items()))


def run_transport(transport, seconds):
    if transport == "io_uring" and subprocess.run([BUILD / "tests/if_uring", "true"]).returncode:
        return [("io_uring is skipped", True)]
    return asyncio.run(soak_transport(transport, seconds))


def main():
    os.environ["WEIR_LEAKS"] = "complete"
    certificates.localhost()  # made once, here, where it is also cleaned up
    with multiprocessing.Pool(len(TRANSPORTS)) as pool:
        results = sum(pool.starmap(run_transport, [(name, float(sys.argv[1])) for name in TRANSPORTS]), [])
    print(f"{'':20} connections   messages     MiB early MiB late MiB fds at start, end")
    for row, passed in results:
        print(row, "" if passed else "FAILED")
    sys.exit(not all(passed for _, passed in results))


if __name__ == "__main__":
    main()

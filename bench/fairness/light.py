"""The light client: python3 light.py PORT. It asks for /plaintext 200 times a second until its stdin ends.

Requests fall due at fixed times, and latency counts from then, so that a stall cannot hide. It prints an empty line
once it has begun, and in the end a line of JSON.
"""
import json
import select
import socket
import sys
import time

PERIOD_SECONDS = 0.005
REQUEST = b"GET /plaintext HTTP/1.1\r\nHost: localhost\r\n\r\n"


def ask(connection: socket.socket) -> None:
    connection.sendall(REQUEST)
    answer = b""
    while not answer.endswith(b"Hello, World!"):
        answer += connection.recv(4096) or sys.exit("the server closed the light client's connection")


def main() -> None:
    latencies = []
    with socket.create_connection(("127.0.0.1", int(sys.argv[1])), timeout=300) as connection:
        ask(connection)
        print(flush=True)
        due = time.monotonic()
        # Its stdin is looked at only once it has caught up, so every request that fell due is counted.
        while (wait := due - time.monotonic()) < 0 or not select.select([sys.stdin], [], [], wait)[0]:
            ask(connection)
            latencies.append(time.monotonic() - due)
            due += PERIOD_SECONDS
    latencies.sort()
    print(json.dumps({"p99_ms": latencies[len(latencies) * 99 // 100] * 1e3, "worst_ms": latencies[-1] * 1e3}))


if __name__ == "__main__":
    main()

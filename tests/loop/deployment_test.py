"""A server among other processes: shared ports, pinned loops, socket activation, and a restart under load.

transports: epoll io_uring
"""
import collections
import contextlib
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
import time
import unittest
from pathlib import Path

from support.programs import PATIENCE, Server, program, receive_exactly, wait_until


def echo(connection):
    connection.sendall(b"ping")
    return receive_exactly(connection, 4) == b"ping"


class Heir(Server):
    """An echo_server that is passed `listener` as systemd would pass it."""

    def __init__(self, listener):
        super().__init__("echo_server", "--threads", 2, port=None, stdin=listener,
                         launcher=["sh", "-c", 'LISTEN_PID=$$ LISTEN_FDS=1 exec "$@" 3<&0 </dev/null', "sh"])


class Clients:
    """Threads that connect, make one exchange and close, again and again."""

    def __init__(self, address):
        self.address, self.stops = address, False
        self.outcomes, self.changed = collections.Counter(), threading.Condition()
        self.threads = [threading.Thread(target=self.call) for _ in range(4)]

    def call(self):
        while not self.stops:
            try:
                with socket.create_connection(self.address, PATIENCE) as connection:
                    outcome = "served" if echo(connection) else "wrong"
                    time.sleep(0.002)  # or four threads would take a core from the other tests
            except (OSError, AssertionError) as error:
                outcome = repr(error)
            with self.changed:
                self.outcomes[outcome] += 1
                self.changed.notify()

    def wait_for_more(self):
        with self.changed:
            goal = self.outcomes.total() + 20
            self.changed.wait_for(lambda: self.outcomes.total() >= goal)

    def __enter__(self):
        for thread in self.threads:
            thread.start()
        return self

    def __exit__(self, *exception):
        self.stops = True
        for thread in self.threads:
            thread.join()


class Deployment(unittest.TestCase):
    def test_processes_share_a_port_and_one_carries_on_alone(self):
        first = self.enterContext(Server("echo_server", "--threads", 1, "--reuse-port"))
        second = self.enterContext(Server("echo_server", "--threads", 1, "--reuse-port", port=first.port))
        before = first.descriptors(), second.descriptors()
        with contextlib.ExitStack() as connections:
            for _ in range(64):
                self.assertTrue(echo(connections.enter_context(first.connect())))
            self.assertGreater(first.descriptors(), before[0] + 4)
            self.assertGreater(second.descriptors(), before[1] + 4)
        first.stop()
        with Clients((first.host, first.port)) as clients:
            clients.wait_for_more()
        self.assertEqual(list(clients.outcomes), ["served"])

    def test_loops_are_pinned_to_the_cores_in_turn(self):
        cores = sorted(os.sched_getaffinity(0))
        with Server("echo_server", "--threads", 3, "--pin", "--listener-per-loop") as server:
            threads = {(task / "comm").read_text().strip(): os.sched_getaffinity(int(task.name))
                       for task in Path(f"/proc/{server.process.pid}/task").iterdir()}
        self.assertEqual([threads[f"weir-{i}"] for i in range(3)], [{cores[i % len(cores)]} for i in range(3)])

    @unittest.skipUnless(shutil.which("systemd-socket-activate"), "systemd is not installed")
    def test_systemd_starts_it_for_the_first_connection(self):
        address = f"weir-test-{os.getpid()}"
        with subprocess.Popen(["systemd-socket-activate", "--listen", f"@{address}", "--setenv", "WEIR_IO",
                               program("echo_server")], stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                              text=True) as server:
            try:
                self.assertIn("Listening on", server.stderr.readline())
                with socket.socket(socket.AF_UNIX) as connection:
                    connection.settimeout(PATIENCE)
                    connection.connect(f"\0{address}")
                    self.assertTrue(echo(connection))
            finally:
                server.terminate()
            output, errors = server.communicate(timeout=PATIENCE)
        self.assertEqual((server.returncode, output), (0, f"listening on unix:@{address}\n"), errors)

    def listen_as_systemd(self, path):
        manager = self.enterContext(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        manager.settimeout(PATIENCE)
        manager.bind(path.replace("@", "\0"))
        return manager, os.environ | {"NOTIFY_SOCKET": path}

    def test_systemd_hears_when_it_is_ready_and_when_it_begins_to_stop(self):
        for path in (f"@weir-notify-{os.getpid()}", self.enterContext(tempfile.TemporaryDirectory()) + "/notify"):
            manager, environment = self.listen_as_systemd(path)
            with Server("echo_server", "--threads", 1, env=environment) as server, server.connect() as lingerer:
                self.assertEqual(manager.recv(100), b"READY=1")
                self.assertTrue(echo(lingerer))
                server.process.terminate()
                self.assertEqual(manager.recv(100), b"STOPPING=1")
                lingerer.close()
                server.process.wait(PATIENCE)
            manager.setblocking(False)
            self.assertRaises(BlockingIOError, manager.recv, 100)

    def test_a_manager_that_cannot_be_reached_is_named_and_stops_nothing(self):
        with Server("echo_server", "--threads", 1, env=os.environ | {"NOTIFY_SOCKET": "/no/such/socket"}) as server:
            wait_until(lambda: "READY=1 to NOTIFY_SOCKET /no/such/socket" in server.errors())
            with server.connect() as connection:
                self.assertTrue(echo(connection))

    def test_an_example_restarts_itself_under_load_and_names_its_successor_to_systemd(self):
        manager, environment = self.listen_as_systemd(f"@weir-restart-{os.getpid()}")
        with Server("echo_server", "--threads", 2, env=environment) as old, Clients((old.host, old.port)) as clients:
            self.assertEqual(manager.recv(100), b"READY=1")
            old.process.send_signal(signal.SIGUSR2)
            notices = sorted(manager.recv(100) for _ in range(2))
            successor = int(notices[0].removeprefix(b"MAINPID="))
            self.addCleanup(os.kill, successor, signal.SIGKILL)
            self.assertEqual({old.read_line(), old.read_line()},
                             {f"listening on {old.address}", f"handed over to process {successor}"})
            old.process.wait(PATIENCE)
            clients.wait_for_more()
        self.assertEqual(list(clients.outcomes), ["served"], clients.outcomes)
        manager.setblocking(False)
        self.assertRaises(BlockingIOError, manager.recv, 100)

    def test_restarts_under_load_lose_no_connection(self):
        with socket.create_server(("127.0.0.1", 0)) as listener, Clients(listener.getsockname()) as clients:
            with Heir(listener):
                clients.wait_for_more()
            # Nothing accepts now, and the clients wait in the backlog.
            with Heir(listener):
                clients.wait_for_more()
                new = Heir(listener)
                self.addCleanup(new.kill)
                clients.wait_for_more()
            clients.wait_for_more()
        self.assertEqual(list(clients.outcomes), ["served"], clients.outcomes)

"""A small `make million`, with so few descriptors that "echo_server" and "weir" each need several processes.

transports: none
"""
import json
import os
import resource
import signal
import subprocess
import sys
import unittest
from pathlib import Path

from support.programs import BUILD, PATIENCE, SOURCE, is_built


class Million(unittest.TestCase):
    def start(self, connections, seconds, *flags, descriptors=1000):
        process = self.enterContext(subprocess.Popen(
            [sys.executable, SOURCE / "scripts/million.py", "--build", BUILD, "--json", "--ports", "18010-18019",
             "--connections", str(connections), "--seconds", str(seconds), *flags],
            stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (descriptors, descriptors))))
        self.addCleanup(process.kill)
        return process

    def start_holding(self):
        process = self.start(1000, 600)
        self.assertTrue(any(line.startswith("Holding") for line in process.stderr))
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        self.assertEqual(len(children), 4)
        return process, children

    def expect_end(self, process, children, status, words):
        self.assertEqual(process.wait(PATIENCE), status)
        self.assertIn(words, process.stderr.read())
        self.assertEqual([child for child in children if Path("/proc", child).exists()], [])

    def test_every_connection_is_checked(self):
        process = self.start(2000, 0.2)
        output, errors = process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, 0, errors)
        figures = json.loads(output)
        self.assertEqual((figures["checked"], figures["servers"], figures["loads"]), (2000, 3, 3))
        self.assertGreater(figures["user_bytes"], 0)
        self.assertGreater(figures["busy_rate"], 0)

    @unittest.skipUnless(is_built("weir-tls"), "weir-tls is off")
    def test_they_can_be_encrypted(self):
        process = self.start(100, 0.1, "--tls")
        output, errors = process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, 0, errors)
        self.assertEqual(json.loads(output)["checked"], 100)

    def test_ctrl_c_leaves_no_process(self):
        process, children = self.start_holding()
        process.send_signal(signal.SIGINT)
        self.expect_end(process, children, 130, "interrupted")

    def test_a_server_that_stops_fails_the_run(self):
        process, children = self.start_holding()
        os.kill(int(children[0]), signal.SIGTERM)
        self.expect_end(process, children, 1, " ended with ")

    def test_what_cannot_fit_is_refused_beforehand(self):
        self.expect_end(self.start(10 ** 12, 1), [], 1, "MiB are free: try CONNECTIONS=")
        self.expect_end(self.start(1000, 1, descriptors=100), [], 1, "weir doctor")

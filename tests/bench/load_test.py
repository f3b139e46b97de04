"""The benchmarks' load generator must notice a server that cheats, and one that stalls. transports: none"""
import json
import socketserver
import subprocess
import threading
import time
import unittest

from support.programs import BUILD, PATIENCE


class LoadGenerator(unittest.TestCase):
    def load(self, answer, *arguments):
        class Handler(socketserver.BaseRequestHandler):
            def handle(self):
                for number, data in enumerate(iter(lambda: self.request.recv(65536), b"")):
                    self.request.sendall(answer(number, data))

        with socketserver.TCPServer(("127.0.0.1", 0), Handler) as server:
            threading.Thread(target=server.handle_request, daemon=True).start()
            return subprocess.run([BUILD / "bench/yardstick/load", "--port", str(server.server_address[1]),
                                   "--connections", "1", "--warm-up", "0", *arguments],
                                  capture_output=True, text=True, timeout=PATIENCE)

    def test_a_wrong_byte_fails_the_run(self):
        result = self.load(lambda number, data: data[:-1] + bytes([data[-1] ^ (number == 3)]), "--seconds", "20")
        self.assertEqual(result.returncode, 1)
        self.assertIn("wrong bytes", result.stderr)

    def test_at_a_fixed_rate_a_stall_delays_every_request_that_falls_due(self):
        def stall_once(number, data):
            time.sleep(0.1 if number == 1 else 0)
            return data

        result = self.load(stall_once, "--rate", "1000", "--seconds", "0.05")
        figures = json.loads(result.stdout)
        self.assertEqual(figures["messages"], 50)
        self.assertGreater(figures["p50_us"], 50000)

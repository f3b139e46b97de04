"""`weir doctor`, on this machine and on made-up ones, and the tool's own command line. transports: none"""
import os
import re
import resource
import tempfile
import unittest
from pathlib import Path

from support.programs import run

GIB = 1 << 30
ROOMY = {
    "proc/self/limits": "Max processes 5 5 processes\nMax open files            2000000    2000000    files\n",
    "proc/self/cgroup": "0::/services/chat\n",
    "proc/meminfo": "MemFree: 1 kB\nMemAvailable:   16000000 kB\n",
    "proc/net/sockstat": "sockets: used 9\nTCP: inuse 1 orphan 0 tw 1 alloc 1 mem 100\nUDP: inuse 0 mem 0\n",
    "proc/sys/fs/nr_open": "2000000\n",
    "proc/sys/fs/file-max": "9223372036854775807\n",
    "proc/sys/fs/file-nr": "5000\t0\t9223372036854775807\n",
    "proc/sys/fs/epoll/max_user_watches": "5000000\n",
    "proc/sys/net/core/somaxconn": "4096\n",
    "proc/sys/net/ipv4/ip_local_port_range": "32768\t60999\n",
    "proc/sys/net/ipv4/tcp_mem": "1500000\t2000000\t3000000\n",
    "proc/sys/net/netfilter/nf_conntrack_max": "65536\n",
    "proc/sys/net/netfilter/nf_conntrack_count": "0\n",
    "sys/fs/cgroup/services/chat/memory.max": "max\n",
    "sys/fs/cgroup/services/chat/memory.current": "1000\n",
}


def nofile(soft, hard):
    return {"proc/self/limits": f"Max open files  {soft}  {hard}  files\n"}


def examine(changes, *flags, base=ROOMY):
    with tempfile.TemporaryDirectory() as root:
        for name, text in (base | changes).items():
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_text(text)
        return run("weir", "doctor", "--root", root, "--connections", 1000000, *flags)


class Doctor(unittest.TestCase):
    def expect(self, result, obstacles, *lines):
        self.assertEqual(re.findall(r"(?m)^TOO LOW +(.*?) +\d", result.stdout), obstacles, result.stdout)
        self.assertEqual(result.returncode, int(bool(obstacles)))
        for line in lines:
            self.assertIn(line, result.stdout.splitlines())

    def test_a_roomy_machine_passes(self):
        self.expect(examine({}), [], "Nothing stands in the way of 1000000 connections.")

    def test_descriptor_limits_come_with_every_line_that_lifts_them(self):
        self.expect(examine(nofile(1024, 4096) | {"proc/sys/fs/nr_open": "1000000\n"}), ["nofile (hard)", "nr_open"],
                    "* soft nofile 1250304", "* hard nofile 1250304", "LimitNOFILE=1250304", "fs.nr_open = 1250304")

    def test_nofile_is_never_raised_past_nr_open(self):
        self.expect(examine(nofile(1024, 4096) | {"proc/sys/fs/nr_open": "1048576\n"}), ["nofile (hard)"],
                    "LimitNOFILE=1048576")

    def test_a_soft_limit_is_only_noted(self):
        self.expect(examine(nofile(1024, 1100000)), [], "* soft nofile 1100000")

    def test_each_sysctl_line_cures_what_it_is_given_for(self):
        result = examine(tight := {
            "proc/sys/fs/file-max": "1004000\n", "proc/sys/net/netfilter/nf_conntrack_count": "12\n",
            "proc/sys/net/core/somaxconn": "128\n", "proc/sys/net/ipv4/tcp_mem": "10 20 30\n"})
        self.expect(result, ["file-max", "conntrack"])
        lines = re.findall(r"(\S+) = (.*)", result.stdout)
        cures = {"proc/sys/" + key.replace(".", "/"): value for key, value in lines}
        cured = examine(tight | cures)
        self.expect(cured, [])
        self.assertNotIn(" = ", cured.stdout)

    def test_tcp_is_never_given_more_memory_than_is_left(self):
        def advice(free_bytes):
            result = examine({"proc/sys/net/ipv4/tcp_mem": "10 20 30\n",
                              "proc/meminfo": f"MemAvailable: {free_bytes // 1024} kB\n"})
            return [int(pages) * resource.getpagesize() for pages in re.findall(r"tcp_mem = .* (\d+)", result.stdout)]

        [most] = advice(8 * GIB)
        self.assertTrue(2 * GIB < most < 3 * GIB, most)
        self.assertEqual(advice(4 * GIB), [])

    def test_ports_limit_only_outgoing_connections(self):
        result = examine({}, "--outgoing")
        self.expect(result, ["port range"], "net.ipv4.ip_local_port_range = 1024 65535")
        self.assertIn("needs 36 pairs", result.stdout)
        self.assertIn("ip_local_reserved_ports", result.stdout)

    def test_memory_of_the_machine_and_of_any_cgroup_above(self):
        self.expect(examine({"proc/meminfo": "MemAvailable: 2000000 kB\n"}), ["memory"])
        parent = {"sys/fs/cgroup/services/memory.max": f"{8 * GIB}\n",
                  "sys/fs/cgroup/services/memory.current": f"{7 * GIB}\n"}
        self.expect(examine(parent), ["cgroup memory"])
        self.expect(examine(parent | {"sys/fs/cgroup/services/memory.stat": f"inactive_file {6 * GIB}\n"}), [])
        self.expect(examine({"proc/self/cgroup": "4:memory:/outside\n",
                             "sys/fs/cgroup/memory/memory.limit_in_bytes": f"{GIB}\n",
                             "sys/fs/cgroup/memory/memory.usage_in_bytes": "0\n"}), ["cgroup memory"])

    def test_what_cannot_be_read_is_said_and_is_no_obstacle(self):
        result = examine({"proc/sys/fs/nr_open": "nonsense", "proc/meminfo": ""}, base=nofile("unlimited", "unlimited"))
        self.expect(result, [])
        self.assertRegex(result.stdout, r"unknown +nr_open")

    def test_this_machine(self):
        def examine_with_256(*flags):
            return run("weir", "doctor", *flags,
                       preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256)))

        self.expect(examine_with_256("--connections", 100), [])
        self.expect(examine_with_256("--connections", 500), ["nofile (hard)"], "LimitNOFILE=1024")
        self.expect(examine_with_256("--connections", 500, "--pid", os.getpid()), [])

    def test_command_lines(self):
        for words in (["--help"], ["doctor", "--help"], ["load", "--help"]):
            result = run("weir", *words)
            self.assertEqual((result.returncode, result.stdout[:11]), (0, "Usage: weir"))
        for line, cause in [("", "command is missing"), ("cure", "'cure'"), ("doctor --connections 0", "'0'"),
                            ("doctor --pid 99999999", "proc/99999999"), ("load", "--to"),
                            ("load --to 127.0.0.1", "port"), ("load --to 127.0.0.1:0", "port"),
                            ("load --to 127.0.0.1:9-8", "range"), ("load --to 127.0.0.1:9-", "range"),
                            ("load --to 127.0.0.1:9 --seconds nan", "'nan'"), ("load --to 127.0.0.1:9 --size 0", "'0'"),
                            ("load --to 127.0.0.1:9 --from 127.0.0.1:5", "--from")]:
            with self.subTest(line):
                result = run("weir", *line.split())
                self.assertEqual(result.returncode, 2)
                self.assertIn(cause, result.stderr)

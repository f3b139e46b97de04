"""A static root: without openat2, during renames, and across a deploy. transports: epoll"""
import ctypes
import errno
import http.client
import os
import shutil
import struct
import tempfile
import threading
import unittest
from pathlib import Path

from support.programs import PATIENCE, Server

SYS_OPENAT2, PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS = 437, 22, 38


def refuse_openat2(code):
    """Installs the seccomp filter by which a sandbox does that."""
    load_number, jump_if_equal, give, fail_with, allow = 0x20, 0x15, 0x06, 0x50000, 0x7fff0000
    steps = ctypes.create_string_buffer(struct.pack("HBBI" * 4, load_number, 0, 0, 0, jump_if_equal, 0, 1, SYS_OPENAT2,
                                                    give, 0, 0, fail_with | code, give, 0, 0, allow))
    prctl, word = ctypes.CDLL(None).prctl, ctypes.c_ulong
    assert prctl(PR_SET_NO_NEW_PRIVS, word(1), word(0), word(0), word(0)) == 0
    assert prctl(PR_SET_SECCOMP, word(2), struct.pack("HP", 4, ctypes.addressof(steps))) == 0


class WithOpenat2(unittest.TestCase):
    refusal = None

    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.root = self.release("one")
        (self.home / "secret").mkdir()
        (self.home / "secret/page").write_text("secret")
        (self.home / "current").symlink_to("one")
        self.server = self.enterContext(Server("http_server", "--threads", 1, "--root", "current", cwd=self.home,
                                               preexec_fn=self.refusal and (lambda: refuse_openat2(self.refusal))))
        self.client = http.client.HTTPConnection(self.server.host, self.server.port, timeout=PATIENCE)
        self.addCleanup(self.client.close)

    def release(self, name):
        (self.home / name / "a/b").mkdir(parents=True)
        (self.home / name / "page").write_text(name)
        (self.home / name / "a/page").write_text("a")
        return self.home / name

    def get(self, name):
        self.client.request("GET", "/files/" + name)
        response = self.client.getresponse()
        body = response.read().decode()
        return body if response.status == 200 else response.status

    def answers_while(self, name, *renames):
        """The different answers that `name` gets while another thread repeats the renames."""
        done = threading.Event()

        def rename():
            while not done.is_set():
                for source, target in renames:
                    os.rename(source, target)

        renamer = threading.Thread(target=rename)
        renamer.start()
        try:
            return {self.get(name) for _ in range(100)}
        finally:
            done.set()
            renamer.join()

    def test_links_are_followed_only_inside_the_root(self):
        for name, target in {"a/b/up": "../../page", "a/b/parent": "..", "deep": "a//b/", "chain": "./deep/up",
                             "physical": "deep/../page", "out": "../secret/page", "round": "../one/page",
                             "a/b/out": "../../../secret", "absolute": self.root / "page", "loop": "loop",
                             "slash": "page/", "through": "page/../page", "dangling": "none", "top": "."}.items():
            os.symlink(target, self.root / name)
        os.mkfifo(self.root / "pipe")
        self.get("page")
        descriptors = self.server.descriptors()
        for name, expected in {"page": "one", "a/b/up": "one", "a/b/parent/page": "a", "chain": "one", "physical": "a",
                               "top/top/page": "one", "deep": 301, "a/b/parent": 301, "out": 404, "round": 404,
                               "a/b/out/page": 404, "absolute": 404, "loop": 404, "slash": 404, "through": 404,
                               "dangling": 404, "pipe": 404, "page/x": 404, "x" * 300: 404, "top/" * 41 + "page": 404,
                               "x/" * 3000: 404}.items():
            self.assertEqual(self.get(name), expected, name[:50])
        self.assertEqual(self.server.descriptors(), descriptors)

    def test_a_link_is_served_while_other_files_are_renamed(self):
        (self.root / "a/link").symlink_to("../a/" * 400 + "../page")  # long, to widen the race
        here, there = self.home / "here", self.home / "there"
        here.touch()
        self.assertEqual(self.answers_while("a/link", (here, there), (there, here)), {"one"})

    def test_swapping_a_directory_for_a_link_leads_nobody_out(self):
        live, spare, link = self.root / "a", self.root / "spare", self.root / "link"
        link.symlink_to("../secret")
        answers = self.answers_while("a/page", (live, spare), (link, live), (live, link), (spare, live))
        self.assertLessEqual(answers, {"a", 404})

    def test_it_follows_a_deploy_and_outlasts_a_broken_one(self):
        self.assertEqual(self.get("page"), "one")
        self.release("two")
        (self.home / "next").symlink_to("two")
        (self.home / "next").rename(self.home / "current")
        self.assertEqual(self.get("page"), "two")
        shutil.rmtree(self.root)
        (self.home / "current").unlink()
        self.assertEqual(self.get("page"), "two")
        (self.home / "current").symlink_to("secret/page")
        self.assertEqual(self.get("page"), "two")
        (self.home / "current").unlink()
        self.release("current")
        self.assertEqual(self.get("page"), "current")


class UnderSystemd(WithOpenat2):
    refusal = errno.ENOSYS


class InAnOldContainer(WithOpenat2):
    refusal = errno.EPERM

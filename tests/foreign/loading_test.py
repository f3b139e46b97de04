"""A host that could dlopen the first release can load today's libraries. transports: none"""
import re
import subprocess
import unittest

from support.programs import BUILD

# glibc keeps about 1,700 bytes for all the libraries that are loaded late and have "static" thread-local data.
# One FAST_THREAD_LOCAL makes all of its library's data static. The first release took this many.
RELEASED_BYTES = 608


def static_thread_local_bytes(library):
    headers = subprocess.check_output(["readelf", "--wide", "--segments", "--dynamic", library], text=True)
    segment = re.search(r"^ +TLS +(?:\S+ +){4}(\S+)", headers, re.MULTILINE)
    return int(segment[1], 16) if segment and re.search(r"\(FLAGS\).*STATIC_TLS", headers) else 0


class Loading(unittest.TestCase):
    def test_the_libraries_take_no_more_static_thread_local_data_than_the_first_release(self):
        sizes = {library.name: static_thread_local_bytes(library) for library in BUILD.glob("lib/libweir*.so")}
        self.assertIn("libweir.so", sizes)
        self.assertLessEqual(sum(sizes.values()), RELEASED_BYTES, sizes)

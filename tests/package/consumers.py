"""Uses weir as other projects do, outside the checkout. It takes a whole build, so `.ci/run package` runs it."""
import os
import shlex
import shutil
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from support.programs import PATIENCE, SOURCE, receive_exactly

PROJECT = """
cmake_minimum_required(VERSION 3.22)
project(consumer C)
%s
add_executable(shared hello.c)
target_link_libraries(shared weir::weir)
add_executable(static hello.c)
target_link_libraries(static weir::weir_static)
"""


def shell(command, folder, **environment):
    result = subprocess.run(command, shell=True, cwd=folder, env=os.environ | environment, text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode:
        raise AssertionError(f"{command} ended with {result.returncode}:\n{result.stdout}")
    return result.stdout


class Consumers(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.prefix = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        shell(f"make install package PREFIX={cls.prefix}", SOURCE)
        cls.libdir = next(cls.prefix.rglob("pkgconfig")).parent
        cls.version = shell(f"pkg-config --modversion {cls.libdir}/pkgconfig/weir.pc", SOURCE).strip()
        cls.modules = [path.stem.removeprefix("weir-") for path in cls.libdir.glob("pkgconfig/weir-*.pc")]

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        # hello's own port may be in use here, so the copy gets a free one.
        with socket.create_server(("127.0.0.1", 0)) as holder:
            self.port = holder.getsockname()[1]
        hello = (SOURCE / "examples/hello.c").read_text()
        self.assertIn("8888", hello)
        (self.folder / "hello.c").write_text(hello.replace("8888", str(self.port)))

    def shell(self, command, **environment):
        return shell(command, self.folder, **{"PKG_CONFIG_PATH": f"{self.libdir}/pkgconfig", **environment})

    def cmake(self, getting_weir, options=""):
        (self.folder / "CMakeLists.txt").write_text(PROJECT % getting_weir)
        self.shell(f"cmake -B out -GNinja {options} && cmake --build out --target shared static")
        self.assert_echoes("out/shared")
        self.assert_echoes("out/static")

    def assert_echoes(self, program, **environment):
        with subprocess.Popen([self.folder / program], env=environment, stdout=subprocess.DEVNULL) as server:
            try:
                deadline = time.monotonic() + PATIENCE
                while True:
                    try:
                        connection = socket.create_connection(("127.0.0.1", self.port), PATIENCE)
                        break
                    except ConnectionRefusedError:
                        self.assertIsNone(server.poll(), f"{program} ended")
                        self.assertLess(time.monotonic(), deadline, f"{program} does not listen")
                        time.sleep(0.01)
                with connection:
                    connection.sendall(b"hello\n")
                    self.assertEqual(receive_exactly(connection, 6), b"hello\n")
                server.terminate()
                self.assertEqual(server.wait(PATIENCE), 0)
            finally:
                server.kill()

    def test_pkg_config_as_c_and_as_cpp(self):
        for compiler in ("cc", "cc -std=c11", "c++ -std=c++20 -x c++"):
            with self.subTest(compiler):
                self.shell(f"{compiler} -Wall -Werror hello.c $(pkg-config --cflags --libs weir)")
                self.assertIn("[libweir.so.0]", self.shell("readelf --dynamic a.out"))
                self.assert_echoes("a.out")

    def test_a_cpp_program_embeds_it(self):
        shutil.copy(SOURCE / "tests/package/embedding.cpp", self.folder)
        for compiler in ("g++", "clang++"):
            with self.subTest(compiler):
                self.shell(f"{compiler} -std=c++20 -Wall -Wextra -Wpedantic -Werror embedding.cpp "
                           "$(pkg-config --cflags --libs weir)")
                for io in ("auto", "epoll-lt"):
                    self.shell(f"timeout {PATIENCE} ./a.out", WEIR_IO=io)

    def test_static_archives_need_no_link_time_optimisation(self):
        self.shell("cc -fno-lto -fno-use-linker-plugin -static hello.c $(pkg-config --static --cflags --libs weir)")
        self.assert_echoes("a.out")

    def test_each_module_links_with_its_own_flags(self):
        for module in self.modules:
            with self.subTest(module):
                flags = self.shell(f"pkg-config --static --cflags --libs weir-{module}").split()
                archives = [f"-l:lib{flag[2:]}.a" if flag.startswith("-lweir") else flag for flag in flags]
                whole = f"-Wl,--whole-archive {self.libdir}/libweir-{module}.a -Wl,--no-whole-archive"
                self.shell(f"cc -include weir/{module}.h hello.c {whole} {shlex.join(archives)}")
                self.shell(f"cc hello.c -Wl,--no-as-needed $(pkg-config --cflags --libs weir-{module})")
                self.assert_echoes("a.out")

    def test_cmake_package(self):
        self.cmake(f"find_package(weir 0.1 REQUIRED COMPONENTS {' '.join(self.modules)})",
                   f"-DCMAKE_PREFIX_PATH={self.prefix}")

    def test_a_library_that_is_installed_later_is_noticed_by_the_next_build(self):
        only_here = {"PKG_CONFIG_LIBDIR": str(self.folder), "PKG_CONFIG_PATH": str(self.folder)}
        self.shell(f"cmake -S {shlex.quote(str(SOURCE))} -B out -GNinja -DWEIR_PROGRAMS=OFF", **only_here)
        list_targets = "ninja -C out build.ninja && ninja -C out -t targets all"
        self.assertNotIn("libweir-zlib", self.shell(list_targets, **only_here))
        self.shell("cp $(pkg-config --variable=pcfiledir zlib)/zlib.pc .")
        self.assertIn("libweir-zlib", self.shell(list_targets, **only_here))

    def deb(self, name):
        return shlex.quote(str(next(SOURCE.glob(f"build/{name}_{self.version}_*.deb"))))

    def test_make_install_keeps_its_layout_and_has_the_tool(self):
        self.assertEqual(self.libdir, self.prefix / "lib")
        self.assertEqual({path.name for path in self.libdir.iterdir() if path.is_dir()}, {"cmake", "pkgconfig"})
        self.assertIn("doctor", self.shell(f"{self.prefix}/bin/weir --help"))
        self.assertTrue((self.prefix / "share/man/man1/weir.1").exists())

    def test_debian_packages_take_the_place_of_the_single_one_of_0_1_0(self):
        (self.folder / "old/DEBIAN").mkdir(parents=True)
        architecture = self.shell("dpkg --print-architecture").strip()
        (self.folder / "old/DEBIAN/control").write_text(
            f"Package: libweir-dev\nVersion: 0.1.0\nArchitecture: {architecture}\n"
            "Maintainer: weir\nDescription: weir\n")
        old_files = ["usr/lib/libweir.so.0", "usr/lib/pkgconfig/weir.pc", "usr/share/doc/weir/LICENSE"]
        for name in [*old_files, "usr/include/weir/weir.h"]:
            self.shell(f"install -D /dev/null old/{name}")
        self.shell("chmod 755 old/DEBIAN && dpkg-deb --build old")
        for order in (["libweir0", "libweir-dev", "weir"], ["weir", "libweir-dev", "libweir0"]):
            # Unpacking is where packages clash, and it runs none of their scripts.
            dpkg = "PATH=$PATH:/sbin dpkg --root=root --log=/dev/null --force-not-root"
            self.shell(f"rm -rf root && mkdir -p root/var/lib/dpkg && {dpkg} --install old.deb")
            self.shell(f"{dpkg} --unpack {' '.join(map(self.deb, order))}")
            self.assertEqual([name for name in old_files if (self.folder / "root" / name).exists()], [])
            self.assertIn("doctor", self.shell("root/usr/bin/weir --help"))
            self.assertIn(".TH WEIR 1", self.shell("zcat root/usr/share/man/man1/weir.1.gz"))

    def test_debian_packages(self):
        self.shell(f"dpkg-deb --extract {self.deb('libweir0')} runtime")
        self.assertNotIn("-dev", self.shell(f"dpkg-deb --field {self.deb('libweir0')} Depends"))
        self.assertEqual(self.shell(f"dpkg-deb --field {self.deb('libweir0')} Multi-Arch"), "same\n")
        self.assertIn("libweir0 (= ", self.shell(f"dpkg-deb --field {self.deb('libweir-dev')} Depends"))
        if "-lunistring" in self.shell("pkg-config --static --libs weir-http").split():
            self.assertIn("libunistring-dev", self.shell(f"dpkg-deb --field {self.deb('libweir-dev')} Depends"))
        self.assertEqual(self.shell("find runtime ! -type d ! -name '*.so.0*' ! -name copyright"), "")
        self.shell(f"cp -a runtime root && dpkg-deb --extract {self.deb('libweir-dev')} root")
        multiarch = Path("usr/lib", self.shell("cc -print-multiarch").strip())
        libdir = self.folder / "root" / multiarch
        self.assertIn("prefix=/usr\n", (libdir / "pkgconfig/weir.pc").read_text())
        self.shell("cc hello.c $(pkg-config --define-variable=prefix=root/usr --cflags --libs weir)",
                   PKG_CONFIG_PATH=f"{libdir}/pkgconfig")
        self.assert_echoes("a.out", LD_LIBRARY_PATH=str(self.folder / "runtime" / multiarch))
        self.cmake("find_package(weir 0.1 REQUIRED)", f"-DCMAKE_PREFIX_PATH={self.folder}/root/usr")

    def test_fetch_content_from_a_repository_of_the_source_archive(self):
        shutil.unpack_archive(SOURCE / f"build/weir-{self.version}.tar.gz", self.folder)
        repository = next(self.folder.glob("weir-*"))
        shell("git init -q -b main && git add . && git -c user.name=test -c user.email=test@localhost commit -qm all",
              repository)
        self.cmake("include(FetchContent)\n"
                   f"FetchContent_Declare(weir GIT_REPOSITORY file://{repository} GIT_TAG main)\n"
                   "FetchContent_MakeAvailable(weir)")

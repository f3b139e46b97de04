"""The example "kv_server", against Redis's own clients and against raw bytes."""
import socket
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor

from support.programs import PATIENCE, Server, receive_all, receive_exactly


def command(*words: bytes) -> bytes:
    return b"*%d\r\n" % len(words) + b"".join(map(bulk, words))


def bulk(value: bytes) -> bytes:
    return b"$%d\r\n%s\r\n" % (len(value), value)


class KvServer(unittest.TestCase):
    server: Server

    @classmethod
    def setUpClass(cls) -> None:
        cls.server = cls.enterClassContext(Server("kv_server", "--threads", 2, "--max-mib", 4))

    def tool(self, name: str, *arguments: str, stdin: bytes = b"") -> str:
        return subprocess.run([name, "-h", "127.0.0.1", "-p", str(self.server.port), *arguments], input=stdin,
                              capture_output=True, timeout=PATIENCE, check=True).stdout.decode()

    def exchange(self, *chunks: bytes) -> bytes:
        with self.server.connect() as connection:
            for chunk in chunks:
                connection.sendall(chunk)
            connection.shutdown(socket.SHUT_WR)
            return bytes(receive_all(connection))

    def test_redis_cli(self) -> None:
        script = b'ping\necho "a b"\nset cli 41\nINCR cli\nget cli\ndel cli none\nget cli\nflushall\n'
        self.assertEqual(self.tool("redis-cli", "--no-raw", stdin=script).splitlines(),
                         ["PONG", '"a b"', "OK", "(integer) 42", '"42"', "(integer) 1", "(nil)",
                          "(error) ERR unknown command 'flushall'"])

    def test_redis_benchmark_loses_no_increment(self) -> None:
        report = self.tool("redis-benchmark", "-t", "ping,set,get,incr", "-n", "1600", "-c", "4", "-P", "16", "--csv")
        self.assertEqual([line.split(",")[0].strip('"') for line in report.splitlines()[1:]],
                         ["PING_INLINE", "PING_MBULK", "SET", "GET", "INCR"])
        self.assertGreaterEqual(int(self.exchange(b"get counter:__rand_int__\n").split()[1]), 1600)
        with ThreadPoolExecutor(4) as pool:
            replies = b"".join(pool.map(self.exchange, [command(b"INCR", b"shared") * 500] * 4))
        self.assertEqual(sorted(int(reply[1:]) for reply in replies.split()), list(range(1, 2001)))

    def test_commands_may_come_a_byte_at_a_time(self) -> None:
        data = command(b"SET", b"\0\r\n", b"") + b"*0\r\n\r\n  PiNg  \n" + command(b"get", b"\0\r\n") + b"ping hi\r\n"
        self.assertEqual(self.exchange(*(bytes([byte]) for byte in data)), b"+OK\r\n+PONG\r\n$0\r\n\r\n$2\r\nhi\r\n")

    def test_inline_quotes(self) -> None:
        for typed, word in [(rb'"a \"b\"\x41\n\q"', b'a "b"A\nq'), (rb"'it\'s \n'", rb"it's \n"), (b'""', b""),
                            (rb"a\n", rb"a\n")]:
            self.assertEqual(self.exchange(b"echo %s\r\n" % typed), bulk(word))

    def test_incr_takes_only_integers(self) -> None:
        others = [b"", b" 1", b"01", b"+1", b"1\0", b"9" * 19, b"9" * 99]
        for value, reply in [(b"-1", b":0"), (b"-9223372036854775808", b":-9223372036854775807"),
                             (b"9223372036854775807", b"-ERR increment"), *((bad, b"-ERR value") for bad in others)]:
            self.assertRegex(self.exchange(command(b"set", b"n", value), b"incr n\n"), rb"^\+OK\r\n" + reply)

    def test_mistakes_are_answered_in_one_line(self) -> None:
        self.assertEqual(self.exchange(command(b"x\r\n+OK"), b"get\nquit\nping\n"),
                         b"-ERR unknown command 'x  +OK'\r\n"
                         b"-ERR wrong number of arguments for 'get' command\r\n+OK\r\n")

    def test_broken_framing_is_explained_and_closes(self) -> None:
        for data, words in [(b"*x\r\n", b"multibulk"), (b"*1\r\n$-1\r\n", b"bulk length"), (b'echo "a\n', b"quotes"),
                            (b"*1\r\n$1\r\nab\r\n", b"longer than"), (b"*1\r\n$9999999999\r\n", b"over 33554432"),
                            (b"*1\r\n$" + b"9" * 30, b"bulk length"), (b"x" * 70000, b"inline")]:
            with self.subTest(words), self.server.connect() as connection:
                connection.sendall(b"ping\n" + data)
                self.assertRegex(receive_all(connection), rb"^\+PONG\r\n-ERR Protocol error: .*%s.*\r\n$" % words)

    def test_large_values_up_to_the_stores_limit(self) -> None:
        value = bytes(range(256)) * 10000
        replies = self.exchange(command(b"set", b"a", value), command(b"set", b"b", value), b"get a\ndel a\n",
                                command(b"set", b"b", value), b"del b\n")
        self.assertTrue(replies == b"+OK\r\n-OOM the store is full\r\n" + bulk(value) + b":1\r\n+OK\r\n:1\r\n")

    def test_a_client_may_send_a_long_pipeline_before_it_reads(self) -> None:
        value = b"v" * 50000
        with self.server.connect() as connection:
            connection.sendall(command(b"echo", value) * 300)
            self.assertTrue(receive_exactly(connection, len(bulk(value)) * 300) == bulk(value) * 300)

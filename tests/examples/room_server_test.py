"""room_server on real sockets. rooms_test.c tries it on a bad network."""
import unittest
from typing import TextIO

from support.programs import Server


class RoomServerTest(unittest.TestCase):
    def setUp(self) -> None:
        self.server = self.enterContext(Server("room_server", "--threads", 3))

    def client(self, text: str) -> TextIO:
        with self.server.connect() as connection:
            connection.sendall(text.encode())
            return self.enterContext(connection.makefile("r"))

    def await_players(self, client: TextIO, *players: str) -> None:
        for _ in range(600):
            if tuple(client.readline().split()[2:]) == players:
                return
        self.fail(f"no snapshot showed {players}")

    def test_players_see_their_room_and_resume(self) -> None:
        first = self.client("\r\n JOIN  hall\tone \r\nmove 1 2 3\n\nmove 2 -1 0\n")
        self.assertEqual(first.readline(), "welcome 1 0\n")
        self.await_players(self.client("join cellar one\n"), "1:0:0:0")
        second = self.client("join hall two\n")
        self.await_players(second, "1:2:1:3", "2:0:0:0")
        again = self.client("join hall one\nmove 2 -1 0\nmove 3 0 10\n")
        self.assertEqual(again.readline(), "welcome 1 2\n")
        self.assertEqual(first.readlines()[-1], "error: resumed elsewhere\n")
        self.await_players(second, "1:3:1:13", "2:0:0:0")

    def test_mistakes_are_named(self) -> None:
        for number, (text, words) in enumerate([
                ("hello\n", "expected join"), (f"join {'x' * 65} key\n", "expected join"), ("join a b c d\n", "join"),
                ("join ROOM key\nmove 2 0 0\n", "out of turn"), ("join ROOM key\nmove 1 1001 0\n", "a step is"),
                ("join ROOM key\nmove 1 x 0\n", "a step is"), ("join ROOM key\njoin b key\n", "expected move")]):
            self.assertRegex(self.client(text.replace("ROOM", str(number))).readlines()[-1], f"^error: .*{words}")

    def test_a_room_fills_up(self) -> None:
        for number in range(1, 66):
            with self.client(f"join hall {number}\n") as client:
                self.assertEqual(client.readline(), f"welcome {number} 0\n" if number <= 64 else "error: no space\n")

"""A stand-in for lichess on 127.0.0.1. A game's id says how it misbehaves."""

import asyncio
from contextlib import asynccontextmanager, suppress

MOVES = (
    "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 d6 8. c3 O-O 9. h3 Nb8 10. d4 Nbd7 "
    "11. Nbd2 Bb7 12. Bc2 Re8 13. Nf1 Bf8 14. Ng3 g6"
)
PGN = f'[Event "Club game"]\n[White "Pupil 1"]\n[Black "Учень 2"]\n[Result "1-0"]\n\n{MOVES} 1-0\n'
ANSWERS = {
    "Finished": ("200 OK", PGN),
    "Running1": ("200 OK", PGN.replace("1-0", "*")),
    "Filtered": ("200 OK", "<html>Blocked</html>"),
    "TooMuch1": ("200 OK", PGN * 1000),
    "Refused1": ("429 Too Many Requests", ""),
    "Broken11": ("500 Internal Server Error", ""),
    "Redirect": ("302 Found\r\nLocation: /game/export/Finished", ""),
}


class Lichess:
    def __init__(self):
        self.requests = []

    async def _answer(self, reader, writer):
        with suppress(ConnectionError, asyncio.IncompleteReadError):
            self.requests.append(head := (await reader.readuntil(b"\r\n\r\n")).decode())
            game = head.split()[1].removeprefix("/game/export/")
            if game == "Hanging1":
                await reader.read()
            else:
                status, body = ANSWERS.get(game, ("404 Not Found", ""))
                writer.write(f"HTTP/1.1 {status}\r\nConnection: close\r\n\r\n{body}".encode())
                await writer.drain()
        writer.close()

    @asynccontextmanager
    async def serving(self):
        async with await asyncio.start_server(self._answer, "127.0.0.1", 0) as server:
            yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"

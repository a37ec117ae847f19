"""A TCP proxy on 127.0.0.1 whose connections can go silent without closing."""

import asyncio
import contextlib


class Proxy:
    def __init__(self, port):
        self.is_down = False  # new connections are silent too
        self.silence_at = None  # bytes that silence the connection which next sends them
        self._target = port
        self._silent = {}  # by the writer to each client

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        self._ended = asyncio.Event()
        return self

    async def __aexit__(self, *error):
        self._server.close()
        self._ended.set()
        await asyncio.sleep(0.05)

    def silence_open_connections(self):
        self._silent = dict.fromkeys(self._silent, True)

    async def _serve(self, from_client, client):
        self._silent[client] = self.is_down
        from_server, server = await asyncio.open_connection("127.0.0.1", self._target)
        pumps = asyncio.gather(
            self._pump(client, from_client, server), self._pump(client, from_server, client)
        )
        await self._ended.wait()
        client.close()
        server.close()
        await pumps

    async def _pump(self, client, reader, writer):
        with contextlib.suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                if self.silence_at and self.silence_at in data:
                    self._silent[client], self.silence_at = True, None
                if not self._silent[client]:
                    writer.write(data)
        if not self._silent[client]:  # or the other end never learns that this one has gone
            writer.close()

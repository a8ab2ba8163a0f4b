"""A keep-alive HTTP client that does almost nothing, so that the time measured is the server's."""

import re
import selectors
import socket
from contextlib import ExitStack
from time import perf_counter

PATIENCE_SECONDS = 120
LENGTH = re.compile(rb"content-length: *(\d+)", re.IGNORECASE)


def message(path, body=None, **headers):
    """A whole request as bytes, made before the clock starts. With no body it is a GET."""
    headers = {"Host": "127.0.0.1", "Content_Type": "application/json"} | headers
    lines = [
        f"{'GET' if body is None else 'POST'} {path} HTTP/1.1",
        *(f"{name.replace('_', '-')}: {value}" for name, value in headers.items()),
        f"Content-Length: {len(body or b'')}",
    ]
    return "\r\n".join([*lines, "", ""]).encode() + (body or b"")


class Connection(socket.socket):
    def __init__(self, port):
        super().__init__()
        self.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.settimeout(PATIENCE_SECONDS)
        self.connect(("127.0.0.1", port))

    def _chunk(self):
        if chunk := self.recv(1 << 17):
            return chunk
        raise ConnectionError("The server closed the connection.")

    def answer(self, status=b"2"):
        """The next answer's body. Any other status must never pass for a figure."""
        data = self._chunk()
        while b"\r\n\r\n" not in data:
            data += self._chunk()
        head, _, body = data.partition(b"\r\n\r\n")
        chunks, missing = [body], int(LENGTH.search(head)[1]) - len(body)
        while missing > 0:
            chunks.append(self._chunk())
            missing -= len(chunks[-1])
        body = b"".join(chunks)
        if not head.startswith(b"HTTP/1.1 " + status):
            raise RuntimeError(f"{head.splitlines()[0].decode()}: {body[:500].decode()}")
        return body

    def read_past(self, wanted):
        """Reads a stream until that has come, and drops whatever came with it."""
        data = b""
        while wanted not in data:
            data += self._chunk()
            if data.startswith((b"HTTP/1.1 4", b"HTTP/1.1 5")):
                raise RuntimeError(data[:500].decode())

    def ask(self, request, status=b"2"):
        self.sendall(request)
        return self.answer(status)

    def time(self, request, status=b"2"):
        """Milliseconds from the first byte sent to the last one read."""
        start = perf_counter()
        self.ask(request, status)
        return 1000 * (perf_counter() - start)


def flood(port, requests, connections):
    """Sends them all, with one waiting on each connection. Gives answers a second."""
    requests, answered = iter(requests), 0
    with ExitStack() as stack, selectors.DefaultSelector() as waiting:
        opened = [stack.enter_context(Connection(port)) for _ in range(connections)]
        start = perf_counter()
        for connection, request in zip(opened, requests, strict=False):
            connection.sendall(request)
            waiting.register(connection, selectors.EVENT_READ)
        while waiting.get_map():
            ready = waiting.select(PATIENCE_SECONDS)
            if not ready:
                raise TimeoutError("The server stopped answering.")
            for key, _ in ready:
                key.fileobj.answer()
                answered += 1
                if request := next(requests, None):
                    key.fileobj.sendall(request)
                else:
                    waiting.unregister(key.fileobj)
        return answered / (perf_counter() - start)

"""The network between the service and Redis, on loopback."""

import contextlib
import socket
import threading
import time


class Relay(socket.socket):
    """Counts commands, delays replies, and can lose one commit's reply.

    Setting `port` moves it for new connections only, as a Service or a DNS name moves.
    """

    def __init__(self, port, round_trip=0):
        super().__init__()
        self.bind(("127.0.0.1", 0))
        self.listen()
        self.url = f"redis://127.0.0.1:{self.getsockname()[1]}"
        self.port, self.round_trip, self.lose_commit, self.sent = port, round_trip, False, b""
        threading.Thread(target=self._serve, daemon=True).start()

    def _serve(self):
        with contextlib.suppress(OSError):
            while near := self.accept()[0]:
                time.sleep(self.round_trip)  # TCP's own handshake
                far = socket.create_connection(("127.0.0.1", self.port))
                for ends in ((near, far, True), (far, near, False)):
                    threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, sink, outward):
        with contextlib.suppress(OSError), source:
            while data := source.recv(1 << 20):
                if outward:
                    self.sent += data
                elif self.lose_commit and data == b":1\r\n":
                    self.lose_commit = False
                    break
                else:
                    time.sleep(self.round_trip)
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)

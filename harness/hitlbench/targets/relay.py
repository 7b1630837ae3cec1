"""A TCP proxy between a cell and its store, so that one cell's connections can be dropped."""

import socket
import threading
from contextlib import suppress

from hitlbench.targets.addresses import LOOPBACK


class Relay:
    def __init__(self, host: str, port: int) -> None:
        self._server = (host, port)
        self._listener = socket.create_server((LOOPBACK, 0))
        self.port: int = self._listener.getsockname()[1]
        self._live: set[socket.socket] = set()
        self._lock = threading.Lock()
        self._closing = False
        self._acceptor = threading.Thread(target=self._accept, daemon=True)
        self._acceptor.start()

    def disconnect(self) -> None:
        """Drop the connections that are open now. New ones are served as before."""
        with self._lock:
            _shut(*self._live)

    def close(self) -> None:
        self._closing = True
        # Closing a listener does not wake `accept` on every system; a connection does.
        socket.create_connection((LOOPBACK, self.port)).close()
        self._acceptor.join()
        self._listener.close()
        self.disconnect()

    def _accept(self) -> None:
        while not self._closing:
            with suppress(ConnectionError):
                client, _ = self._listener.accept()
                if self._closing:
                    client.close()
                    return
                with self._lock:
                    self._live.add(client)
                threading.Thread(target=self._serve, args=(client,), daemon=True).start()

    def _serve(self, client: socket.socket) -> None:
        with suppress(OSError), socket.create_connection(self._server, timeout=10) as server:
            server.settimeout(None)
            back = threading.Thread(target=_pump, args=(server, client), daemon=True)
            back.start()
            _pump(client, server)
            back.join()
        with self._lock:
            self._live.discard(client)
            client.close()


def _pump(source: socket.socket, sink: socket.socket) -> None:
    with suppress(OSError):
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := source.recv(65536):
            sink.sendall(data)
    _shut(source, sink)


def _shut(*ends: socket.socket) -> None:
    for end in ends:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)

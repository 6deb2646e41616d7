"""A receiver of our own, on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def answer(status, text="", **headers):
    def reply(handler):
        handler.send_response(status)
        for name, value in headers.items():
            handler.send_header(name.replace("_", "-"), value)
        handler.send_header("Content-Length", str(len(text)))
        handler.end_headers()
        handler.wfile.write(text.encode())

    return reply


def hang(handler):
    handler.server.closing.wait(60)


def trickle(handler):
    handler.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
    for _ in range(1200):
        if handler.server.closing.wait(0.05):
            return
        handler.wfile.write(b".")


def flood(handler):
    handler.wfile.write(b"HTTP/1.1 500 Oops\r\n\r\n")
    for _ in range(4000):
        handler.wfile.write(b"no " * 20_000)
    handler.server.was_read_to_the_end = True


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.append(Received(self.path, dict(self.headers), body))
        (self.server.replies.pop(0) if self.server.replies else answer(200))(self)

    def do_GET(self):
        self.server.received.append(Received(self.path, dict(self.headers), b""))
        answer(200)(self)

    def log_message(self, *arguments):
        pass


class Receiver(ThreadingHTTPServer):
    """It gives its `replies` in turn, and then answers 200."""

    def __init__(self, port=0, tls=None):
        super().__init__(("127.0.0.1", port), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.received, self.replies = [], []
        self.closing, self.was_read_to_the_end = threading.Event(), False
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}/hook/S3CRET"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def handle_error(self, request, client_address):
        """The sender is meant to hang up on some replies."""

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()

    @property
    def texts(self):
        return [each.json["data"]["text"].removeprefix("Tuesday Club: ") for each in self.received]

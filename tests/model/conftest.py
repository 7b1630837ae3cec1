import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from hitlbench.model.wire import dialect_for


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        dialect = dialect_for(self.path, body)
        self.server.path = self.path
        self.server.prompt = dialect.decode(self.path, body)
        content_type, payload = dialect.encode(self.server.prompt, self.server.reply)
        self.send_response(200)
        self.send_header("Content-Type", content_type)
        self.end_headers()
        self.wfile.write(payload)

    def log_message(self, format, *args):
        pass


@pytest.fixture(scope="module")
def server():
    """Answers with its `reply`, and keeps the last `prompt` and `path`."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "127.0.0.1")
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()

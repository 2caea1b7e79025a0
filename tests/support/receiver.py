"""A webhook receiver on loopback, which checks what it gets with the specification's library."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook

ADD = """mutation($url: String!, $events: [String!]) {
  addWebhookReceiver(url: $url, events: $events, reason: "Push") { secret receiver { id } } }"""
PRIVATE = "what the receiver said"


class Receiver(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook?token=hush"
        self.id = self.secret = None
        self.requests = []  # (headers, body)
        self.accepted = []  # (id, body) of those that came whole, and were answered with 200
        self.status = 200  # or "stall", or "babble"
        self.called = threading.Event()
        self.resume = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.resume.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """The sender hangs up without reading the body."""

    async def join(self, ops, events=None):
        added = (await ops.query(ADD, url=self.url, events=events))["addWebhookReceiver"]
        self.id, self.secret = added["receiver"]["id"], added["secret"]

    def take(self):
        """What has come since the last time, verified."""
        taken, self.requests = self.requests, []
        return [Webhook(self.secret).verify(body, headers) for headers, body in taken]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        self.server.requests.append((dict(self.headers), body))
        status = self.server.status
        if status == 200 and len(body) == int(self.headers["content-length"]):
            self.server.accepted.append((self.headers["webhook-id"], body))
        self.server.called.set()
        if status == "babble":
            self.wfile.write(f"{PRIVATE}\r\n\r\n".encode())
            return
        if status == "stall":
            self.server.resume.wait(30)
            status = 200
        self.send_response(status, PRIVATE)
        self.send_header("location", self.server.url)
        self.send_header("content-length", str(2**40))  # whoever reads it all fails
        self.end_headers()
        self.wfile.write(PRIVATE.encode())

    def log_message(self, *_):
        """Quiet."""

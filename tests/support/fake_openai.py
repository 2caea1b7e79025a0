"""A loopback stand-in for OpenAI and Ollama, which their real clients talk to."""

import base64
import json
import threading
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np


def word_vector(text):
    """Texts are alike as far as they share words, on top of a little that all have in common."""

    def noise(seed):
        return np.random.default_rng(zlib.crc32(seed.encode())).standard_normal(1536)

    words = sum(noise(word) for word in text.lower().split())
    vector = words / np.linalg.norm(words) + 0.5 * noise("") / np.sqrt(1536)
    return (vector / np.linalg.norm(vector)).astype("<f4")


class FakeOpenAI(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []  # (endpoint, body)
        self.faults = {}  # endpoint: "stall", or (status, body)
        self.flagged = {"villain"}
        self.reply = None  # from the question's data to the reply's text
        self.stalling = threading.Event()
        self.resume = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.resume.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A client that gave up waiting is what some tests are after."""

    @property
    def environment(self):
        return {
            "OPENAI_API_KEY": "sk-test",
            "OPENAI_BASE_URL": self.url,
            "OLLAMA_HOST": self.url.removesuffix("/v1"),
        }

    def embeddings(self, body):
        encoded = [base64.b64encode(word_vector(text).tobytes()).decode() for text in body["input"]]
        items = [{"index": index, "embedding": each} for index, each in enumerate(encoded)]
        return {"data": items[::-1], "model": body["model"]}

    def completions(self, body):
        return {"choices": [self.chat(body)]}

    def chat(self, body):
        """Ollama's own endpoint."""
        content = self.reply(json.loads(body["messages"][-1]["content"]))
        return {"message": {"role": "assistant", "content": content}}

    def moderations(self, body):
        flags = [any(word in text.lower() for word in self.flagged) for text in body["input"]]
        return {"results": [{"flagged": flag} for flag in flags]}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        endpoint = self.path.rsplit("/", 1)[1]
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.requests.append((endpoint, body))
        fault = self.server.faults.get(endpoint)
        if fault == "stall":
            self.server.stalling.set()
            self.server.resume.wait(30)
            fault = None
        status, reply = fault or (200, getattr(self.server, endpoint)(body))
        content = (reply if isinstance(reply, str) else json.dumps(reply)).encode()
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        """Quiet."""

"""A loopback stand-in for OpenAI and Ollama, which their real clients talk to."""

import base64
import json
import threading
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import SimpleQueue

import numpy as np


def word_vector(text):
    """Texts are alike as far as they share words, on top of a little that all have in common."""

    def noise(seed):
        return np.random.default_rng(zlib.crc32(seed.encode())).standard_normal(1536)

    words = sum(noise(word) for word in text.lower().split())
    vector = words / np.linalg.norm(words) + 0.5 * noise("") / np.sqrt(1536)
    return (vector / np.linalg.norm(vector)).astype("<f4")


def is_closed(schema):
    """Whether every object in it names and requires all its keys, as OpenAI's strict mode wants."""
    if not isinstance(schema, dict):
        return not isinstance(schema, list) or all(map(is_closed, schema))
    if schema.get("type") == "object" and (
        schema.get("additionalProperties") is not False
        or set(schema.get("required", ())) != set(schema.get("properties", ()))
    ):
        return False
    return all(map(is_closed, schema.values()))


class FakeOpenAI(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []  # (endpoint, body), but for those below
        self.odds_requests = []  # the bodies of those that ask for odds
        self.loads = SimpleQueue()  # the bodies of those that only have Ollama load a model
        self.faults = {}  # endpoint: "stall", (status, body[, headers]), or a list of these in turn
        self.odds = None  # from the question's data to the log-odds of yes, if it gives odds
        self.refused = ()  # the options that OpenAI's model does not take
        self.always_thinks = False  # like gpt-oss at Ollama, unless it is given a level
        self.loaded = threading.Event()  # cleared for an Ollama that is slow to load its model
        self.loaded.set()
        self.flagged = {"villain"}
        self.reply = None  # from the question's data to the reply's text
        self.stalling = threading.Event()
        self.resume = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.resume.set()
        self.loaded.set()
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
        text, tokens = self._write(body, body.get("max_tokens"))
        message = {"role": "assistant", "content": text}
        return {"choices": [{"message": message, "logprobs": tokens and {"content": tokens}}]}

    def chat(self, body):
        """Ollama's own endpoint."""
        self.loaded.wait(30)
        if not body.get("messages"):
            return {"message": {"role": "assistant", "content": ""}, "done_reason": "load"}
        if self.always_thinks and body["think"] not in {"low", "medium", "high"}:
            return {"message": {"role": "assistant", "content": "", "thinking": "We need to"}}
        text, tokens = self._write(body, body["options"]["num_predict"])
        return {"message": {"role": "assistant", "content": text}, "logprobs": tokens}

    def _write(self, body, most_tokens):
        """The text, and the odds of its first token."""
        question = json.loads(body["messages"][-1]["content"])
        if not body.get("logprobs"):
            return self.reply(question), None
        if self.odds is None:  # a server that ignores the option
            return "yes", None
        odds = self.odds(question)
        top = [
            {"token": token, "logprob": -float(np.logaddexp(0, against))}
            for token, against in sorted([("yes", -odds), ("no", odds)], key=lambda each: each[1])
        ]
        text = "no. It is not." if odds < 0 and most_tokens != 1 else top[0]["token"]
        return text, [top[0] | {"top_logprobs": top}]

    def refusal(self, body):
        """As OpenAI words it."""
        for name in body.keys() & set(self.refused):
            if name == "logprobs":
                return 403, {"error": {"message": "You are not allowed to request logprobs."}}
            message = f"Unsupported parameter: '{name}' is not supported with this model."
            return 400, {"error": {"message": message, "param": name}}
        if not is_closed(body.get("response_format")):
            return 400, {"error": {"message": "Invalid schema for response_format."}}
        return None

    def note(self, endpoint, body):
        if body.get("logprobs"):
            self.odds_requests.append(body)
        elif endpoint == "chat" and not body.get("messages"):
            self.loads.put(body)
        else:
            self.requests.append((endpoint, body))

    def moderations(self, body):
        flags = [any(word in text.lower() for word in self.flagged) for text in body["input"]]
        return {"results": [{"flagged": flag} for flag in flags]}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        endpoint = self.path.rsplit("/", 1)[1]
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.note(endpoint, body)
        fault = self.server.refusal(body) or self.server.faults.get(endpoint)
        if isinstance(fault, list):
            fault = fault.pop(0) if fault else None
        if fault == "stall":
            self.server.stalling.set()
            self.server.resume.wait(30)
            fault = None
        status, reply, *headers = fault or (200, getattr(self.server, endpoint)(body))
        content = (reply if isinstance(reply, str) else json.dumps(reply)).encode()
        self.send_response(status)
        for name, value in dict(*headers).items():
            self.send_header(name, value)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        """Quiet."""

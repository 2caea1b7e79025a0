"""A real OpenID Connect provider on loopback: oidc-provider-mock, which is built on Authlib."""

import json
import threading
from urllib.parse import parse_qs, urlsplit

import flask
import httpx2
import jwt
import oidc_provider_mock
from werkzeug.serving import make_server

AUDIENCE = "our-game"
_BACK = "http://127.0.0.1/back"  # only ever read from a redirect


class Provider:
    def __init__(self):
        self.key_fetches = 0
        self.instead = {}  # by path, JSON to serve in place of its own
        self.rotate_keys()
        self._server = make_server("127.0.0.1", 0, self._serve, threaded=True)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.listing = f"{self.url} another-app {AUDIENCE}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def rotate_keys(self):
        self._app = oidc_provider_mock.app()

    def _serve(self, environ, respond):
        self.key_fetches += environ["PATH_INFO"] == "/jwks"
        if document := self.instead.get(environ["PATH_INFO"]):
            return flask.Response(json.dumps(document))(environ, respond)
        return self._app(environ, respond)

    def log_in(self, subject, audience=AUDIENCE, **more):
        """The authorization code flow, as an app would go through it. It runs on real time."""
        asked = {"client_id": audience, "redirect_uri": _BACK, "response_type": "code", **more}
        with httpx2.Client(base_url=self.url, trust_env=False) as http:
            allowed = http.post(
                "/oauth2/authorize", params=asked | {"scope": "openid"}, data={"sub": subject}
            )
            [code] = parse_qs(urlsplit(allowed.headers["location"]).query)["code"]
            grant = {"grant_type": "authorization_code", "code": code, "redirect_uri": _BACK}
            return http.post("/oauth2/token", data=grant, auth=(audience, "x")).json()["id_token"]

    def signed(self, clock, **claims):
        """With the provider's own key, for claims and times that its flow would not give."""
        with self._app.test_request_context(base_url=self.url):
            self._app.preprocess_request()
            key = flask.g.oidc_provider_mock_storage.jwk.as_dict(is_private=True)
        now = int(clock().timestamp())
        usual = {"iss": self.url, "sub": "ada", "aud": AUDIENCE, "iat": now, "exp": now + 3600}
        return jwt.encode(usual | claims, jwt.PyJWK(key), "RS256", {"kid": key["kid"]})

"""A player, as a frontend would drive one."""

ROUND = """
id status practice strikes coverage closeCallsLeft currentPayout ideaCount expiresAt
prompt { id text }
guesses { text outcome matchedAnswer }
result {
  ending grossPayout walletAward vaultAward netWalletChange ideas { label share found }
}"""
SIDE = "player { id } coverage strikes guessCount finished"
PROGRESS = f"version status endsAt remainingSeconds initiator {{ {SIDE} }} opponent {{ {SIDE} }}"
CHALLENGE = f"""
id status code free declined rematchOf endsAt completedAt prompt {{ id text }} winner {{ id }}
myRound {{ {ROUND} }} progress {{ {PROGRESS} }}"""
ERRORS = "userErrors { code message field retryAfterMs }"


def code(payload):
    """The refusal's code, or None for a success."""
    return next((error["code"] for error in payload["userErrors"]), None)


def verdict(payload):
    """A guess's outcome, or its refusal's code."""
    return code(payload) or payload["guess"]["outcome"]


class Client:
    def __init__(self, http, token=None):
        self.http = http
        self.token = token
        self.id = None
        self.round_id = None

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    async def send(self, query, **variables):
        body = {"query": query, "variables": variables}
        response = await self.http.post("/graphql", json=body, headers=self.headers)
        assert response.status_code == 200, response.text
        return response.json()

    async def query(self, query, **variables):
        reply = await self.send(query, **variables)
        assert "errors" not in reply, reply
        return reply["data"]

    async def mutate(self, name, input_type, selection, /, **fields):
        query = f"mutation($in: {input_type}!) {{ {name}(input: $in) {{ {selection} {ERRORS} }} }}"
        return (await self.query(query, **{"in": fields}))[name]

    async def enter(self, name, input_type, **fields):
        selection = "token viewer { wallet player { id username isGuest } }"
        payload = await self.mutate(name, input_type, selection, **fields)
        if payload["token"]:
            self.token, self.id = payload["token"], payload["viewer"]["player"]["id"]
        return payload

    async def as_guest(self, username=None):
        return await self.enter("signInAsGuest", "SignInAsGuestInput", username=username)

    async def register(self, username, password="correct horse"):
        return await self.enter(
            "register", "CredentialsInput", username=username, password=password
        )

    async def sign_in(self, username, password="correct horse"):
        return await self.enter("signIn", "CredentialsInput", username=username, password=password)

    async def sign_out(self):
        return (await self.query(f"mutation {{ signOut {{ signedOut {ERRORS} }} }}"))["signOut"]

    async def viewer(self, selection=f"wallet vault canTopUp activeRound {{ {ROUND} }}"):
        return (await self.query(f"{{ viewer {{ {selection} }} }}"))["viewer"]

    async def coins(self):
        viewer = await self.viewer("wallet vault")
        return viewer["wallet"], viewer["vault"]

    async def top_up(self):
        query = f"mutation {{ claimDailyTopUp {{ coinsAdded {ERRORS} }} }}"
        return (await self.query(query))["claimDailyTopUp"]

    async def start(self, **fields):
        return await self._deal("startRound", "StartRoundInput", **fields)

    async def start_daily(self, **fields):
        return await self._deal("startDailyRound", "KeyInput", **fields)

    async def _deal(self, name, input_type, **fields):
        payload = await self.mutate(name, input_type, f"round {{ {ROUND} }}", **fields)
        if payload["round"]:
            self.round_id = payload["round"]["id"]
        return payload

    async def guess(self, text, **fields):
        selection = f"guess {{ outcome matchedAnswer ideas {{ label share }} }} round {{ {ROUND} }}"
        fields = {"roundId": self.round_id, "text": text} | fields
        return await self.mutate("submitGuess", "SubmitGuessInput", selection, **fields)

    async def play(self, *texts):
        return [verdict(await self.guess(text)) for text in texts]

    async def quit(self, **fields):
        fields = {"roundId": self.round_id} | fields
        return await self.mutate("quitRound", "QuitRoundInput", f"round {{ {ROUND} }}", **fields)

    async def round(self, round_id=None):
        query = f"query($id: ID!) {{ round(id: $id) {{ {ROUND} }} }}"
        return (await self.query(query, id=round_id or self.round_id))["round"]

    async def on_challenge(self, name, input_type, **fields):
        payload = await self.mutate(name, input_type, f"challenge {{ {CHALLENGE} }}", **fields)
        self._note(payload["challenge"])
        return payload

    async def create(self, opponent=None, **fields):
        fields = {"opponentId": opponent and opponent.id} | fields
        return await self.on_challenge("createChallenge", "CreateChallengeInput", **fields)

    async def offer(self, opponent=None):
        payload = await self.create(opponent)
        assert not code(payload), payload
        return payload["challenge"]["id"]

    async def answer(self, verb, challenge_id):
        """The verb is accept, decline, cancel or rematch."""
        name = f"{verb}Challenge"
        return await self.on_challenge(name, "ChallengeInput", challengeId=challenge_id)

    async def challenge(self, challenge_id, selection=CHALLENGE):
        query = f"query($id: ID!) {{ challenge(id: $id) {{ {selection} }} }}"
        return self._note((await self.query(query, id=challenge_id))["challenge"])

    async def race(self, opponent):
        """Starts a challenge, with both players ready to guess."""
        challenge_id = await self.offer(opponent)
        assert not code(await opponent.answer("accept", challenge_id))
        await self.challenge(challenge_id)
        return challenge_id

    def _note(self, challenge):
        if challenge and challenge.get("myRound"):
            self.round_id = challenge["myRound"]["id"]
        return challenge

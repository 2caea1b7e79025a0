"""An operator, as a backend or the console would drive the operator schema."""

from domain.operating.keys import create_key
from domain.operating.operator import COMMAND_LINE, Author


class OperatorClient:
    def __init__(self, http, key):
        self.http, self.key = http, key

    @classmethod
    async def of(cls, world, name="ops", read_only=False):
        key = await world.db.write(create_key, Author(COMMAND_LINE), name, is_read_only=read_only)
        return cls(world.http, key)

    async def post(self, query, **variables):
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        body = {"query": query, "variables": variables}
        return await self.http.post("/operator/graphql", json=body, headers=headers)

    async def query(self, query, **variables):
        reply = (await self.post(query, **variables)).json()
        assert "errors" not in reply, reply
        return reply["data"]

    async def refusal(self, query, **variables):
        [error] = (await self.post(query, **variables)).json()["errors"]
        assert error.get("extensions", {}).get("code") not in {None, "INTERNAL_ERROR"}, error
        return error["message"]

    async def changes(self):
        """Oldest first, each as its action and reason, and without the making of keys."""
        nodes = (await self.query("{ changes { nodes { action reason } } }"))["changes"]["nodes"]
        return [tuple(each.values()) for each in nodes[::-1] if each["action"] != "create key"]

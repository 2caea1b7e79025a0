"""Seeded documents, built from the schema, that try to cost a server as much as they can."""

import itertools
from random import Random

import orjson
from graphql import (
    build_schema,
    get_named_type,
    is_abstract_type,
    is_enum_type,
    is_input_object_type,
    is_leaf_type,
    is_list_type,
    is_non_null_type,
)

from api.server.endpoint import MAX_BODY_BYTES
from tests.support.corpus import forget_rows
from tests.support.processes import ROOT
from tests.support.sync import Party

SCHEMA = build_schema((ROOT / "schema.graphql").read_text(encoding="utf-8"))
# These would end the run, or wait for a model on purpose.
LEFT_OUT = {"signOut", "deleteAccount", "changePassword", "register", "signIn"}
LEFT_OUT |= {"startCategoryGame", "prepareJudge", "beginHeist"}
ANSWERS = "keys", "phone", "wallet", "lunch", "umbrella", "glasses", "phone charger"


async def busy_player(world, rounds):
    """A player whose lists are all long, and the ids that they can ask for."""
    await world.seed(forget_rows(rounds + 1))
    player = await world.guest()
    rivals = [await world.guest() for _ in range(rounds)]
    for rival in rivals:
        challenge_id = await player.race(rival)
        for each in player, rival:
            await each.play(*ANSWERS)
            await each.quit()
    for rival in rivals[:50]:
        await rival.offer(player)
    party = await Party.gather([player, *rivals[:15]])
    words = [answer for _, _, answer, _ in forget_rows()][: len(party.players)]
    await party.level(0, *words)
    ids = {"round": player.round_id, "challenge": challenge_id, "room": party.id}
    return player, ids | {"player": rivals[0].id}


def hostile_requests(seed, count, ids):
    """Each is a request's body, small enough to be read."""
    bodies = (Writer(Random(f"{seed}:{number}"), ids).request() for number in itertools.count())
    fitting = (body for body in bodies if len(orjson.dumps(body)) < MAX_BODY_BYTES - 10)
    return list(itertools.islice(fitting, count))


class Writer:
    def __init__(self, random, ids):
        self.random, self.ids = random, ids
        self.tokens = random.choice([100, 500, 1000, 2000, 2900, 2900])
        self.aliases = random.choice([0, 10, 30, 30, 30, 40])
        self.name_length = random.choice([2, 2, 100, 100, 100, 120_000 // max(self.aliases, 1)])
        self.greed = random.choice([0.2, 0.5, 0.9])
        self.repeats = random.choice([1, 1, 1, 3, 10, 99])
        self.text_length = random.choice([1, 1, 1, 1000, 4000, 60_000])
        self.fragments, self.variables, self.declared = [], {}, []

    def request(self):
        kind = self.random.choice(["query"] * 3 + ["introspection", "mutation"])
        if kind == "introspection":
            fields = {"__schema": SCHEMA.get_field(SCHEMA.query_type, "__schema")}
        else:
            fields = (SCHEMA.query_type if kind == "query" else SCHEMA.mutation_type).fields
        name = self.random.choice([name for name in fields if name not in LEFT_OUT])
        if kind == "query" and self.random.random() < 0.6:
            name = self.random.choice(["viewer", "viewer", "leaderboard", "players", "syncRoom"])
        copies = self.random.choice([1, 2, 5, 15, 30])
        self.aliases -= copies - 1
        self.tokens -= 12 * copies
        self.aliases //= copies
        field = self.field(name, fields[name], self.random.randint(2, 14), shared=copies > 1)
        body = " ".join([field, *(f"{self.name(n)}: {field}" for n in range(1, copies))])
        heading = "mutation" if kind == "mutation" else "query"
        declared = f"({' '.join(self.declared)})" if self.declared else ""
        padding = self.random.choice(["", "", "", "\n" * 4900, " " * 60_000, "#" + "é" * 30_000])
        query = f"{padding}\n{heading}{declared} {{ {body} }} {' '.join(self.fragments)}"
        if self.random.random() < 0.1:  # mistakes have to be found and explained
            query = query.replace(
                *self.random.choice([(" id ", " idd "), ("s ", "x "), ("{", "{ a: b a: c ")])
            )
        return {"query": query, "variables": self.variables}

    def name(self, number):
        return f"a{number}_".ljust(self.name_length, "x")

    def field(self, name, definition, depth, shared=False):
        given = [
            f"{key}: {self.value(key, each.type, name)}"
            for key, each in definition.args.items()
            if is_non_null_type(each.type) or key in {"first", "search"}
        ]
        call = f"{name}({' '.join(given)})" if given else name
        self.tokens -= 3 + 4 * len(given)
        inner = get_named_type(definition.type)
        if is_leaf_type(inner):
            return call
        selections = self.selections(inner, depth - 1)
        if shared or self.random.random() < 0.2:
            self.fragments.append(f"fragment f{len(self.fragments)} on {inner} {{ {selections} }}")
            selections = f"...f{len(self.fragments) - 1}"
            self.tokens -= 8
        return f"{call} {{ {selections} }}"

    def selections(self, type_, depth):
        if is_abstract_type(type_):
            chosen = self.random.choice(SCHEMA.get_possible_types(type_))
            return f"... on {chosen} {{ {self.selections(chosen, depth)} }}"
        parts, fields = ["__typename"] * (self.random.random() < 0.1), list(type_.fields.items())
        self.random.shuffle(fields)
        for name, definition in fields:
            is_leaf = is_leaf_type(get_named_type(definition.type))
            if self.tokens < 50 or self.random.random() > self.greed or not (is_leaf or depth > 1):
                continue
            before = self.tokens
            field = self.field(name, definition, depth)
            size = before - self.tokens
            copies = min(self.repeats if self.random.random() < 0.1 else 1, self.tokens // size)
            parts += [field] * max(copies, 1)
            self.tokens -= size * max(copies - 1, 0)
            while self.aliases > 0 and self.tokens > size and self.random.random() < 0.3:
                self.aliases, self.tokens = self.aliases - 1, self.tokens - size
                parts.append(f"{self.name(self.aliases)}: {field}")
        return " ".join(parts) or "__typename"

    def value(self, key, type_, field):
        named = get_named_type(type_)
        if is_list_type(getattr(type_, "of_type", None)):
            size = self.random.choice([1, 4, 200])
            return f"[{' '.join([self.value(key, named, field)] * size)}]"
        if is_input_object_type(named):
            given = (f"{k}: {self.value(k, v.type, field)}" for k, v in named.fields.items())
            return f"{{ {' '.join(given)} }}"
        if is_enum_type(named):
            return next(iter(named.values))
        if named.name == "ID":
            kinds = [kind for kind in self.ids if kind in (key + field).lower()]
            return f'"{self.ids[self.random.choice(kinds or list(self.ids))]}"'
        if named.name == "String":
            return self.text(key)
        return {"Int": self.random.choice(["100", "100", "30", "10"]), "Boolean": "false"}[
            named.name
        ]

    def text(self, key):
        # Accents out of order take quadratic time to normalise.
        text = ("\u0301\u0316" * self.text_length)[: self.text_length - (key == "search")]
        if self.text_length <= 1000 and self.random.random() < 0.5:
            return f'"{text}"'
        if not self.declared:
            self.declared, self.variables = ["$text: String!"], {"text": text}
        return "$text"

import asyncio
import re
from itertools import islice
from random import Random

import sqlalchemy as sa
from alembic import command
from alembic.script import ScriptDirectory

from adapters.migrate import alembic_config
from domain.players import names
from tests.support.client import Client, code

SEARCH = "query($start: String!) { players(search: $start) { nodes { username } } }"


async def verdicts(world, *tried):
    return {name: code(await world.stranger().as_guest(name)) for name in tried}


async def search(player, start):
    found = await player.query(SEARCH, start=start)
    return [node["username"] for node in found["players"]["nodes"]]


async def test_a_name_is_in_any_one_script(empty_world):
    for name in (
        *("O'Neil", "Nguyễn", "Ștefan", "田中", "翔", "佐々木ユーキ", "김李", "Иван_7", "น้ำฝน"),
        *("علی\u200cرضا", "ශ්\u200dරියානි", "क्षितिज", "Dick Turner", "Scunthorpe", "RabbitChaser"),
    ):
        payload = await empty_world.stranger().as_guest(name)
        assert payload["userErrors"] == [], name
    stored = {name for (name,) in await empty_world.sql("SELECT username FROM player")}
    assert {"น้ำฝน", "علی\u200cرضا"} < stored


async def test_a_name_cannot_mix_scripts_or_hide_characters(empty_world):
    malformed = (
        *("", "a", "x" * 33, "nul\0", "<b>hi</b>", "🙂🙂", "___", "Аda", "田中Taro", "Pip (bot)"),
        *("A\u200dda", "\u202eAda", "\u3164\u3164", "Z\u0336\u0337\u0338oe", "\u0301Ada"),
    )
    assert await verdicts(empty_world, *malformed) == dict.fromkeys(malformed, "INVALID_USERNAME")


async def test_abuse_and_posing_as_staff_are_refused(empty_world):
    refused = (
        *("heilhitler", "shithead", "fu.ck", "fuuuck", "FuCk", "BigAss99", "n1gg3r", "chinamen"),
        *("KillYourself", "gas_the_jews", "BigDick", "ѕһіт", "сука", "死ね", "Player1488"),
        *("Admin", "ThinkLink_Support", "4dm1n", "ᴀᴅᴍɪɴ", "System", "Pip bot"),
    )
    assert await verdicts(empty_world, *refused) == dict.fromkeys(refused, "MODERATED")


async def test_look_alikes_are_one_name(empty_world):
    await verdicts(empty_world, "Coco", "Mike", "Bill", "Kai", "علی")
    copies = ("Сосо", "МІКЕ", "C0C0", "BiII", "Bi11", "علي")
    assert await verdicts(empty_world, *copies) == dict.fromkeys(copies, "USERNAME_TAKEN")
    assert await verdicts(empty_world, "Kal", "Cocó") == {"Kal": None, "Cocó": None}
    assert code(await (await empty_world.guest()).register("Сосо")) == "USERNAME_TAKEN"


async def test_one_look_alike_wins_a_race_and_leaving_frees_the_name(empty_world):
    rivals = ["Coco", "Сосо", "C0co", "C0c0"]
    players = [empty_world.stranger() for _ in rivals]
    codes = list(map(code, await asyncio.gather(*map(Client.as_guest, players, rivals))))
    assert sorted(codes, key=str) == [None, *["USERNAME_TAKEN"] * 3]
    await players[codes.index(None)].mutate("deleteAccount", "DeleteAccountInput", "")
    assert await verdicts(empty_world, "Coc0") == {"Coc0": None}


async def test_names_in_other_scripts_sign_in_and_are_found(empty_world):
    ada = await empty_world.guest("田𠮷")
    await empty_world.stranger().register("علی\u200cرضا")
    await empty_world.stranger().register("D’Arcy")
    assert await search(ada, "田") == ["田𠮷"]
    assert await search(ada, "علی\u200c") == ["علی\u200cرضا"]
    for typed in "علیرضا", "d'arcy":
        assert not code(await empty_world.stranger().sign_in(typed))


async def test_players_from_before_the_migration_keep_their_names(empty_world):
    world, old_names = empty_world, {"one": "Bill", "two": "BiII", "three": "Admin"}
    for name in old_names:
        await world.stranger().register(name)
    guests = {"shithead": await world.guest("four"), "Bi1l": await world.guest("five")}
    for name, old in (old_names | {"four": "shithead", "five": "Bi1l"}).items():
        rename = "UPDATE player SET username = :old, username_key = :key WHERE username = :name"
        await world.sql(rename, old=old, key=old.casefold(), name=name)

    def migrate_again(tx):
        tx.run(sa.text("DROP INDEX ix_player_look_alike_key"))
        tx.run(sa.text("ALTER TABLE player DROP COLUMN look_alike_key"))
        config = alembic_config(tx.connection(), tx.now())
        before = ScriptDirectory.from_config(config).get_revision("0003").down_revision
        command.stamp(config, before)
        command.upgrade(config, "0003")
        command.stamp(config, "head")

    await world.db.write(migrate_again)
    for old in old_names.values():
        player = world.stranger()
        await player.sign_in(old.upper())
        assert await player.viewer("player { username }") == {"player": {"username": old}}
    assert await search(player, "bi") == ["Bi1l", "BiII", "Bill"]
    assert await verdicts(world, "Bi11") == {"Bi11": "USERNAME_TAKEN"}
    assert [code(await guest.register(name)) for name, guest in guests.items()] == [None, None]


async def test_no_invented_name_is_abusive_or_holds_a_number_code(empty_world):
    services = empty_world.runtime.services
    services.random.setstate(Random(1).getstate())
    drawn = [name for _ in range(1000) for name in islice(names.invented_names(services), 3)]
    assert len({name.rstrip("0123456789") for name in drawn}) == 100
    assert [name for name in drawn if re.search("69|88|420|666|911|1312|8008", name)] == []

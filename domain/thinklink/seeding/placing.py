"""Which pack each prompt of an import goes in."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import sqlalchemy as sa

from adapters.transaction import Transaction
from domain.thinklink.corpus.prompts import former_texts, prompt_key
from domain.thinklink.corpus.snapshots import prompts
from domain.thinklink.packs.store import add_pack, name_key, pack_named, packs
from domain.thinklink.seeding.files import take_in
from domain.thinklink.seeding.report import PackUsed, Report
from domain.thinklink.seeding.seeds import MAIN, PackChoice, SeedPrompt

_KEYS = sa.union_all(
    sa.select(prompts.c.text_key, prompts.c.pack_id, prompts.c.prompt_id),
    sa.select(former_texts.c.text_key, prompts.c.pack_id, prompts.c.prompt_id).join_from(
        former_texts, prompts
    ),
)


def place_seeds(tx: Transaction, seeds: Iterable[SeedPrompt], report: Report) -> list[SeedPrompt]:
    """Each with the pack that it goes in. Two that turn out to be one prompt become one."""
    found = tx.run(_KEYS).all()  # before the packs, so that each one's pack is among those
    stored = {pack.pack_id: pack for pack in tx.run(packs.select())}
    choices = {
        pack.name_key: PackChoice(pack.name, pack.is_public, pack.is_frozen)
        for pack in stored.values()
    }
    homes: dict[str, dict[str, int]] = defaultdict(dict)  # prompts' ids, by text and pack
    for key, pack_id, prompt_id in found:
        homes[key][stored[pack_id].name_key] = prompt_id
    is_main_empty = not any(MAIN.name in holders for holders in homes.values())
    placed: dict[tuple[str, int | str], SeedPrompt] = {}
    for seed in seeds:
        key = prompt_key(seed.text)
        name = _pack_for(seed, homes[key])
        if name is None:
            listed = ", ".join(repr(choices[each].name) for each in sorted(homes[key]))
            reason = f"It is in the packs {listed}. Choose one with --pack."
            report.refuse(seed.places[0], seed.text, reason)
        elif (
            (pack := choices.setdefault(name, seed.pack)).is_public
            and seed.names_pack
            and not seed.pack.is_public
        ):
            reason = (
                f"The file says that the pack {pack.name!r} is private, but here it is public. "
                "Choose a pack with --pack."
            )
            report.refuse(seed.places[0], seed.text, reason)
        elif first := placed.get((name, homes[key].get(name, key))):
            take_in(first, seed)
        else:
            # Main is never new, so an export's word on it holds if it is still empty.
            if name == MAIN.name and seed.names_pack and is_main_empty:
                pack = replace(pack, is_frozen=seed.pack.is_frozen)
            placed[name, homes[key].get(name, key)] = replace(
                seed, pack=pack, answers=dict(seed.answers), places=list(seed.places)
            )
    return list(placed.values())


def _pack_for(seed: SeedPrompt, holders: dict[str, int]) -> str | None:
    """Its key. None if several have the prompt, and nothing says which is meant."""
    if not (seed.likeliest_pack and holders):
        return name_key(seed.pack.name)
    for likely in name_key(seed.likeliest_pack), name_key(MAIN.name):
        if likely in holders:
            return likely
    return next(iter(holders)) if len(holders) == 1 else None


def open_pack(tx: Transaction, choice: PackChoice, report: Report, *, dry_run: bool) -> int:
    """Its id. It is made with its first prompt, so a file that is all refused leaves no pack."""
    pack = pack_named(tx, choice.name)
    is_new = pack is None
    pack = pack or add_pack(tx, choice.name, is_public=choice.is_public, is_frozen=choice.is_frozen)
    if pack.name == MAIN.name and choice.is_frozen:
        pack.is_frozen = True
    used = next((each for each in report.packs if each.name == pack.name), None)
    if used is None:
        code = None if pack.is_public or (is_new and dry_run) else pack.code
        used = PackUsed(pack.name, pack.is_public, pack.is_frozen, is_new, code)
        report.packs.append(used)
    used.prompts += 1
    return pack.pack_id

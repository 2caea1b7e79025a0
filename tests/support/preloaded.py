"""What every forked process starts with. Nothing here reads a setting or opens a database."""

import gc
from importlib import import_module

from adapters.embeddings.local import SentenceModel
from adapters.moderation.local import NAME, LocalModerator
from domain.categories.decks.files import bundled_deck
from domain.words.dictionary import Dictionary
from domain.words.phrases import lemma

for module in (
    "api.server.app",
    "api.server.connections",
    "workers.arq_worker",
    "sqlalchemy.dialects.postgresql.psycopg",
    "psycopg",
    "openai",
    "rich.progress",
    "typer",
):
    import_module(module)

SentenceModel(None)
LocalModerator().is_abusive("Ada Lovelace", NAME)
Dictionary(None).knows("walruses")
lemma("walruses")
bundled_deck()
gc.freeze()

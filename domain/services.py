"""What every feature's commands work with."""

from dataclasses import dataclass
from random import Random

from adapters.background import BackgroundTasks
from adapters.database import Database
from adapters.settings import Settings
from domain.common.limits import Limiter
from domain.words.dictionary import Dictionary
from domain.words.providers import Embeddings, Moderation


@dataclass(frozen=True)
class Services:
    settings: Settings
    db: Database
    background: BackgroundTasks
    limiter: Limiter
    dictionary: Dictionary
    embeddings: Embeddings
    moderation: Moderation
    random: Random

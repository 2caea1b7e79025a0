"""The settings that the daily games share."""

from domain.categories.rules.settings import Seconds
from domain.common.values import Value


class DailySettings(Value):
    daily_grace_seconds: Seconds = 600
    daily_counting_seconds: Seconds = 60  # after that, for moves that are still with the judge
    review_player_text: bool = True  # here, the names in Coalition's public entries

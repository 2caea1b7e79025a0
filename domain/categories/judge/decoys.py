"""Everyday words of unlike kinds, which show whether a category would take almost anything."""

from random import Random

from domain.categories.wording import name_key, spells_out

# Half are made by people, as most words on a board are. The first two differ most.
_KINDS = (
    "pillow lamp chair bucket mirror candle towel vase blanket sofa",
    "horse rabbit pigeon salmon frog goat squirrel beetle tiger dolphin",
    "hammer wrench stapler shovel scissors ruler spatula chisel ladder whisk",
    "carrot banana bread walnut cheese onion pancake lemon sausage rice",
    "jacket sandal scarf sweater glove necklace hat belt skirt sock",
    "tulip oak pebble fern cactus moss boulder daisy seaweed acorn",
    "bicycle canoe tractor helicopter bus trumpet piano scooter violin truck",
    "library stadium castle lighthouse bakery tunnel airport cottage museum barn",
)


def draw_decoys(category: str) -> tuple[str, ...]:
    """One of each kind. The name alone decides them, so it fares the same with any words."""
    random = Random(name_key(category))  # noqa: S311 (no secret)
    return tuple(
        min(random.sample(words, len(words)), key=lambda word: spells_out(category, word))
        for words in map(str.split, _KINDS)
    )

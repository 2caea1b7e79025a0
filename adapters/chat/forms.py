"""JSON Schema for a server to hold its model to, where it is stricter than the reply's reader.

Told only in words how many entries to give, a small model stops early or never stops. A server that
ignores the schema may still send a reply worth reading, so these bounds refuse nothing.
"""

from pydantic.config import JsonDict

TEXT: JsonDict = {"type": "string"}


def list_of(entry: JsonDict, least: int, most: int) -> JsonDict:
    return {"type": "array", "items": entry, "minItems": least, "maxItems": most}


def object_of(properties: JsonDict) -> JsonDict:
    """OpenAI takes only an object whose keys are all named and required."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }

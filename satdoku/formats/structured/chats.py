"""Records of a chat with a language model, in which the user's last message holds the puzzle."""

from typing import Any

from satdoku.formats.structured.field_names import role_of

_USERS, _MODELS = ("user", "human"), ("assistant", "gpt", "model")


def as_prompt(record: dict[str, Any]) -> dict[str, Any] | None:
    """The record with that message as its `prompt`. None if it has no list of messages."""
    for key, value in record.items():
        turns = (
            list(map(_turn, value)) if type(value) is list and dict in map(type, value[:1]) else []
        )
        asked = [at for at, (role, _) in enumerate(turns) if role in _USERS]
        if asked and all(role for role, _ in turns):
            rest = {name: each for name, each in record.items() if name != key}
            own = {"prompt": turns[asked[-1]][1]}
            for at, (role, text) in enumerate(turns):
                if role in _MODELS and at > asked[-1]:
                    own["response" if "solution" in map(role_of, rest) else "answer"] = text
                elif role not in _MODELS and at != asked[-1]:
                    # Whatever else was said to the model may state rules.
                    own[f"{role} message {at + 1}"] = text
            return rest | own if rest.keys().isdisjoint(own) else None
    return None


def _turn(message: object) -> tuple[str, str]:
    """Its role and its text. The role is empty for what is no message of text alone."""
    fields = message if isinstance(message, dict) else {}
    role, content = (
        fields.get(a, fields.get(b)) for a, b in (("role", "from"), ("content", "value"))
    )
    parts = content if isinstance(content, list) else [content or ""]
    texts = [part.get("text") if isinstance(part, dict) else part for part in parts]
    if not all(isinstance(each, str) for each in (role, *texts)):
        return "", ""
    return str(role).lower(), "\n".join(map(str, texts))

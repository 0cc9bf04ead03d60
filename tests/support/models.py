"""A second judge of each call of the Bot API: aiogram's models, which share no code with the stand-in."""

import sys
from functools import cache
from unittest.mock import patch

HAS_MODELS = sys.version_info < (3, 15)
"""aiogram cannot be installed on a later Python. There the stand-in alone judges the calls."""

if HAS_MODELS:
    from pydantic import BaseModel

    # aiogram builds hundreds of models as it is imported, which takes seconds. `_model` builds the few that are used.
    with patch.object(BaseModel, "model_rebuild"):
        import aiogram.client.default
        import aiogram.methods
        import aiogram.types


def objections(method, params, files):
    """What is wrong with the call, if anything."""
    if not HAS_MODELS:
        return []
    uploads = {name: f"attach://{name}" for name in files if name in ("photo", "animation", "document")}
    try:
        request = _model(method).model_validate(uploads | params)
    except (AttributeError, ValueError) as error:
        return [str(error)]
    return [f"unknown field {name}" for name in _unknown_fields(request)]


@cache
def _model(method):
    model = getattr(aiogram.methods, method[0].upper() + method[1:])
    model.model_rebuild(_types_namespace=vars(aiogram.types) | vars(aiogram.client.default))
    return model


def _unknown_fields(value):
    """The models let these through, and Telegram would ignore them."""
    if isinstance(value, BaseModel):
        yield from value.model_extra or ()
        value = [getattr(value, name) for name in value.model_fields_set]
    if isinstance(value, list):
        for part in value:
            yield from _unknown_fields(part)

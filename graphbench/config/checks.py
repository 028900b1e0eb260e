"""The types of options, and checking values against them."""

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from graphbench.errors import ConfigError, suggestion

Count = Annotated[int, Field(ge=1)]
Natural = Annotated[int, Field(ge=0)]
Seed = Annotated[int, Field(ge=0, lt=2**32)]
Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]
NonNegative = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Share = Annotated[float, Field(ge=0, le=1)]
Rate = Annotated[float, Field(ge=0, lt=1)]
Fraction = Annotated[float, Field(gt=0, lt=1)]


class Section(BaseModel):
    """A group of settings whose defaults are in the YAML."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, defer_build=True)


def check_value(key: str, value: object, kind: Any) -> None:
    try:
        TypeAdapter(kind, config=ConfigDict(strict=True, arbitrary_types_allowed=True)).validate_python(value)
    except ValidationError as error:
        wanted = " or ".join(dict.fromkeys(_wanted(problem["msg"]) for problem in error.errors()))
        raise ConfigError(f"{key}={_as_typed(value)} is not allowed: it should {wanted}.") from None


def check_keys(prefix: str, given: dict[str, Any], known: dict[str, Any], required: set[str]) -> None:
    """Check the values in `given` against the types in `known`."""
    for key, value in given.items():
        if key not in known:
            raise ConfigError(f"{prefix}{key} is not a setting. {suggestion(key, known, prefix)}")
        check_value(f"{prefix}{key}", value, known[key])
    for key in sorted(required - set(given)):
        raise ConfigError(f"{prefix}{key} has no value. Give it a default in the YAML file, or set +{prefix}{key}=...")


S = TypeVar("S", bound=Section)


def section(kind: type[S], values: object, name: str = "") -> S:
    if not isinstance(values, dict):
        raise ConfigError(f"{name} is a group of settings, not a value. Set one of them, as in {name}.KEY=VALUE.")
    known = {key: field.rebuild_annotation() for key, field in kind.model_fields.items()}
    check_keys(f"{name}." if name else "", values, known, set(known))
    return kind.model_construct(**values)


def _wanted(message: str) -> str:
    return message.partition(" should ")[2].replace("a valid ", "a ").replace("a integer", "a whole number") or message


def _as_typed(value: object) -> str:
    return "null" if value is None else str(value).lower() if isinstance(value, bool) else str(value)

"""What the user says about the columns of their tables."""

from dataclasses import dataclass, fields
from typing import Literal

Name = str | int  # the command line turns a name such as 2020 into a number
Names = Name | list[Name]
LabelType = Literal["auto", "classes", "values"]
Decimal = Literal["point", "comma"]
DateOrder = Literal["dmy", "mdy"]


@dataclass(frozen=True)
class Roles:
    """The column options of `dataset=files`, whose YAML explains them. None leaves the choice to the usual names."""

    label: Names | None = None
    label_type: LabelType = "auto"
    missing: Names | None = None
    id: Name | None = None
    source: Name | None = None
    target: Name | None = None
    weight: Name | None = None
    time: Name | None = None
    group: Name | None = None
    split: Name | None = None
    graph_id: Name | None = None
    features: Names | None = None
    ignore: Names | None = None
    categories: Names | None = None
    text: Names | None = None
    directed: bool | None = None
    dates: DateOrder | None = None

    def given(self) -> list[str]:
        """The options that are set."""
        return [field.name for field in fields(self) if getattr(self, field.name) != field.default]

    def columns(self) -> list[str]:
        """Every column that is named."""
        options = set(self.given()) - {"label_type", "missing", "directed", "dates"}
        return [name for option in sorted(options) for name in as_list(getattr(self, option))]


def as_list(names: Names | None) -> list[str]:
    return [] if names is None else [str(name) for name in (names if isinstance(names, list) else [names])]

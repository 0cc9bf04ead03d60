"""A feature is the declarations in its modules: commands, buttons, timed jobs. `handlers` has the usual kinds."""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from pkgutil import walk_packages
from types import FunctionType
from typing import Any, Generic, TypeVar

D = TypeVar("D", bound="Declaration")
F = TypeVar("F", bound=Callable[..., Any])


class Declaration:
    """Something that a feature offers. Whoever needs it finds it in `Features`, by its class and one of its names."""

    def names(self) -> Iterable[object]:
        """What it answers to. Among declarations of one kind, no two may share a name."""
        return ()

    def kind(self) -> type["Declaration"]:
        """The class among whose declarations its names must be unique."""
        return type(self)


class Decorator(Declaration, Generic[F]):
    """A declaration that stands above the function that is its `answer`."""

    answer: F

    def __call__(self, answer: F) -> F:
        self.answer = answer
        vars(answer).setdefault("declarations", []).append(self)
        return answer


def declared_in(namespace: dict[str, Any]) -> Iterator[Declaration]:
    """The declarations among a module's values, and above its functions."""
    for value in namespace.values():
        if isinstance(value, Declaration):
            yield value
        elif isinstance(value, FunctionType):
            yield from vars(value).get("declarations", ())


def declared_under(*packages: str) -> Iterator[Declaration]:
    """The declarations in every module of these packages."""
    for package in packages:
        for module in walk_packages(import_module(package).__path__, f"{package}."):
            if module.name.rpartition(".")[2].isidentifier():  # Not a stray copy, such as "help 2.py".
                yield from declared_in(vars(import_module(module.name)))


class Features:
    """All the features' declarations. Raises ValueError if two of a kind share a name."""

    def __init__(self, *declarations: Declaration) -> None:
        self._declarations = list({id(each): each for each in declarations}.values())  # An import repeats one.
        self._by_name: dict[tuple[type[Declaration], object], Declaration] = {}
        for declaration in self._declarations:
            for name in declaration.names():
                if self._by_name.setdefault((declaration.kind(), name), declaration) is not declaration:
                    raise ValueError(f"Two features declare the {declaration.kind().__name__} {name!r}.")

    def all(self, kind: type[D]) -> list[D]:
        """Every declaration of this class, in the order of registration."""
        return [declaration for declaration in self._declarations if isinstance(declaration, kind)]

    def find(self, kind: type[D], name: object) -> D | None:
        """The declaration of this class that answers to this name."""
        found = next(filter(None, (self._by_name.get((base, name)) for base in kind.__mro__)), None)
        return found if isinstance(found, kind) else None

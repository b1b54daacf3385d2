"""The mutants that mutmut makes of a file, each of which can be put into the running program."""

import ast
import difflib
import importlib
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import libcst
from libcst.metadata import MetadataWrapper, PositionProvider
from mutmut.mutation.file_mutation import create_mutations


@dataclass(frozen=True)
class Mutant:
    path: Path
    owner: str
    """The class, if its function is a method."""
    function: str
    line: int
    statement: range
    """The lines of the smallest statement that holds the change."""
    original: str
    source: str

    @cached_property
    def change(self) -> str:
        _, _, *lines = difflib.unified_diff(self.original.split("\n"), self.source.split("\n"), n=0)
        return "\n".join(f"  {line[0]} {line[1:].strip()}" for line in lines if line[0] in "+-")

    def install(self) -> None:
        module = importlib.import_module(".".join(self.path.with_suffix("").parts[1:]))
        owner = getattr(module, self.owner) if self.owner else None
        body = textwrap.indent(f"{self.source}\nreturn {self.function}", "    ")
        made: dict = {}
        exec(f"def make(__class__):\n{body}", vars(module), made)  # super() needs __class__
        mutated = made["make"](owner)
        if owner:
            setattr(owner, self.function, mutated)
        else:  # other modules hold the function itself
            for part in ("__code__", "__defaults__", "__kwdefaults__"):
                setattr(getattr(module, self.function), part, getattr(mutated, part))


def mutants_of(path: Path) -> Iterator[Mutant]:
    module, mutations, *_ = create_mutations(str(path), path.read_text(encoding="utf-8"))
    places = MetadataWrapper(module, unsafe_skip_copy=True).resolve(PositionProvider)
    classes = [node for node in module.body if isinstance(node, libcst.ClassDef)]
    owners = {member: node.name.value for node in classes for member in node.body.body}
    nodes = [node for node in ast.walk(ast.parse(module.code)) if isinstance(node, ast.stmt)]
    statements = sorted((range(node.lineno, node.end_lineno + 1) for node in nodes), key=len)
    for mutation in mutations:
        function = mutation.contained_by_top_level_function
        if isinstance(function, libcst.FunctionDef):
            mutated = function.deep_replace(mutation.original_node, mutation.mutated_node)
            line = places[mutation.original_node].start.line
            yield Mutant(
                path,
                owners.get(function, ""),
                function.name.value,
                line,
                next(lines for lines in statements if line in lines),
                module.code_for_node(function),
                module.code_for_node(mutated),
            )

"""Turn numba's account of a failure into the author's file, line and likely fix."""

import linecache
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

_PLACE = re.compile(r'File "([^"]+)", line (\d+)|at (\S+) \((\d+)\)')
_NOT_THE_AUTHORS = (str(Path(__file__).parents[2]), f"{os.sep}numba{os.sep}")
_NUMBERS = "Use numbers, and lists or tuples of them."

# The first that matches wins, so the particular come before the general.
_CAUSES = (
    (r"searchyard: ([^\n]+)", r"\1"),
    (
        r"re-entrant|cannot type infer runaway recursion",
        "it is recursive. Keep a stack in `run.vector` instead.",
    ),
    (
        r"Untyped global name 'super'|LOAD_SUPER_ATTR",
        "super() does not compile. Move the shared code to a method with a name of its own.",
    ),
    (
        r"Untyped global name '(deque|defaultdict|Counter|PriorityQueue)'|>>> heap(push|pop)",
        "this container does not compile. Use `run.vector`, `run.queue` or `run.tree`.",
    ),
    (r"Untyped global name 'bin'", "bin() does not compile. To count bits, use `x.bit_count()`."),
    (r"Untyped global name 'reversed'", "reversed() does not compile. Use `range(n - 1, -1, -1)`."),
    (
        r"use of yield in a closure",
        "generator expressions do not compile. Write a loop, or a list comprehension.",
    ),
    (
        r"Untyped global name '(tuple|frozenset)'|<class 'tuple'>",
        "a tuple's length must be fixed. Write it out, or change one with `sy.replaced`.",
    ),
    (
        r"Untyped global name '(\w+)'|global '(\w+)'",
        r"'\1\2' is not available in compiled code. If it is data, set it on self in __init__.",
    ),
    (r"NameError: (name '\w+' is not defined)", r"\1."),
    (
        r"reflected (list|set)",
        r"a global \1 cannot be read. Make it a tuple, or set it on self in __init__.",
    ),
    (
        r"Can't unify return type from the following types: ([^\n]+)",
        r"it returns different types (\1). Return the same type from every branch.",
    ),
    (
        r"Cannot unify (.+?) and (.+?) for '([A-Za-z_]\w*)",
        r"'\3' is \1 in one place and \2 in another. Give each variable one type.",
    ),
    (
        r"Cannot infer the type of variable '(\w+)",
        r"the type of '\1' is unknown. Put an item in it, or use `run.vector(example)`.",
    ),
    (
        r"Unknown attribute '(\w+)' of type (?:Module\(<module ')?([\w.]+)",
        rf"\2.\1 is not available in compiled code. {_NUMBERS}",
    ),
    (
        r"unsupported opcode|[Uu]nsupported (bytecode|constraint)|UnsupportedBytecodeError",
        "this statement does not compile. Avoid import, with, try and * unpacking here.",
    ),
    (
        r">>> getitem\((?:Uni)?Tuple[^\n]*slice",
        "a tuple can be sliced only at fixed positions. Change an item with `sy.replaced`.",
    ),
    (
        r">>> (?:static_)?getitem\(Tuple",
        "a tuple of mixed types can be indexed only by a constant. Give its items one type.",
    ),
    (
        r"(missing a required argument: '\w+'|too many positional arguments)",
        r"a call does not match its definition: \1.",
    ),
    (r">>> ([^\n]+)", rf"there is no compiled form of \1. {_NUMBERS}"),
)


def explain(error: Exception, function: Callable[..., Any]) -> str:
    account = re.sub(r"\x1b\[[\d;]*m", "", f"{type(error).__name__}: {error}")
    file, line = _authors_place(account) or _definition(function)
    source = linecache.getline(file, line).strip()
    return f"{file}:{line}: this does not compile: {_cause(account)}" + (
        f"\n    {source}" if source else ""
    )


def _definition(function: Callable[..., Any]) -> tuple[str, int]:
    return function.__code__.co_filename, function.__code__.co_firstlineno


def _authors_place(account: str) -> tuple[str, int] | None:
    """numba tells of the innermost call first."""
    for found in _PLACE.finditer(account):
        file = found[1] or found[3]
        file = os.path.abspath(file) if os.path.exists(file) else file
        if file != "<string>" and not any(part in file for part in _NOT_THE_AUTHORS):
            return file, int(found[2] or found[4])
    return None


def _cause(account: str) -> str:
    for pattern, advice in _CAUSES:
        if found := re.search(pattern, account):
            return _plain_types(found.expand(advice))
    lines = (line.strip() for line in account.splitlines())
    noise = ("Failed in nopython", "Resolution failure", "No implementation", "During:")
    said = next((line for line in lines if line and not any(n in line for n in noise)), "")
    return f"{said[:200]} {_NUMBERS}"


def _plain_types(text: str) -> str:
    text = re.sub(r"(Integer)?Literal\[(\w+)\]\([^)]*\)", r"\2", text)
    text = re.sub(r"#[0-9a-f]{12}|<iv=\w+>|(?<=int)64|(?<=float)64", "", text)
    return text.replace("unicode_type", "text").replace("UniTuple", "tuple")

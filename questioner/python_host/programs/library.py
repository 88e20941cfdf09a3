"""What graded code may import: NumPy, and the parts of the standard library that only compute."""

PRELOADED = frozenset((
    "abc", "array", "bisect", "calendar", "cmath", "collections", "collections.abc", "contextlib", "copy",
    "dataclasses", "datetime", "decimal", "enum", "fractions", "functools", "heapq", "itertools", "json", "math",
    "numbers", "operator", "queue", "random", "re", "statistics", "string", "textwrap", "typing", "unicodedata",
    "__future__", "_strptime", "base64", "csv", "difflib", "graphlib", "keyword", "pprint", "struct", "types",
))  # fmt: skip
MODULES = PRELOADED | {"sys", "builtins", "io"}
NUMPY = "numpy"
FOR_TESTS = frozenset(("pytest", "unittest", "unittest.mock", "_pytest.assertion.rewrite", "builtins", "io", "sys"))
"""Tests get the last three whole, so that they can replace `input` and the streams."""

FOR_FILES = frozenset(("os", "os.path", "pathlib"))
"""Where a question has files, stand-ins for these and for `open` reach them."""

MEMBERS = {
    "sys": frozenset((
        "stdin", "stdout", "stderr", "argv", "exit", "maxsize", "maxunicode", "float_info", "int_info", "intern",
        "version_info", "getrecursionlimit", "setrecursionlimit", "set_int_max_str_digits", "exc_info",
    )),
    "io": frozenset(("StringIO", "BytesIO")),
}  # fmt: skip
"""Of these modules, only some members may be used."""

FORBIDDEN_BUILTINS = frozenset(("open", "exec", "compile", "breakpoint", "help", "__import__", "__builtins__"))
FORBIDDEN_ATTRIBUTES = frozenset((
    "__subclasses__", "__globals__", "__builtins__", "__code__", "__closure__", "__traceback__", "__loader__",
    "f_back", "f_globals", "f_locals", "f_builtins", "tb_frame", "gi_frame", "cr_frame", "ag_frame",
))  # fmt: skip
"""They lead from a program to the interpreter that runs it."""
SETTINGS = frozenset((
    "getcontext", "setcontext", "DefaultContext", "seed", "setstate", "setfirstweekday", "register_dialect",
    "field_size_limit", "seterr", "set_printoptions",
))  # fmt: skip
"""All that these modules offer for changing how they behave from then on."""
CLOCKS = frozenset(("now", "utcnow", "today", "SystemRandom"))


def is_numpy(module: str) -> bool:
    return module.partition(".")[0] == NUMPY

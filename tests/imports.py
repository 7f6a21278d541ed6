"""Which of boardlab's source files a module needs, read from the import statements."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]


def source_of(module):
    path = Path("src", *module.split(".")).with_suffix(".py")
    return path.as_posix() if (ROOT / path).exists() else None


def closure(module):
    found, pending = set(), [module]
    while pending:
        source = source_of(pending.pop())
        if source and source not in found:
            found.add(source)
            for node in ast.walk(ast.parse((ROOT / source).read_text())):
                if isinstance(node, ast.ImportFrom):
                    pending += [node.module, *(f"{node.module}.{a.name}" for a in node.names)]
                elif isinstance(node, ast.Import):
                    pending += [alias.name for alias in node.names]
    return found

"""Writes settings into the committed files of `conf/`, keeping their comments."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap

from boardlab.core.base.files import write_text
from boardlab.settings import compose, layers


def commit(root: Path, values: dict[str, Any], removed: list[str]) -> dict[str, Path]:
    """Set each key in the file that decides it, and take it out of the local overrides.

    The result names that file for each key.
    """
    every = layers.read(root)
    committed = [layer for layer in every if layer.path != compose.LOCAL]
    places = {}
    for key in (*removed, *values):
        for layer in every:
            if key in layer.values and (key in removed or layer.path == compose.LOCAL):
                _edit(root, layer, key, compose.drop)
                places[key] = layer.path
    for key, value in values.items():
        homes = (layer for layer in committed if key.startswith(layer.prefix))
        layer = layers.winner(committed, key) or max(homes, key=lambda each: len(each.prefix))
        _edit(root, layer, key, put, value)
        places[key] = layer.path
    return places


def put(tree: Any, key: str, value: Any) -> None:
    """Set a dotted key, and make any nest that it needs."""
    *path, last = key.split(".")
    for name in path:
        inner = tree.get(name)
        if not isinstance(inner, dict):
            tree[name] = {}
        elif getattr(inner, "anchor", None) and inner.anchor.value:  # type: ignore[attr-defined]
            tree[name] = CommentedMap(inner)  # Others share it.
            tree[name].fa.set_flow_style()
        tree = tree[name]
    tree[last] = value


def _edit(
    root: Path, layer: layers.Layer, key: str, change: Callable[..., Any], *arguments: Any
) -> None:
    editor = YAML()
    text = io.StringIO()
    editor.preserve_quotes = True
    editor.width = 4096
    editor.indent(mapping=2, sequence=4, offset=2)
    editor.representer.add_representer(
        type(None), lambda writer, _: writer.represent_scalar("tag:yaml.org,2002:null", "null")
    )
    tree = editor.load((root / layer.path).read_text("utf-8"))
    change(tree, key.removeprefix(layer.prefix), *arguments)
    editor.dump(tree, text)
    write_text(root / layer.path, text.getvalue())

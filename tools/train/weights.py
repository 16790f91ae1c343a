"""Writes the weight files that extension/models/weights.h reads, and exports LightGBM models."""

import struct
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Value = NDArray[Any] | float | Sequence[str]

ALIGNMENT = 64
MAX_NAME_BYTES = 52
MAX_BYTE = 255


def _encode(value: Value) -> tuple[str, bytes]:
    if isinstance(value, int | float):
        value = np.array([value], np.float32)
    if isinstance(value, np.ndarray):
        return value.dtype.str[1:], value.tobytes()
    if any("\n" in line for line in value):
        raise ValueError("a string in a weight file cannot hold a line feed")
    return "text", "".join(f"{line}\n" for line in value).encode()


def write_weights(path: Path, values: Mapping[str, Value]) -> None:
    """Arrays keep their type and are flattened by rows; a bare number becomes a float32."""
    directory = struct.pack("<8sI52x", b"MEDSUMW1", len(values))
    start = ALIGNMENT * (len(values) + 1)
    body = bytearray()
    for name, value in values.items():
        if len(name.encode()) > MAX_NAME_BYTES:
            raise ValueError(f"the name {name} is longer than {MAX_NAME_BYTES} bytes")
        code, content = _encode(value)
        body += bytes(-len(body) % ALIGNMENT)
        directory += struct.pack(
            "<52s4sII", name.encode(), code.encode(), start + len(body), len(content)
        )
        body += content
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(directory + body)


def _round_down(threshold: float) -> float:
    """The float32 that splits all float32 values as this double does."""
    rounded = np.float32(min(threshold, float(np.finfo(np.float32).max)))
    return float(rounded if float(rounded) <= threshold else np.nextafter(rounded, -np.inf))


def _flatten(node: dict[str, Any], splits: list[list[Any]], leaves: list[float]) -> None:
    """Appends [feature, threshold, left leaf, right leaf] in preorder, and the leaves in order."""
    if "leaf_value" in node:
        leaves.append(node["leaf_value"])
        return
    if node["decision_type"] != "<=":
        raise ValueError("categorical splits are not supported")
    split = [node["split_feature"], _round_down(node["threshold"]), len(leaves)]
    splits.append(split)
    _flatten(node["left_child"], splits, leaves)
    split.append(len(leaves))
    _flatten(node["right_child"], splits, leaves)


def export_trees(name: str, booster: Any) -> dict[str, Value]:
    """The arrays that BoostedTrees(weights, name) reads, from a one-output lightgbm.Booster."""
    model = booster.dump_model()
    if model["num_tree_per_iteration"] != 1:
        raise ValueError("only models with one output are supported")
    splits: list[list[Any]] = []
    leaves: list[float] = []
    split_counts = []
    for tree in model["tree_info"]:
        tree_leaves: list[float] = []
        _flatten(tree["tree_structure"], splits, tree_leaves)
        leaves += tree_leaves
        split_counts.append(len(tree_leaves) - 1)

    thresholds: list[set[float]] = [set() for _ in range(model["max_feature_idx"] + 1)]
    for feature, threshold, _, _ in splits:
        thresholds[feature].add(threshold)
    cuts = [sorted(values) for values in thresholds]
    if max(split_counts) > MAX_BYTE or max(map(len, cuts)) > MAX_BYTE:
        raise ValueError("num_leaves and max_bin may be at most 256")
    fields = [(cuts[feature].index(cut), left, right) for feature, cut, left, right in splits]
    return {
        f"{name}.cuts": np.array([cut for values in cuts for cut in values], np.float32),
        f"{name}.cut_starts": np.cumsum([0, *map(len, cuts)]).astype(np.uint32),
        f"{name}.split_counts": np.array(split_counts, np.uint8),
        f"{name}.features": np.array([split[0] for split in splits], np.uint16),
        f"{name}.splits": np.array(fields, np.uint8),
        f"{name}.leaves": np.array(leaves, np.float32),
    }

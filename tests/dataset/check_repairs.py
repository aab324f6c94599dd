"""check_repairs.py JOBS.json: loads each repaired copy, and finds that only its labels differ."""

import array
import collections
import contextlib
import json
import os
import pickle
import re
import shutil
import sys
import traceback
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
import torch
from PIL import Image


def pickles_in(path):
    values = []
    with path.open("rb") as file, contextlib.suppress(EOFError):
        while True:
            values.append(pickle.load(file))
    return values


def load(path):
    if path.is_dir():
        return {str(file.relative_to(path)): load(file) for file in sorted(path.rglob("*.*"))}
    if path.suffix == ".pkl":
        return pickles_in(path)
    if path.suffix in (".gz", ".joblib"):
        return joblib.load(path)
    if path.suffix == ".pt":
        return torch.load(path, weights_only=False)
    if path.suffix in (".npy", ".npz"):
        loaded = np.load(path, allow_pickle=True)
        return dict(loaded) if path.suffix == ".npz" else loaded
    if path.suffix == ".png":
        image = Image.open(path)
        return [image.getpalette(), np.array(image)]
    parts = re.split(r"(\d+(?:\.\d+e\+\d+)?)", path.read_bytes().decode("latin1"))
    return [float(part) if index % 2 else part for index, part in enumerate(parts)]


def parts_of(value):
    if isinstance(value, (pd.DataFrame, pd.Series)):
        frame = pd.DataFrame(value)
        return [list(frame.index), [str(t) for t in frame.dtypes], frame.to_dict("list")]
    if isinstance(value, np.ma.MaskedArray):
        return [value.data, value.mask]
    if isinstance(value, (np.ndarray, np.generic, torch.Tensor)):
        return [str(value.dtype), tuple(value.shape), value.tolist()]
    if isinstance(value, dict):
        return list(value.items())
    if isinstance(value, (list, tuple, collections.deque, array.array)):
        return list(value)
    return [vars(value)] if hasattr(value, "__dict__") else None


def changes(old, new, mapping, seen):
    """How many values differ. An object that is reached twice counts once."""
    assert type(old) is type(new), (type(old), type(new))
    before, after = parts_of(old), parts_of(new)
    if isinstance(old, str) and new != old:
        line, _, label = old.rpartition(" ")
        assert new == f"{line} {mapping[int(label)]}", (old, new)
        return 1
    if before is None:
        assert new == old or new == mapping.get(old), (old, new)
        return new != old
    if type(old).__module__.startswith("torch.utils"):
        if id(new) in seen:
            return 0
        seen.add(id(new))
    assert len(before) == len(after)
    return sum(changes(*pair, mapping, seen) for pair in zip(before, after, strict=False))


def check(job):
    original, copy = Path(job["original"]), Path(job["copy"])
    mapping = {int(old): new for old, new in job["fix"].items()}
    if job["script"]:
        os.chdir(copy.parent)
        (shutil.copytree if original.is_dir() else shutil.copy)(original, original.name)
        exec(job["script"], {})
        copy = Path("fixed_" + original.name)
    else:
        assert json.loads(Path(f"{copy}.mapping.json").read_bytes())["mapping"] == job["fix"]
    changed = changes(load(original), load(copy), mapping, set())
    assert changed == job["changed"], f"{changed} values changed, not {job['changed']}"


failed = False
for job in json.loads(Path(sys.argv[1]).read_bytes()):
    try:
        check(job)
    except Exception:
        failed = True
        print(job["original"], traceback.format_exc(limit=-1), job["script"], sep="\n")
sys.exit(failed)

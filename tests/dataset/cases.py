"""Ways to save a dataset, and to state what must be said of it."""

import collections
import dataclasses
import enum
import pickle
from pathlib import Path

import numpy as np
import torch

CASES = []
rng = np.random.RandomState(0)

Sample = collections.namedtuple("Sample", "path label")
Take = collections.namedtuple("Take", "label actor frames")
Grade = enum.IntEnum("Grade", "A B C D E")
# Pythons differ in whether they pickle a member by its value or by its name.
Grade.__reduce_ex__ = lambda member, _: (Grade, (member.value,))
Mood = enum.IntEnum("Mood", "GLAD SAD")
Mood.__reduce_ex__ = lambda member, _: (getattr, (Mood, member.name))


@dataclasses.dataclass
class Clip:
    video: str
    frames: int
    label: int


class Holder:
    """Stands for a class of the user's."""

    def __init__(self, **fields):
        vars(self).update(fields)


class HeldDataset(Holder):
    def __len__(self):
        return len(next(iter(vars(self).values())))


def case(files, causes="", labels=None, **expected):
    """Records a case of one file or several.

    causes: the errors and warnings that are nobody's symptom, by the end of their rule's name;
        None if any will do.
    labels: every stored label, from which the first field's statistics follow.
    classes, ignore, field, log: what the user gives besides.
    path, status, confidence: of the first field, input and finding.
    notes, says, omits: notes that must be made, and text that must or must not occur.
    fix: the mapping of a repair; with by_script, the repair must be offered as Python, or
        may be if that is None. changed: how many values then differ, unless labels says so.
    refusal: words of the reason why there is no repair.
    """
    entry = dict(files=[files] if isinstance(files, str) else files, causes=causes, **expected)
    if causes is not None:
        entry = {"kind": "file", "status": "complete", **entry}
    if labels is not None:
        flat = np.asarray(labels).astype(np.int64).ravel()
        bad = (flat < 0) | (flat >= expected.get("classes", np.inf))
        bad &= (flat != -100) & (flat != expected.get("ignore"))
        entry["statistics"] = [int(v) for v in (flat.size, flat.min(), flat.max(), bad.sum())]
        if "fix" in expected:
            moved = [old for old, new in expected["fix"].items() if old != new]
            entry.setdefault("changed", int(np.isin(flat, moved).sum()))
    CASES.append(entry)


def cycle(count, low, high, **strays):
    """Labels that go round from low to high; at7=9 makes label 7 a 9."""
    labels = np.arange(count, dtype=np.int64) % (high - low + 1) + low
    for place, label in strays.items():
        labels[int(place[2:])] = label
    return labels


def shift(classes):
    return {label: label - 1 for label in range(1, classes + 1)}


def features(count, *shape):
    return rng.randn(count, *(shape or [4])).astype(np.float32)


def names(count):
    return [f"img_{index:03d}.jpg" for index in range(count)]


def place(name):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    return name


def raw(name, content):
    Path(place(name)).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def pkl(name, value, protocol=4):
    return raw(name, pickle.dumps(value, protocol))


def pt(name, value, legacy=False):
    torch.save(value, place(name), _use_new_zipfile_serialization=not legacy)
    return name


def npy(name, value):
    np.save(place(name), value)
    return name


def npz(name, *members, **named):
    np.savez_compressed(name, *members, **named)
    return name

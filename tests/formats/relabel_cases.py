"""Datasets to relabel. `relabel_cases.py FOLDER` checks the copies in FOLDER with real Python.

A case is a function of `f`, which it applies to each label, and names where those labels are. The
copy of `case(identity)` must load as `case(mapping)`.
"""

import collections
import pickle
import sys
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from canonical import canonical
from random_values import Sample, Slotted

CASES = []
PICKLES = [f"p{protocol}" for protocol in range(6)]
TORCH = ["zip", "legacy"]
ALL = PICKLES + TORCH


def mapping(label):
    """Crosses every width of a pickled integer. formats_relabel_test.cpp has the same."""
    return {-100: -100, 70: 300, 71: 70000, 72: 2**40, 73: -5}.get(label, label - 1)


def case(places, forms=ALL):
    """In a place, `*` is every child and `:N` is column N of an array."""
    return lambda make: CASES.append((make, places, forms))


class Twin(dict):
    """Like EasyDict, which has each entry as an attribute too."""

    def __init__(self, **entries):
        super().__init__(entries)
        vars(self).update(entries)


@case("*/label")
def records(f):
    return [{"id": i, "label": f(i % 300), "name": f"n{i % 7}", "x": 0.5} for i in range(2500)]


@case("*/label")
def scalar_records(f):
    kinds = (np.int64, np.uint16)
    return [{"label": kind(f(i)), "frame": kind(i)} for kind in kinds for i in (1, 2)]


@case("labels")
def shared_list(f):
    frames = [1, 2, 3]
    return {
        "before": frames,
        "labels": frames if f(1) == 1 else [f(i) for i in frames],
        "after": frames,
    }


@case("0 2/label")
def shared_scalar(f):
    three = np.int64(3)
    label = three if f(3) == 3 else np.int64(f(3))
    return [label, three, {"frame": three, "label": label}]


@case("*", PICKLES)
def one_byte_scalars(f):
    return [np.uint8(f(i)) for i in (1, 2, 1)] + [np.float32(f(4)), float(f(5)), 0.5, None]


@case("train/*/label val/*/label")
def shared_record(f):
    record = {"label": f(5)}
    return {"train": [record, record], "val": (record, {"label": f(-100)})}


@case("y")
def shared_array(f):
    old = np.array([[1, 2], [3, -100]], ">i2", order="F")
    new = np.asfortranarray(np.vectorize(f)(old).astype(">i2"))
    return {"y": old if f(1) == 1 else new, "original": old, "bytes": bytearray(b"\xff")}


@case("a/label b/label c/label d/label", PICKLES[2:] + TORCH)
def objects(f):
    return {
        "a": Sample(label=f(1), other=1), "b": Slotted(f(2), 2), "d": Twin(label=f(4), other=4),
        "c": collections.OrderedDict(other={3}, label=[f(3)], kind=frozenset([Sample])),
    }  # fmt: skip


@case("train val")
def shared_storage(f):
    table = torch.arange(1, 13).reshape(4, 3)
    labels = table if f(1) == 1 else table - 1
    return {"x": table, "train": labels[:3, 2], "val": labels[2:, 2], "tail": table[3]}


@case("*")
def float_tensors(f):
    values = [f(1), f(9), f(73), f(-100), 0.5]
    made = [torch.tensor(values).to(dtype) for dtype in (torch.half, torch.bfloat16, torch.double)]
    return made + [torch.nn.Parameter(torch.tensor(values)), torch.tensor(f(2)).expand(3)]


@case("tensors/1", TORCH)
def tensor_dataset(f):
    return torch.utils.data.TensorDataset(torch.ones(2, 2), torch.tensor([f(1), f(2)]))


@case("y", TORCH)
def weights_only(f):
    return {"y": torch.tensor([f(1), f(2)]), "w": torch.nn.Identity().state_dict(), "n": (1, "a")}


@case(":1", ALL + ["npy"])
def last_column(f):
    return np.array([[1.0, f(1)], [2.0, f(2)]])


@case("label", ["npy", "p4"])
def structured(f):
    return np.array([(1, f(1)), (2, f(2))], [("id", "i4"), ("label", "i2")])


@case("*/label", ["npy", "p2"])
def object_array(f):
    return np.array([{"label": f(70)}, {"label": f(2)}])


@case("标签 ragged", ["npz", "npz-deflated"])
def arrays(f):
    ragged = np.array([[f(1)], [f(2), f(3)]], object)
    return {"x": np.arange(3), "标签": np.array([f(1), f(2)], "u1"), "ragged": ragged}


@case("frame/label frame/nullable series", PICKLES[2:])
def frames(f):
    columns = {"width": [1, 2], "label": [f(1), f(2)], "path": ["a", "b"]}
    columns["nullable"] = pd.array([f(3), f(4)], "Int64")
    return {"frame": pd.DataFrame(columns), "series": pd.Series([f(1), f(5)], [1, 5])}


@case("samples/*/label", ["p0", "p4"])
def links_to_parent(f):
    dataset = Sample(samples=[])
    dataset.samples += [Sample(label=f(i), parent=dataset) for i in (1, 2)]
    return dataset


def save(value, path, form):
    with open(path, "wb") as file:
        if form in PICKLES:
            pickle.dump(value, file, int(form[1]))
        elif form in TORCH:
            torch.save(value, file, _use_new_zipfile_serialization=form == "zip")
        elif form == "npy":
            np.save(file, value)
        else:
            (np.savez if form == "npz" else np.savez_compressed)(file, **value)


def load(path, form):
    if zipfile.is_zipfile(path):
        assert zipfile.ZipFile(path).testzip() is None
    if form in PICKLES:
        return pickle.loads(path.read_bytes())
    if form in TORCH:
        return torch.load(path, weights_only=path.stem == "weights_only")
    loaded = np.load(path, allow_pickle=True)
    return loaded if form == "npy" else dict(loaded)


def write(folder):
    for make, places, forms in CASES:
        for form in forms:
            save(make(lambda label: label), folder / f"{make.__name__}.{form}", form)
            (folder / f"{make.__name__}.{form}.txt").write_text(places)


def check(name, copy, wanted):
    if name == "links_to_parent":
        assert all(sample.parent is copy for sample in copy.samples)
        copy, wanted = ([sample.label for sample in each.samples] for each in (copy, wanted))
    assert canonical(copy) == canonical(wanted), f"{copy!r} is not {wanted!r}"
    if name == "shared_record":
        assert copy["train"][0] is copy["train"][1] is copy["val"][0]
    if name == "shared_list":
        assert copy["before"] is copy["after"]
    if name == "objects":
        assert vars(copy["d"]) == vars(wanted["d"])
    if name == "frames":
        pd.testing.assert_frame_equal(copy["frame"], wanted["frame"])
        pd.testing.assert_series_equal(copy["series"], wanted["series"])


def main(folder):
    for make, _, forms in CASES:
        for form in forms:
            path = folder / f"{make.__name__}.{form}"
            print(path.name, flush=True)
            check(make.__name__, load(path, form), make(mapping))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""Each kind of fault, in binary files."""

import json
import pickle

import numpy as np
import pandas as pd
import torch
from cases import (
    HeldDataset,
    Holder,
    Mood,
    case,
    cycle,
    features,
    names,
    npy,
    npz,
    pkl,
    pt,
    raw,
    shift,
)  # fmt: skip
from torch import tensor
from torch.utils.data import Subset, TensorDataset


def values():
    def fault(name, y, causes, **more):
        whole = y.dtype.kind == "i" and "path" not in more
        case(npz(name + ".npz", x=features(len(y)), y=y), causes, y if whole else None, **more)

    fault("unknown_count", cycle(40, 1, 8), "one-based", confidence="likely", fix=shift(8))
    fault("one_and_two", cycle(40, 1, 2), "one-based", classes=2, fix=shift(2))
    fault(
        "shift_and_void",
        cycle(40, 1, 5, at0=255, at1=-100),
        "one-based",
        classes=5,
        ignore=255,
        fix=shift(5),
    )
    fault("shift_and_stray", cycle(60, 1, 5, at7=50), "one-based strays", classes=5, refusal="y[7]")
    fault("stray", cycle(60, 0, 4, at7=5), "strays", classes=5, says=["y[7]"], refusal="y[7]")
    fault("far_stray", cycle(60, 0, 4, at7=999), "strays", says=["999", "y[7]"])
    fault("huge_stray", cycle(60, 0, 4, at7=2**62), "strays", classes=5, says=[str(2**62)])
    fault("negative", cycle(60, 0, 4, at7=-7), "strays", classes=5, says=["negative"])
    fault("cast_nan", cycle(60, 0, 4, at7=-(2**63)), "strays", classes=5, says=["NaN"])
    fault("void", cycle(60, 0, 4, at7=-1), "ignore-value", classes=5, refusal="ignore_index=-1")
    fault(
        "shifted_twice", cycle(60, -1, 3), "signed", classes=5, fix={n: n + 1 for n in range(-1, 4)}
    )
    fault("signed", cycle(40, 0, 1) * 2 - 1, "signed", classes=2, fix={-1: 0, 1: 1})
    signs = cycle(40, 0, 1) * 2.0 - 1
    fault("margins", signs, "", notes="margin-targets")
    case("margins.npz", classes=1, notes="margin-targets")
    case("margins.npz", "signed", classes=2)
    case(pkl("margins.pkl", dict(y=signs.tolist())), notes="margin-targets")
    fault("gaps", cycle(60, 0, 3) * 10, "gaps", classes=4, fix={0: 0, 10: 1, 20: 2, 30: 3})
    fault("from_three", cycle(60, 3, 8), "gaps", classes=6, fix={n: n - 3 for n in range(3, 9)})
    fault("gaps_of_a_part", cycle(60, 0, 3) * 10, "gaps", classes=6, refusal="another split")
    fault("zero_ignored", cycle(60, 0, 5), "too-many-classes", classes=5, ignore=0)
    fault("sparse", cycle(60, 0, 3) * 10, "", notes="sparse-ids", refusal="--num-classes")
    fault("one_output", cycle(60, 0, 1), "", classes=1, notes="single-output")
    fault("more_classes", cycle(60, 0, 11), "too-many-classes", classes=10, says=["12 outputs"])
    fault(
        "nan",
        np.where(cycle(30, 0, 29) == 4, np.nan, cycle(30, 0, 2)),
        "missing",
        classes=3,
        says=["y[4]"],
        refusal="y[4]",
    )
    fault("fraction", cycle(30, 0, 2) + (cycle(30, 0, 29) == 4) / 2, "fractional", classes=3)
    fault("scaled", cycle(30, 0, 4) / 4, "fractional", classes=5)
    fault("int32", cycle(30, 0, 2).astype(np.int32), "", classes=3, notes="not-int64")
    fault(
        "wrapped",
        cycle(200, 0, 199).astype(np.int8),
        "strays",
        classes=200,
        says=["wrapped around"],
    )
    fault("names", np.array(["cat", "dog"] * 9), "text", classes=2, says=["cat"])
    fault("numerals", np.array(["0", "1"] * 9), "text", classes=2, says=["int(label)"])
    fault("narrow_one_hot", np.eye(4)[cycle(20, 0, 3)], "width", classes=5)
    fault("all_ignored", np.full(9, -100), "all-ignored", classes=5)
    fault("two_voids", cycle(30, 0, 4, at7=-100), "", classes=5, ignore=255, notes="second-ignore")
    fault("one_class", np.full(9, 7), "strays", classes=5)
    fault("wide_soft", np.eye(10)[cycle(20, 1, 9)] * 0.9 + 0.01, "width", classes=9)
    fault("imbalance", np.repeat([0, 1], [60, 2]), "", classes=3, notes="imbalance unused")


def layouts():
    y, x = cycle(40, 0, 4), features(40)
    case(npz("short.npz", x=x, y=y[:38]), "lengths", y[:38], says=["40 samples but 38 labels"])
    case(pt("short_pair.pt", (tensor(x), tensor(y[:38]))), "lengths", y[:38], classes=5)
    case(pkl("short_audio.pkl", dict(audio=list(x), labels=y[:38].tolist())), "lengths")
    case(pkl("short_paths.pkl", Holder(img_paths=names(50), labels=y.tolist())), "lengths")
    whole = TensorDataset(tensor(x), tensor(y))
    case(
        pt("empty_subset.pt", dict(train=Subset(whole, [0]), val=Subset(whole, []))),
        "empty-split",
        y,
    )
    case(
        npz("unseen.npz", y_train=cycle(40, 0, 3), y_val=cycle(10, 0, 4)),
        "unseen",
        classes=5,
        says=["y_val[4]"],
    )
    case(npz("one_split_shifted.npz", y_train=y, y_val=y[:10] + 1), "shifted-split", classes=5)
    case(npz("empty_val.npz", x_train=x, y_train=y, x_val=x[:0], y_val=y[:0]), "empty-split", y)
    records = [dict(id=i, label=label) for i, label in enumerate(y.tolist())]
    case(pkl("empty_records.pkl", dict(train=records, val=[])), "empty-split", y)
    case(pkl("none.pkl", records + [dict(id=40, label=None)]), "missing", says=["[40]"])
    case(pkl("no_key.pkl", records + [dict(id=40)]), "missing", says=["[40]"])
    case(pkl("one_string.pkl", [dict(id=0, label="3")] + records), "some-text", says=["[0]"])
    case(
        pkl("own_count.pkl", dict(num_classes=4, labels=y)),
        "too-many-classes",
        says=["`num_classes` gives 4"],
        confidence="proven",
    )
    case(
        pkl("own_names.pkl", dict(class_names=list("abcde"), labels=y + 1)),
        "one-based",
        says=["`class_names` gives 5"],
    )
    case(pkl("asked.pkl", dict(labels=y, room=y + 1)), "one-based", y + 1, classes=5, field="room")
    case("asked.pkl", "no-such-field", field="floor", says=["room"])
    floats = np.tile(y, (40, 1)).T.astype(np.float32)
    case(npy("float_mask.npy", floats), omits=["[:, "], classes=5)
    case(npy("y_small.npy", y + 1), "one-based", y + 1)
    case(
        pkl("iris.pkl", pd.DataFrame(dict(length=x[:, 0], variety=["a", "b"] * 20))),
        "text",
        classes=2,
    )
    case(
        pkl("cifar100.pkl", dict(coarse_labels=y.tolist(), fine_labels=cycle(40, 0, 19).tolist())),
        classes=20,
    )
    case(npz("narrow_columns.npz", x=x, y=np.eye(4)[y % 4].T), "width", classes=5)
    case(pkl("dummies.pkl", dict(x=x, y=pd.get_dummies(y % 4))), "width", classes=5)
    counted = pkl("range.pkl", dict(x=x, labels=range(1, 41)))
    case(counted, "one-based", range(1, 41), classes=40, says=["for label in old"])
    case(pkl("bytes.pkl", dict(x=x, labels=bytes((y + 1).tolist()))), "one-based", y + 1, classes=5)
    case(npy("text_table.npy", np.c_[names(40), y]), "text", classes=5, says=["int(label)"])
    case(pkl("short_triple.pkl", (list(x), y[:39].tolist(), names(40))), "lengths", classes=5)
    case(npz("narrow_test.npz", y_train=np.eye(5)[y], y_test=np.eye(4)[y % 4]), "width", classes=5)
    noisy = npz("noisy.npz", clean_label=cycle(60, 0, 4), noisy_label=cycle(60, 0, 4, at7=9))
    case(noisy, "strays", classes=5, says=["noisy_label[7]"])
    rows = cycle(120, 0, 9).reshape(12, 10)
    case(npz("seq2seq.npz", src=rows, tgt=rows), "too-many-classes", classes=8, path="tgt")
    for table in ("idx2label", "tag_to_ix"):
        own = pkl(table + ".pkl", {"y": y + 1, table: dict(zip("abcde", range(5), strict=True))})
        case(own, "one-based", says=[f"`{table}` gives 5"])
    frames = pkl("two_frames.pkl", (pd.DataFrame(x), pd.DataFrame(y + 1)))
    case(frames, "one-based", y + 1, classes=5, path="[1]")
    groups = {label: names(8) for label in range(1, 6)}
    case(pkl("groups.pkl", groups), "one-based", y + 1, classes=5, refusal="old - 1", path="keys()")
    case("groups.pkl", "one-based", field="keys()")
    case(pkl("by_class.pkl", dict(files_by_class=groups)), "one-based", says=["files_by_class[5]"])
    case(pkl("enum_names.pkl", [dict(label=Mood.SAD)] * 9), notes="enum-names", classes=2)


def indices():
    y, x = cycle(40, 0, 4), features(40)
    whole = TensorDataset(tensor(x), tensor(y))
    case(pt("stale.pt", Subset(whole, [0, -40, 40])), "indices", y, says=["indices[2] = 40"])
    case(pt("stale_range.pt", Subset(Subset(whole, range(9)), range(10))), "indices")
    own = HeldDataset(data=x, targets=y)
    case(pt("stale_own.pt", Subset(own, tensor([1, 40]))), "indices", confidence="likely")
    case(pt("longer_own.pt", Subset(own, range(80))))
    from_one = npz("from_one.npz", x=x, y=y, train_idx=np.arange(1, 31), val_idx=np.arange(31, 41))
    case(from_one, "indices", says=["val_idx[9]", "subtract 1"])
    picked = np.arange(40) + 2
    case(npz("picked_from.npz", x=x, y=y, train_idx=picked, val_idx=[0, 42]), labels=y)
    case(npz("both_picked_from.npz", x=x, y=y, train_idx=picked[:25], val_idx=picked[25:]))
    case(npz("dropped.npz", x=x, y=y, train_idx=range(25), val_idx=range(25, 42)), "indices")
    few = Subset(whole, np.flatnonzero(y < 3))
    case(pt("few_classes.pt", few), "", y, classes=3, notes="unpicked")
    case(pt("fewer_classes.pt", Subset(few, [0, 1])), classes=2, notes="unpicked")
    case("few_classes.pt", "too-many-classes", classes=2)


def dense_labels():
    masks = np.repeat(cycle(4 * 16, 0, 3), 16).reshape(4, 16, 16).astype(np.uint8)
    binary = masks // 2 * 255
    case(
        npz("binary.npz", images=features(4), masks=binary),
        "binary-mask",
        binary,
        classes=2,
        fix={255: 1},
    )
    case(
        pt("mask_pairs.pt", [(torch.rand(3, 16, 16), tensor(mask) + 1) for mask in masks]),
        "one-based",
        masks + 1,
        classes=4,
        fix=shift(4),
    )
    blurred = binary.copy()
    blurred[:, 2, :] = np.arange(16) * 15 + 10
    case(npz("blurred.npz", masks=blurred), "interpolated", blurred, classes=2)
    tags = [[1, 2, -100], [0, 9], [2, 1, 0, 0]] + [[0, 1, 2]] * 9
    case(
        pkl("ner.pkl", [dict(tokens=["a"] * len(row), ner_tags=row) for row in tags]),
        "strays",
        sum(tags, []),
        classes=3,
        says=["[1].ner_tags[1]"],
    )
    boxes = [dict(boxes=torch.rand(n, 4), labels=torch.arange(n) + 1) for n in (0, 3, 2, 3)]
    case(pt("detection.pt", boxes), "one-based", [1, 2, 3, 1, 2, 1, 2, 3], classes=3, fix=shift(3))
    case("detection.pt", notes="background-zero")
    words = [["a"] * (3 + i % 4) for i in range(20)]
    tags = [[j % 3 for j in range(len(row) - (i == 7))] for i, row in enumerate(words)]
    rows = [dict(tokens=row, ner_tags=tag) for row, tag in zip(words, tags, strict=True)]
    for file in (
        pkl("slipped.pkl", rows),
        pkl("slipped_columns.pkl", dict(words=words, labels=tags)),
        pkl("slipped_pairs.pkl", [tuple(row.values()) for row in rows]),
        raw("slipped.jsonl", "\n".join(map(json.dumps, rows))),
    ):
        case(file, "unaligned", classes=3, says=["[7]", "6 tokens and 5 tags"])
    case(pkl("pieces.pkl", [dict(row, input_ids=row["ner_tags"]) for row in rows]), classes=3)
    ids, padded = cycle(240, 5, 200).reshape(20, 12), cycle(200, 0, 2).reshape(20, 10)
    rows = [dict(input_ids=ids[0].tolist(), labels=row) for row in padded.tolist()]
    for file in (
        pt("padded_apart.pt", dict(input_ids=tensor(ids), labels=tensor(padded))),
        pkl("padded_apart.pkl", rows),
        raw("padded_apart.jsonl", "\n".join(map(json.dumps, rows))),
    ):
        case(file, "padding", classes=3, says=["12 positions, but their tags to 10"])
    case(npz("topics.npz", input_ids=ids, labels=padded % 2))
    case(npz("tasks.npz", input_ids=ids, labels=padded[:, :4]), classes=3)


def packed_labels():
    y, x = cycle(40, 0, 4, at7=9), features(40)
    lines = [f"{name} {label}\n" for name, label in zip(names(40), y, strict=True)]
    case(pkl("lines.pkl", lines), "strays", y, classes=5, says=["[7] (img_007.jpg 9)"])
    case(pkl("line_splits.pkl", (lines[8:], lines[:7])), classes=5)
    case(pkl("bare_line.pkl", Holder(samples=[*lines[8:], "a.jpg"])), "missing", says=["[32]"])
    clips = dict(train=[f"clips/v{i} {90 + i} {i % 5 + 1}" for i in range(40)])
    case(pkl("clip_lines.pkl", clips), "one-based", classes=5, fix=shift(5), by_script=True,
         changed=40)  # fmt: skip
    case(pkl("sizes.pkl", [f"{name} 640 480" for name in names(40)]), classes=5, notes="no-labels")

    spans = [[(i % 5, 20 + i, label)] for i, label in enumerate(y.tolist())]
    for key in ("segments", "labels"):
        videos = pkl(key + "_of_videos.pkl", [{"video": "a", key: row} for row in spans])
        case(videos, "strays", y, classes=5, says=[f"[7].{key}[0]"])
    events = [dict(events=[[i, i + 9, i % 5 + 1]]) for i in range(40)]
    case(pkl("events.pkl", events), "one-based", cycle(40, 1, 5), classes=5, fix=shift(5))
    case(pkl("named_spans.pkl", [dict(entities=[(1 + i % 5, 9, "PER")]) for i in range(40)]))

    hot = tensor(np.eye(6)[cycle(40, 1, 5)])
    case(pt("coo.pt", dict(x=x, y=hot.to_sparse())), "width", classes=5, says=["6 columns"])
    case(pt("csr.pt", (tensor(x), hot.to_sparse_csr())), classes=6, says=["rows of width 6"])
    matrix = Holder(_shape=(40, 6), data=np.ones(40), indices=y % 6, indptr=np.arange(41))
    as_scipy = (b"cases\nHolder\n", b"scipy.sparse._csr\ncsr_matrix\n")
    case(raw("scipy.pkl", pickle.dumps(dict(y=matrix), 2).replace(*as_scipy)), "width", classes=5)
    matrix.indices = y
    outside = raw("outside.pkl", pickle.dumps(dict(y=matrix), 2).replace(*as_scipy))
    case(outside, classes=5, notes="no-labels")
    case(pt("adjacency.pt", dict(adj=torch.eye(40).to_sparse())), classes=5, notes="no-labels")

    bins = pd.cut(x[:, 0], 5)
    for index, column in enumerate((bins, pd.Series(bins), list(bins))):
        case(pkl(f"bins{index}.pkl", dict(x=x, label=column)), "intervals", classes=5)
    case(pkl("binned_frame.pkl", pd.DataFrame(dict(a=x[:, 0], label=bins))), "intervals")
    case(pkl("binned_feature.pkl", pd.DataFrame(dict(age=bins, label=y % 5))), labels=y % 5)


def write():
    values()
    layouts()
    indices()
    dense_labels()
    packed_labels()

"""The same fault in each structure that projects save: it must be found, and its repair load."""

import array
import collections
import gzip
import json
import pickle
import struct

import joblib
import numpy as np
import pandas as pd
import torch
from cases import (
    Clip,
    Grade,
    HeldDataset,
    Holder,
    Sample,
    Take,
    case,
    cycle,
    features,
    names,
    npy,
    npz,
    pkl,
    pt,
    raw,
    rng,
    shift,
)  # fmt: skip
from torch import tensor
from torch.utils.data import ConcatDataset, Subset, TensorDataset


def write():
    y = cycle(40, 1, 5)
    ints, x, files = y.tolist(), features(40), names(40)
    pairs = list(zip(files, ints, strict=False))
    records = [dict(file=name, width=640, label=label) for name, label in pairs]
    whole = TensorDataset(tensor(x), tensor(y))
    halves = [TensorDataset(tensor(x[:20]), tensor(part)) for part in (y[:20], y[20:])]
    frame = pd.DataFrame({"path": files, "age": 30, "label": y})

    def found(file, path=None, **more):
        more.update({"path": path} if path else {})
        case(file, "one-based", y, classes=5, fix=shift(5), **more)

    for protocol in range(6):
        found(
            pkl(f"records{protocol}.pkl", records, protocol),
            "[*].label",
            says=["[4] (img_004.jpg)"],
            confidence="proven",
        )
    skeletons = [
        dict(frame_dir=name, label=label, total_frames=label, keypoint=features(2))
        for name, label in pairs
    ]
    found(
        pkl(
            "pyskl.pkl",
            dict(split=dict(xsub_train=files[:30], xsub_val=files[30:]), annotations=skeletons),
        ),
        "annotations[*].label",
    )
    found(pkl("stgcn.pkl", (files, ints)), "[1]", says=["img_004.jpg"], confidence="likely")
    found(pkl("pairs.pkl", pairs), "[*][1]", says=["img_004.jpg"])
    found(pkl("pair_lists.pkl", [list(pair) for pair in pairs]))
    found(pkl("label_first.pkl", [(label, f"a {name}") for name, label in pairs]), "[*][0]")
    found(pkl("triples.pkl", [(name, 100 + i, n) for i, (name, n) in enumerate(pairs)]), "[*][2]")
    found(pkl("named_tuples.pkl", [Sample(*pair) for pair in pairs]))
    found(pkl("data_classes.pkl", [Clip(name, 9, label) for name, label in pairs]), "[*].label")
    found(pkl("by_file.pkl", dict(pairs)), says=["img_004.jpg"])
    found(pkl("by_id.pkl", {100 + i: record for i, record in enumerate(records)}), says=["[104]"])
    found(pkl("scalars.pkl", list(y)))
    found(pkl("deque.pkl", collections.deque(records)))
    found(
        pkl("nested.pkl", [dict(meta=dict(gt_label=label, id=i)) for i, label in enumerate(ints)])
    )
    found(pkl("bytes_keys.pkl", {b"data": x, b"labels": ints}, 2))
    found(pkl("chinese.pkl", [{"文件名": name, "标签": label} for name, label in pairs]))
    found(
        pkl("split_records.pkl", dict(train=records[:30], val=records[30:])),
        "train[*].label,val[*].label",
    )
    found(pkl("split_pairs.pkl", ((x[:20], y[:20]), (x[20:30], y[20:30]), (x[30:], y[30:]))))
    found(pkl("sklearn_split.pkl", [x[:30], x[30:], y[:30], y[30:]]))
    found(pkl("equal_halves.pkl", (x[:20], y[:20], x[20:], y[20:])))
    found(pkl("two_arrays.pkl", [x, y]))
    found(
        pkl(
            "clients.pkl", {f"client_{i}": dict(x=x[:4], y=y[4 * i : 4 * i + 4]) for i in range(10)}
        )
    )
    found(pkl("other_names.pkl", dict(train_labels=y[:30], y_test=y[30:])))
    found(pkl("tensors_in_pickle.pkl", dict(x=tensor(x), y=tensor(y))))
    found(pkl("folder_dataset.pkl", Holder(root="data", targets=ints, files=files)), "targets")
    found(pkl("frame.pkl", frame), "label", says=["label[4] (img_004.jpg)"], by_script=None)
    found(pkl("frames.pkl", dict(train=frame[:30], test=frame[30:])), by_script=None)
    found(pkl("series.pkl", frame.label), by_script=None)
    found(pkl("headless_frame.pkl", pd.DataFrame({0: x[:, 0], 1: x[:, 1], 2: y})), by_script=None)
    found(pkl("categorical.pkl", frame.astype({"label": "category"})), by_script=None)
    found(pkl("nullable.pkl", frame.astype({"label": "Int64"})), by_script=None)
    found(pt("tuple.pt", (tensor(x), tensor(y))), "[1]")
    found(pt("legacy.pt", dict(samples=tensor(x), labels=tensor(y)), legacy=True), "labels")
    found(pt("column.pt", dict(x=tensor(x), y=tensor(y)[:, None].half())))
    found(pt("items.pt", [(tensor(row), label) for row, label in zip(x, tensor(y), strict=False)]))
    found(pt("split_labels.pt", dict(x=tensor(x), y=tensor(y).split(16))))
    found(pt("batches.pt", [[tensor(x[i : i + 8]), tensor(y[i : i + 8])] for i in range(0, 40, 8)]))
    found(pt("tensor_dataset.pt", whole), "tensors[1]")
    found(pt("subset.pt", Subset(whole, [0, 4, 39])))
    found(pt("random_split.pt", dict(train=Subset(whole, range(30)), val=Subset(whole, [30, 34]))))
    found(pt("subset_list.pt", [Subset(whole, list(range(30))), Subset(whole, [30, 34])]))
    found(pt("concat.pt", ConcatDataset(halves)))
    unlike = [
        HeldDataset(data=tensor(x[:15]), targets=y[:15].tolist()),
        HeldDataset(x=tensor(x[15:28]), labels=tensor(y[15:28])),
        TensorDataset(tensor(x[28:]), tensor(y[28:])),
    ]
    found(pt("concat_unlike.pt", ConcatDataset(unlike)))
    found(
        pt(
            "graphs.pt",
            [
                Holder(x=tensor(x[:3]), edge_index=tensor([[0, 1], [1, 2]]), y=tensor([n]))
                for n in ints
            ],
        )
    )
    found(
        pt(
            "collated_graphs.pt",
            (
                dict(x=tensor(features(120)), y=tensor(y), edge_index=tensor([[0], [1]])),
                dict(x=torch.arange(41) * 3, y=torch.arange(41)),
            ),
        ),
        "[0].y",
    )
    found(npy("y_train.npy", y.astype(np.uint8)))
    found(npy("big_endian.npy", y.astype(">i4")))
    found(npy("wrapped.npy", dict(data=x, label=y)))
    found(npy("objects.npy", np.array(records, object)))
    found(npy("object_table.npy", np.array(pairs, object)), "[:, 1]", says=["img_004.jpg"])
    found(
        npy(
            "object_rows.npy", np.array([[row, n] for row, n in zip(x, ints, strict=False)], object)
        )
    )
    found(pkl("number_rows.pkl", list(enumerate(ints))), "[*][1]")
    found(pt("labels_first.pt", (tensor(y), tensor(x))), "[0]")
    found(npz("glued.npz", Xtrain=x[:30], Ytrain=y[:30], testdata=x[30:], testlabel=y[30:]))
    found(npy("structured.npy", np.array(pairs, [("file", "U12"), ("label", "i2")])), "label")
    found(npz("keras.npz", x_train=x[:30], y_train=y[:30], x_test=x[30:], y_test=y[30:]))
    found(npz("unnamed.npz", x, y), "arr_1")
    found(
        npz(
            "medmnist.npz",
            train_images=x[:30],
            train_labels=y[:30, None],
            val_images=x[30:],
            val_labels=y[30:, None],
        )
    )
    found(
        pkl("number_records.pkl", [Take(n, 100 + i % 7, 30 + i) for i, n in enumerate(ints)]),
        by_script=None,
    )
    found(pkl("transposed_pairs.pkl", list(zip(*pairs, strict=False))), "[1]")
    found(npy("last_column.npy", np.c_[x, y]), "[:, 4]", says=["[4, 4]"])
    found(pt("first_column.pt", tensor(np.c_[y, rng.randint(0, 256, (40, 30))])), "[:, 0]")
    found(npz("split_tables.npz", train=np.c_[x, y][:30], test=np.c_[x, y][30:]))
    found(npz("matlab.npz", fea=x, gnd=y[:, None].astype(float)), "gnd")
    found(npz("short_names.npz", Xtr=x[:30], ytr=y[:30], Xte=x[30:], yte=y[30:]))
    found(npz("episode.npz", support_labels=y[:30], query_labels=y[30:]))
    found(
        npz("domains.npz", source_x=x[:30], source_y=y[:30], target_y=y[30:]), "source_y,target_y"
    )
    case(
        pkl("enums.pkl", [dict(label=Grade(n)) for n in ints]),
        "one-based",
        y,
        refusal="when you load",
    )
    found(npz("cloud.npz", points=features(2, 20, 3), seg=y.reshape(2, 20)), "seg")
    found(pkl("speakers.pkl", [dict(wav=name, speaker_id=n, seconds=2.5) for name, n in pairs]))
    found(pt("scene.pt", (tensor(x), tensor(x), tensor(y), torch.arange(40) // 2)), "[2]")
    found(raw("zipped.pkl.gz", gzip.compress(pickle.dumps(records))), by_script=True)
    found(raw("stream.pkl", b"".join(map(pickle.dumps, records))), by_script=None)
    for level in (0, 3):
        joblib.dump(dict(data=x, target=y), f"bunch{level}.joblib", compress=level)
        found(f"bunch{level}.joblib", "target", by_script=True)
    header = json.dumps(dict(labels=dict(dtype="I64", shape=[40], data_offsets=[0, 320]))).encode()
    case(
        raw("labels.safetensors", struct.pack("<Q", len(header)) + header + y.tobytes()),
        "one-based",
        y,
        classes=5,
        says=["save_file"],
    )

    # What shares a value or a storage with the labels must stay as it is.
    found(pkl("shared_list.pkl", dict(labels=ints, subjects=ints)))
    table = tensor(np.stack([y, y], 1))
    found(pt("shared_storage.pt", dict(subjects=table[:, 0], labels=table[:, 1])))
    found(
        pt("shared_tensor.pt", dict(labels=whole.tensors[1], order=whole.tensors[1][:9])),
        by_script=None,
    )
    # ImageFolder keeps each label twice, and reads the one in `samples`.
    found(pkl("image_folder.pkl", Holder(samples=pairs, targets=ints, imgs=pairs)), changed=120)

    for protocol in (2, 4):
        found(pkl(f"typed{protocol}.pkl", dict(x=x, labels=array.array("h", ints)), protocol))
    found(pkl("masked.pkl", dict(x=x, labels=np.ma.masked_equal(y, 3).astype(int))), "labels")
    found(npz("one_row.npz", X=x.T, Y=y[None]), "Y", says=["Y[:, 4]"])
    found(pkl("mixed_keys.pkl", {("QPSK", 2): x, "labels": y}), "labels")
    found(pkl("keyed_split.pkl", dict(train_data=dict(pairs))), says=["img_004.jpg"])
    talks = [{f"talk{i}": rows[4 * i : 4 * i + 4] for i in range(10)} for rows in (files, ints, x)]
    found(pkl("dialogues.pkl", tuple(talks)), "[1][*]")
    corners = [dict(file="a.jpg", boxes=np.array([[9, 9, 30 + n, 40, n]])) for n in ints]
    found(pkl("box_rows.pkl", corners), "[*].boxes[:, 4]", says=["[4] (a.jpg)"])
    centres = [dict(label=np.c_[pair, rng.rand(2, 4)]) for pair in y.reshape(-1, 2)]
    found(pkl("yolo_rows.pkl", centres), "[*].label[:, 0]")
    empty = [dict(file="a.jpg", objects=[]) for _ in range(999)]
    empty[7] = dict(file="b.jpg", objects=[dict(label=n) for n in ints])
    found(pkl("rare_objects.pkl", empty), "[*].objects[*].label")
    found(pkl("float_rows.pkl", [[0.5, 1.5, 2.5, n] for n in ints]), "[*][3]")
    words = [a + b for a in "abcde" for b in "stuvwxyz"]
    found(pkl("by_word.pkl", dict(labels=dict(zip(words, ints, strict=True)))))
    found(pkl("user_list.pkl", dict(x=x, labels=collections.UserList(ints))), "labels.data")
    found(pt("points.pt", dict(coord=x, semantic_gt=y, instance_gt=cycle(40, 1, 9))), "semantic_gt")
    found(pt("segments.pt", dict(coord=x, segment=y, instance=cycle(40, 1, 19))), "segment")
    found(npz("folds.npz", label_fold0=y[:20], label_fold1=y[20:]), "label_fold0,label_fold1")
    found(pt("relations.pt", dict(edge_index=tensor([ints, ints]), edge_type=y)), "edge_type")
    found(pkl("float_labels.pkl", [dict(x=0.5, truth=float(n)) for n in ints]), "[*].truth")
    found(pkl("signs.pkl", [dict(gloss=f"w{n}", gloss_id=n) for n in ints]), "[*].gloss_id")
    found(pkl("label_dicts.pkl", [dict(label=dict(id=n, name="a")) for n in ints]), "[*].label.id")
    found(npz("tr_va.npz", y_tr=y[:30], y_va=y[30:]), "y_tr,y_va")
    found(pkl("skin.pkl", dict(image=files, cell_type_idx=ints)), "cell_type_idx")
    by_pairs = HeldDataset(samples=pairs[20:])
    found(pt("concat_nested.pt", dict(train=ConcatDataset(halves[:1]), val=by_pairs)))

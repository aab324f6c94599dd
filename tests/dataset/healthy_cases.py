"""Binary files that look faulty to a careless reader, and must raise no alarm."""

import random

import numpy as np
import pandas as pd
import torch
from cases import case, cycle, features, names, npy, npz, pkl, pt, rng
from torch import tensor
from torch.utils.data import TensorDataset


def write():
    y, x = cycle(60, 0, 4), features(60)
    ids = tensor(rng.randint(5, 30000, (12, 20)))
    pixels = rng.randint(0, 256, (6, 16, 16)).astype(np.uint8)
    for file in (
        pkl("split_names.pkl", dict(x=x, y=y, categories=["train", "test"])),
        npz("regression.npz", x=x, y=x[:, 0]),
        npz("multi_output.npz", x=x, targets=x[:, :3]),
        npz("ages.npz", x=x, y=rng.randint(18, 90, 60)),
        npz("changes.npz", x=x, target=rng.randint(-50, 50, 60)),
        npz("transposed.npz", x=x.T, y=y),
        npz("windows.npz", x=features(8, 5, 2), y=features(8, 3, 2)),
        npz("denoising.npz", inputs=pixels, targets=pixels),
        npz("multi_hot.npz", x=x, y=(x > 0).astype(np.int64)),
        npz("soft.npz", x=x, y=tensor(x).softmax(1).numpy()),
        npz("bool.npz", x=x, y=y > 2),
        npz("graph.npz", node_features=x, node_labels=y, edges=rng.randint(0, 60, (90, 2)),
            train_mask=y > 2),
        npz("train_indices.npz", train_idx=np.arange(1, 40), val_idx=np.arange(40, 60)),
        npz("unlabelled_test.npz", y_train=y, y_test=np.full(9, -1)),
        npz("few_shot.npz", train_labels=y, test_labels=y + 5),
        npy("pixels.npy", pixels),
        npy("order.npy", rng.permutation(50) + 1),
        npy("lengths.npy", cycle(60, 1, 9)),
        npy("frame_numbers.npy", cycle(60, 1, 20)),
        npy("patient_id.npy", cycle(60, 1, 9)),
        npy("embeddings.npy", x),
        pt("language_model.pt", dict(input_ids=ids, labels=ids.where(ids > 9000, tensor(-100)))),
        pt("translation.pt", [(row[:9], row[9:]) for row in ids]),
        pt("padded_targets.pt", dict(source=ids, target=ids)),
        pt("ratings.pt", dict(user=tensor(y + 1), item=tensor(y + 1), rating=tensor(y + 1))),
        pt("rating_triples.pt", TensorDataset(tensor(y + 1), tensor(y * 7 + 1), tensor(y + 1.0))),
        pt("rollout.pt", dict(observations=tensor(x), actions=tensor(y - 2), rewards=tensor(y))),
        pt("bert_tensors.pt", TensorDataset(ids, torch.ones_like(ids), tensor(y[:12]))),
        pt("random_state.pt", dict(cpu=torch.get_rng_state(), python=random.Random(0).getstate())),
        pkl("vocabulary.pkl", {f"word{chr(97 + i % 26)}{i}": i + 1 for i in range(200)}),
        pkl("label_map.pkl", dict(cat=1, dog=2, bird=3)),
        pkl("index_to_name.pkl", {i: f"class{i}" for i in range(10)}),
        pkl("history.pkl", dict(epoch=list(range(1, 21)), loss=x[:20, 0].tolist())),
        pkl("points.pkl", [dict(x=int(a), y=int(a) + 1) for a in y]),
        pkl("captions.pkl", [dict(image=n, label=f"A photo, number {n}.") for n in names(30)]),
        pkl("mask_paths.pkl", [dict(image=n, label="masks/" + n) for n in names(30)]),
        pkl("edges.pkl", [(int(a) + 1, int(b) + 1) for a, b in zip(y, y[::-1], strict=False)]),
        pkl("video_lengths.pkl", {name: 100 + i % 7 for i, name in enumerate(names(30))}),
        pkl("weather.pkl", pd.DataFrame({"month": cycle(60, 1, 12), "rain": x[:, 0]})),
        pkl("named_classes.pkl", dict(x=x, y=y, labels=list("abcde"))),
        pkl("config.pkl", dict(target="cuda", label="run 3", classes=10, y=-4)),
        pkl("nothing.pkl", []),
        pkl("confusion.pkl", dict(labels=list("abcd"), matrix=rng.randint(0, 30, (4, 4)))),
        pkl("spelling.pkl", [(list(y[:8]), list(y[: 8 + (i == 7)])) for i in range(20)]),
        pkl("monthly.pkl", [[1.5, 2.5, month] for month in cycle(60, 1, 12).tolist()]),
        pkl("channels.pkl", dict(y=y, nc=3)),
        pkl("unlabelled.pkl", dict(train=(x, y), unlabeled=(x, np.full(60, -1)))),
        npz("restoration.npz", noisy=pixels, gt=pixels.clip(1)),
        npz("depths.npz", image=pixels, depth_gt=pixels // 16 + 1),
        npz("unmeasured_tasks.npz", x=x, y=rng.randint(-1, 2, (60, 14))),
        pkl("own_void.pkl", dict(y=cycle(60, 0, 4, at7=99), num_classes=5, ignore_index=99)),
        pkl("subjects.pkl", {subject: x for subject in range(1, 9)}),
        pkl("split_names.pkl", dict(x=x, y=y, labels=["train", "val"])),
        pkl("feature_names.pkl", dict(data=x, labels=list("abcd"))),
        pkl("legend.pkl", dict(values=[0.5, 0.7, 0.6], labels=["ours", "theirs", "ours"])),
        pkl("one_name.pkl", dict(x=x, labels=["cat"])),
        pkl("scored_boxes.pkl", [dict(boxes=rng.rand(2, 5)) for _ in range(9)]),
    ):  # fmt: skip
        case(file, refusal="")
    for file in (
        npz("lifetimes.npz", x=x, y=np.arange(60, 0, -1).astype(np.float32)),
        pt("speech.pt", [dict(audio=tensor(x), labels=cycle(30 + i, 1, 27)) for i in range(9)]),
        npy("levels.npy", pixels // 8 + 1),
    ):
        case(file, notes="background-zero")
    lengths_first = pt("lengths_first.pt", (tensor(x), tensor(cycle(60, 1, 9)), tensor(y)))
    case(lengths_first, labels=y, path="[2]")
    case(lengths_first, labels=y, path="[2]", classes=5)
    case(pt("same_count.pt", (tensor(x), tensor(y + 1), tensor(y))), labels=y, classes=5)
    case(
        pkl("encoded.pkl", dict(label=y * 7 + 1, label_idx=y)),
        labels=y,
        classes=5,
        path="label_idx",
    )
    case(pkl("sources.pkl", dict(source=names(60), target=y)), labels=y)
    case(npz("padding.npz", mask=np.ones((60, 12), int), act=y), labels=y, classes=5)
    case(npy("rows.npy", np.eye(5)[y]), classes=5, says=["one-hot"])
    case("bert_tensors.pt", labels=y[:12], classes=5, path="tensors[2]")
    case("named_classes.pkl", labels=y, says=["5 classes in `labels`"])
    case(npz("encoded_train.npz", y_train=np.eye(5)[y], y_test=y), classes=5)
    case("multi_hot.npz", classes=4)
    case("regression.npz", classes=1)
    for samples in (x, x.T):
        columns = npz(f"columns{len(samples)}.npz", X=samples, Y=np.eye(5)[y].T)
        case(columns, classes=5, says=["one-hot rows of width 5"])

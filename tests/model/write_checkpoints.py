"""Writes checkpoints, and data that resembles them, into the given folder."""

import argparse
import json
import os
import pickle
import struct
import subprocess
import sys
from collections import OrderedDict, defaultdict

import numpy as np
import torch
from torch import nn

NAN, INF = float("nan"), float("inf")


class Net(nn.Module):
    def __init__(self, classes=10):
        super().__init__()
        self.features = nn.Sequential(nn.Conv2d(3, 4, 3), nn.BatchNorm2d(4), nn.Conv2d(4, 4, 1))
        self.fc = nn.Linear(4, classes)

    def forward(self, x):
        return self.fc(self.features(x).mean((2, 3)))


class LeavesMark:
    def __reduce__(self):
        return os.system, ("touch " + os.path.abspath("mark"),)


def renamed(state, change):
    return OrderedDict((change(key), value) for key, value in state.items())


def write_safetensors(state, name):
    header, body = {}, b""
    for key in sorted(state):
        raw = state[key].float().numpy().tobytes()
        span = [len(body), len(body) + len(raw)]
        header[key] = {"dtype": "F32", "shape": list(state[key].shape), "data_offsets": span}
        body += raw
    text = json.dumps(header).encode()
    with open(name, "wb") as file:
        file.write(struct.pack("<Q", len(text)) + text + body)


def write_kinds():
    net = Net()
    optimizer = torch.optim.Adam(net.parameters())
    net(torch.rand(2, 3, 8, 8)).sum().backward()
    optimizer.step()
    state = net.state_dict()
    training = {
        "epoch": 3,
        "best_loss": torch.tensor(INF),
        "net_g": state,
        "optimizer": optimizer.state_dict(),
    }
    torch.save(state, "plain.pth")
    torch.save(state, "legacy.pth", _use_new_zipfile_serialization=False)
    torch.save(training, "training.pth")
    torch.save(optimizer.state_dict(), "optimizer.pth")
    torch.save(net, "module.pth")
    torch.save({"model": net.state_dict}, "uncalled.pth")
    torch.save(list(net.parameters()), "parameters.pth")
    torch.save(Net().to("meta").state_dict(), "meta.pth")
    torch.save(nn.Sequential(nn.LazyLinear(2)).state_dict(), "lazy.pth")
    nothing = nn.ReLU().state_dict()
    torch.save(nothing, "empty.pth")
    torch.save({"model": nothing, "epoch": 1}, "empty_entry.pth")
    torch.save({"activation": nothing, "weights": state}, "empty_beside.pth")
    write_safetensors(state, "plain.safetensors")
    if hasattr(torch, "export"):
        torch.export.save(torch.export.export(net.eval(), (torch.rand(1, 3, 8, 8),)), "net.pt2")
    training["optimizer"]["state"][0]["exp_avg_sq"][0, 0, 0, 0] = INF
    torch.save(training, "bad_moments.pth")


def write_keys():
    state = Net().state_dict()
    torch.save(renamed(state, lambda k: "module." + k), "parallel.pth")
    torch.save(renamed(state, lambda k: "module._orig_mod." + k), "both.pth")
    torch.save(renamed(state, lambda k: k.replace("fc.", "fc._orig_mod.")), "compiled_part.pth")
    torch.save(
        renamed(state, lambda k: k.replace("features", "body").replace("fc", "head")), "renamed.pth"
    )
    torch.save(renamed(state, lambda k: k.replace(".", ".module.", 1)), "parallel_parts.pth")
    wrapped = renamed(state, lambda k: "module." + k)
    torch.save(renamed(wrapped, lambda k: "module._fsdp_wrapped_module." + k), "rewrapped.pth")
    torch.save({"G": nn.Linear(2, 2).state_dict(), "D": Net(26).state_dict()}, "second_wider.pth")
    torch.save([state] * 12, "snapshots.pth")
    torch.save(argparse.Namespace(model=Net()), "learner.pth")
    torch.save({"model": state, "ema": {"shadow_params": [torch.tensor([NAN])]}}, "shadow.pth")
    with open("pickled.pkl", "wb") as file:
        pickle.dump(state, file)
    torch.save({"G": state, "D": wrapped}, "second_parallel.pth")
    torch.save({"model": state, "model_ema": wrapped}, "averaged.pth")
    torch.save({"enc.w": torch.ones(2), "pos_embed": torch.tensor([-INF])}, "bare_tensors.pth")
    torch.save(Net(classes=26).state_dict(), "wider.pth")
    torch.save(
        nn.ModuleDict({"inc": nn.Conv2d(3, 8, 3), "outc": nn.Conv2d(8, 5, 1)}).state_dict(),
        "unet.pth",
    )
    torch.save(
        nn.ModuleDict({"encoder": nn.Embedding(50, 8), "decoder": nn.Linear(8, 50)}).state_dict(),
        "lm.pth",
    )
    retina = {"head.classification_head.cls_logits.weight": torch.ones(45, 4, 3, 3)}
    torch.save(retina, "detector.pth")
    torch.save({"W1": nn.Parameter(torch.tensor([NAN]))}, "own_names.pth")
    gpt = {"wte.weight": torch.ones(50, 6), "wpe.weight": torch.ones(16, 6)}
    gpt["h.0.attn.bias"] = torch.full((1, 1, 4, 4), -INF)
    gpt["h.0.mlp.fc2.weight"] = torch.ones(6, 24)
    torch.save(gpt, "backbone.pth")


def write_errors():
    """What PyTorch says when each file is loaded into a model that it does not fit."""
    holder = nn.ModuleDict({"backbone": Net().features, "extra": nn.Linear(1, 1)})
    grey = Net()
    grey.features[0] = nn.Conv2d(1, 4, 3)
    for name, model, file in (
        ("renamed", Net(), "renamed.pth"),
        ("parallel", Net(), "parallel.pth"),
        ("training", Net(), "training.pth"),
        ("wrapper", nn.DataParallel(Net()), "plain.pth"),
        ("holder", holder, "parallel.pth"),
        ("wider", Net(), "wider.pth"),
        ("grey", grey, "plain.pth"),
        ("words", nn.ModuleDict({"wte": nn.Embedding(40, 6)}), "backbone.pth"),
    ):
        try:
            model.load_state_dict(torch.load(file))
        except RuntimeError as error:
            with open(name + ".log", "w", encoding="utf-8") as log:
                log.write(f"RuntimeError: {error}\n")


def write_values():
    def spoiled(dtype, length, *places):
        values = torch.ones(length, dtype=dtype)
        values[list(places)] = NAN
        return values

    wide = torch.ones(64, 64)
    wide[3, 1] = wide[5, 2] = NAN
    state = {
        "long.weight": spoiled(torch.float32, 1_100_003, 0, 1_048_576, 1_100_002),
        "half.weight": spoiled(torch.float16, 5000, 2047),
        "brain.weight": spoiled(torch.bfloat16, 5000, 1),
        "double.weight": spoiled(torch.float64, 5000, 511, 512),
        "complex.weight": spoiled(torch.complex64, 5000, 7),
        "transposed.weight": wide.t(),
        "column.weight": wide[:, 1],
        "beside.weight": wide[:, 4:],
        "large.weight": torch.full((5000,), torch.finfo(torch.float32).max),
    }
    torch.save(state, "values.pth")
    torch.save(wide, "lone_nan.pt")
    torch.save({"style": torch.rand(4), "subject": torch.full((4,), NAN)}, "loose_nan.pt")
    sparse = Net().state_dict()
    sparse["fc.weight"] = wide.to_sparse()
    torch.save(sparse, "sparse.pth")
    torch.save(torch.full((4, 4), -INF).triu(1), "lone_mask.pt")
    torch.save({"fc.weight": torch.full((2, 2), 1e6).half()}, "overflowed.pth")


def write_globals():
    state = Net().state_dict()
    extras = {"args": argparse.Namespace(lr=0.1), "best": np.float64(0.5), "counts": np.arange(3)}
    extras.update(steps=range(3), wrapped=nn.DataParallel(nn.ReLU()))
    torch.save({"model": state, "history": defaultdict(list, loss=[1.0])}, "history.pth")
    torch.save({"model": state, "raw": b"x"}, "protocol3.pth", pickle_protocol=3)
    torch.save({"model": state, **extras}, "extras.pth")
    torch.save(state, "protocol4.pth", pickle_protocol=4)
    torch.save({"model": state, "hook": LeavesMark()}, "command.pth")
    torch.save({"model": state, "hook": subprocess.run}, "old_name.pth")
    with open("command.pkl", "wb") as file:
        pickle.dump(LeavesMark(), file)
    with open("python2_names.pkl", "wb") as file:
        file.write(b"\x80\x02ccPickle\nloads\nchttplib\nHTTPConnection\n\x86.")


def write_data():
    torch.save({"x": torch.rand(4, 3), "y": torch.arange(4), "weight": torch.ones(4)}, "samples.pt")
    torch.save(argparse.Namespace(x=torch.rand(4), transform=nn.Flatten()), "transformed.pt")
    torch.save({f"img{n}.jpg": torch.rand(3) for n in range(5)}, "features.pt")
    torch.save([{"weight": torch.ones(1), "label": n} for n in range(4)], "records.pt")
    torch.save({"x": torch.rand(26, 3), "labels": torch.arange(1, 27)}, "one_based.pt")
    torch.save({"input_ids": torch.arange(40, 64).view(3, 8)}, "tokens.pt")


torch.manual_seed(0)
os.chdir(sys.argv[1])
write_kinds()
write_keys()
write_errors()
write_values()
write_globals()
write_data()

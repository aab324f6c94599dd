"""Writes TorchScript archives, faulty and healthy, into the given folder."""

import os
import re
import sys
import warnings
import zipfile
from typing import Dict, List, NamedTuple, Optional, Tuple

import torch
import torch.nn.functional as F
from torch import Tensor, nn


class WhereRead(nn.Module):
    def forward(self, pred):
        boxes = pred[pred[:, 4] > 0.5]
        while boxes.size(0) > 1:
            rest = boxes[1:]
            index = torch.where(rest[:, 0] < boxes[0, 0])
            boxes = rest[index]  # faulty
        return boxes


class WhereWrite(nn.Module):
    def forward(self, x):
        low = torch.where(x < 0.5)
        x[low] = 0.0
        return x


def pick(x: Tensor, parts: List[Tensor]) -> Tensor:
    return x[parts]


class UnbindInHelper(nn.Module):
    def forward(self, x):
        return pick(x, x.long().unbind(0))


class Collects(nn.Module):
    def forward(self, x):
        sums = []
        for row in x:
            sums.append(row.sum())
        return torch.as_tensor(sums, dtype=torch.float64)


def low_values(x: Tensor):
    return torch.where(x < 0.5)


@torch.jit.interface
class Layer(nn.Module):
    def forward(self, x: Tensor) -> Tensor:
        pass


class Roundabout(nn.Module):
    """Five faults of one kind, none of them in plain sight."""

    def __init__(self):
        super().__init__()
        self.layers = nn.ModuleList([Offsets(), WhereWrite()])

    def forward(self, x):
        layer: Layer = self.layers[x.dim() - 1]
        x = layer.forward(x)[torch.jit.wait(torch.jit.fork(low_values, x))]
        counts = torch.tensor([((x > 0) & (x < 1)).sum()])
        extent = torch.tensor([x.min().item(), x.max().item()])
        return counts, extent, torch.tensor([], dtype=torch.long)


class Remembers(nn.Module):
    def __init__(self):
        super().__init__()
        self.rnn = nn.LSTM(3, 3)

    def forward(self, x):
        _, (hidden, cell) = self.rnn(x)
        sums = [hidden.sum()]
        sums.append(cell.sum())
        return torch.FloatTensor(sums)


class MovesInLoop(nn.Module):
    def forward(self, x, debug: bool = False):
        if debug:
            x = x.to("cuda:0")
        for _ in range(x.size(0)):
            x = x + torch.zeros(1, device="cuda:2")
        return x


class MovesOnRequest(nn.Module):
    def forward(self, x, device: str = "cpu"):
        return x.cuda() if device == "gpu" else x


class Skips(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv2d(3, 4, 1)

    def forward(self, x):
        return self.conv(x) + x


class Mixes(nn.Module):
    def forward(self, x):
        return torch.tensor([x.sum(), 1.0])


class Keeps(nn.Module):
    def forward(self, x):
        keep = []
        for row in x:
            keep.append(row.argmax())
        return x[:, keep]


class Moves(nn.Module):
    def __init__(self):
        super().__init__()
        self.device = torch.device("cuda:1")

    def forward(self, x):
        return x.to(self.device)


class Forces(nn.Module):
    def forward(self, positions):
        return torch.autograd.grad([positions.pow(2).sum()], [positions])[0]


class Lookalikes(nn.Module):
    """Everything here resembles a fault, and runs."""

    def __init__(self):
        super().__init__()
        self.save = [1, 0]
        self.debug = False
        self.drop = nn.Dropout(0.0)
        self.norm = nn.BatchNorm1d(8, track_running_stats=False)
        self.register_buffer("mask", torch.full((2, 2), float("-inf")))
        self.register_buffer("fill", torch.tensor(float("nan")))
        self.register_buffer("best_loss", torch.tensor(float("inf")))

    @torch.jit.unused
    def plot(self, x):
        return x

    def forward(self, x):
        if x.dim() != 2:
            raise ValueError("needs rows")
        if self.debug:
            x = self.plot(x)
        if x.is_cuda:
            x = x.to("cuda:0")
        index = torch.where(x[:, 0] >= -100)
        sizes = torch.tensor([x.size(0), x.dim(), len(index)])
        extent = torch.tensor([float(x.min()), float(x.max())])
        rows = self.norm(self.drop(x))[index[0]][:, self.save]
        return torch.where(rows > 0, rows, -rows) + extent + sizes[0]


class Stub(nn.Module):
    def __init__(self):
        super().__init__()
        self.refine = True

    @torch.jit.unused
    def postprocess(self, x):
        return x

    def forward(self, x):
        if self.refine:
            x = self.postprocess(x)
        return x


class StubByDefault(Stub):
    def forward(self, x, raw: bool = False):
        return self.postprocess(x) if not raw else x


class StubForSome(Stub):
    def forward(self, x):
        return self.postprocess(x) if x.sum() > 0 else x


class AlwaysDrops(nn.Module):
    def forward(self, x):
        return F.dropout(x, 0.3)


class Net(nn.Module):
    def __init__(self, features=16):
        super().__init__()
        self.conv = nn.Conv2d(3, 4, 3)
        self.bn = nn.BatchNorm2d(4)
        self.pool = nn.AdaptiveAvgPool2d(2)
        self.drop = nn.Dropout(0.5)
        self.fc = nn.Linear(features, 10)

    def forward(self, x):
        return self.fc(self.drop(self.pool(self.bn(self.conv(x))).flatten(1)))


class Flattens(nn.Module):
    """Only 32 by 32 images fit."""

    def __init__(self):
        super().__init__()
        self.conv = nn.Conv2d(3, 1, 8, stride=8)
        self.fc = nn.Linear(16, 2)

    def forward(self, x):
        return self.fc(self.conv(x).flatten(1))


class Picky(nn.Module):
    def forward(self, x):
        assert x.size(1) == 77
        return x


class Rows(nn.Module):
    def forward(self, x):
        return x.view(len(x), 12)


class Body(nn.Module):
    """Traces whatever `step` does."""

    def __init__(self, step, layer=None):
        super().__init__()
        self.step, self.layer = step, layer

    def forward(self, x):
        return self.step(self.layer, x)


def fill_rows(_, x):
    sums = x.new_zeros(x.size(0))
    for row in range(x.size(0)):
        sums[row] = x[row].sum()
    return sums


def recur(cell, x):
    state = None
    for step in range(x.size(1)):
        state = cell(x[:, step], state)
    return state


def pool_whole(fc, x):
    return fc(F.avg_pool2d(x, int(x.size(2))).flatten(1))


def pool_each(layers, x):
    *convolutions, fc = layers
    maps = [convolution(x).relu() for convolution in convolutions]
    return fc(torch.cat([F.max_pool1d(m, int(m.size(2))).squeeze(2) for m in maps], 1))


class Offsets(nn.Module):
    def forward(self, x):
        return x + torch.arange(x.size(1), device=x.device)


class Warps(nn.Module):
    def forward(self, x):
        return torch.ops.mine.warp(x)


class Encoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.words = nn.Embedding(50, 8)
        self.positions = nn.Embedding(32, 8)
        self.layer = nn.TransformerEncoderLayer(8, 2, 8, batch_first=True)
        self.classifier = nn.Linear(8, 3)

    def forward(self, input_ids, attention_mask):
        x = self.words(input_ids) + self.positions.weight[: input_ids.size(1)]
        return self.classifier(self.layer(x * attention_mask.unsqueeze(-1))[:, 0])


class NoForward(nn.Module):
    @torch.jit.export
    def predict(self, x):
        return self.encode(x) + 1

    @torch.jit.export
    def encode(self, x):
        return x


class Pair(NamedTuple):
    scores: Tensor
    count: int


class Structured(nn.Module):
    def forward(
        self,
        xs: List[Tensor],
        named: Dict[str, Tensor],
        both: Tuple[Tensor, int],
        scale: float,
        flag: bool,
        mask: Optional[Tensor],
        mode: str = "sum",
    ) -> Tuple[Pair, List[Dict[str, Tensor]], Optional[Tensor], str]:
        print("done 0", mode)
        return Pair(xs[0] * scale, both[1]), [named], both[0], mode


class WritesOnLoad(nn.Module):
    __constants__ = ["path"]

    def __init__(self):
        super().__init__()
        self.path = os.path.abspath("written.pt")

    @torch.jit.export
    def __getstate__(self):
        return (1, self.training)

    @torch.jit.export
    def __setstate__(self, state: Tuple[int, bool]):
        self.training = state[1]
        torch.save(torch.ones(1), self.path)

    def forward(self, x):
        return x


class Crashes(nn.Module):
    def forward(self, x):
        return torch.ops.aten._reshape_alias(x, [1000], [1 << 36]).sum()


class Spins(nn.Module):
    def forward(self, x):
        while bool(x.sum() >= 0):
            x = x.abs()
        return x


class Grows(nn.Module):
    def forward(self, x):
        return x.new_ones([1 << 16, 1 << 16])


class BestBox(nn.Module):
    def forward(self, x):
        return x[x[:, 0] > 0.1].max()


class Samples(nn.Module):
    """Healthy, but only on probabilities and on lengths above 0."""

    def forward(self, weights, lengths):
        if weights.min() < 0:
            raise RuntimeError("needs probabilities")
        return torch.multinomial(weights[:, : int(lengths.min())].max(1)[0], 1)


class Keyed(nn.Module):
    def forward(self, batch: Dict[str, Tensor]):
        return batch["image"] * batch["mask"]


class Factorises(nn.Module):
    def forward(self, x):
        return torch.linalg.cholesky(x - 9)


class Undefined(nn.Module):
    def forward(self, x):
        return torch.sqrt(-1 - x.abs())


def rewrite(source, target, suffix, change):
    """Copies an archive, with the members whose names end in `suffix` changed or left out."""
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            data = change(old.read(name)) if name.endswith(suffix) else old.read(name)
            if data is not None:
                new.writestr(name, data)


def write_scripted():
    library = torch.library.Library("mine", "DEF")
    library.define("warp(Tensor x) -> Tensor")
    for kind in (
        *(WhereRead, WhereWrite, UnbindInHelper, Collects, Stub, AlwaysDrops, Net, Flattens),
        *(Picky, Warps, Encoder, NoForward, Structured, Crashes, Spins, Grows, BestBox, Undefined),
        *(Roundabout, Keeps, Moves, Forces, WritesOnLoad, StubByDefault, StubForSome, Mixes),
        *(Samples, Factorises, Keyed, Remembers, MovesInLoop, MovesOnRequest, Skips),
    ):
        name = re.sub(r"(?<!^)([A-Z])", r"_\1", kind.__name__).lower()
        torch.jit.script(kind().eval()).save(name + ".pt")
    # Loading really does write, so the tests that find no such file show something.
    torch.jit.load("writes_on_load.pt")
    os.remove("written.pt")
    torch.jit.script(Lookalikes().train()).save("lookalikes.pt")
    torch.jit.script(Net().train()).save("training.pt")
    torch.jit.script(Net(features=100).eval()).save("narrow.pt")
    torch.jit.script(nn.Sequential(nn.Linear(4, 6), nn.Linear(5, 2))).save("misfit.pt")
    torch.jit.freeze(torch.jit.script(Net().eval())).save("frozen.pt")
    torch.jit.freeze(torch.jit.script(Net(features=100).eval())).save("frozen_narrow.pt")
    torch.jit.freeze(torch.jit.script(Encoder().layer.eval())).save("frozen_backbone.pt")
    for name, width in (("frozen_conv_head.pt", 13), ("frozen_conv_backbone.pt", 32)):
        layers = nn.Conv2d(3, width, 1), nn.ReLU(True), nn.AdaptiveAvgPool2d(1), nn.Flatten()
        torch.jit.freeze(torch.jit.script(nn.Sequential(*layers).eval())).save(name)
    torch.jit.script(Net().eval())._save_for_lite_interpreter("mobile.ptl")
    if torch.backends.mkldnn.is_available():
        torch.jit.optimize_for_inference(torch.jit.script(Net().eval())).save("optimized.pt")
    if torch.backends.quantized.engine != "none":
        torch.jit.script(torch.quantization.quantize_dynamic(Net().eval())).save("quantized.pt")
    diverged = Net().eval()
    diverged.fc.weight.data[0, 0] = float("nan")
    torch.jit.script(diverged).save("diverged.pt")


def write_traced():
    def trace(module, name, *inputs):
        torch.jit.trace(module, inputs, check_trace=False).save(name)

    ids = torch.ones(2, 5, dtype=torch.long)
    trace(Net().eval(), "traced.pt", torch.rand(2, 3, 8, 8))
    trace(Net().train(), "traced_training.pt", torch.rand(2, 3, 8, 8))
    trace(Encoder().eval(), "traced_encoder.pt", ids, ids)
    trace(Rows(), "rows.pt", torch.rand(2, 3, 4))
    trace(Rows(), "one_row.pt", torch.rand(1, 3, 4))
    trace(Offsets(), "traced_cpu.pt", torch.rand(2, 3))
    rows = torch.rand(2, 3, 4)
    trace(Body(lambda f, x: f(x).reshape(len(x), -1), nn.Conv1d(3, 2, 1)), "after_conv.pt", rows)
    trace(Body(lambda _, x: torch.cat([torch.ones(len(x), 1, 4), x], 1)), "token.pt", rows)
    gru = nn.GRU(4, 5, batch_first=True)
    trace(Body(lambda f, x: f(x, torch.zeros(1, len(x), 5))[0], gru), "hidden.pt", rows)
    trace(Body(lambda _, x: x + torch.arange(int(x.size(2)))), "length.pt", rows)
    trace(Body(lambda _, x: torch.stack([row.sum() for row in x])), "loop.pt", rows)
    trace(Body(lambda _, x: torch.stack([x[i] for i in range(len(x))])), "indexed_loop.pt", rows)
    trace(Body(lambda _, x: x[torch.arange(len(x)), x[:, 0].argmax(1) % 3]), "picks.pt", rows)
    trace(Body(lambda _, x: x * torch.ones(2, 1, 1)), "per_channel.pt", torch.rand(2, 2, 3, 3))
    steps = torch.rand(2, 6, 4)
    trace(Body(lambda _, x: sum(x[:, t].exp() for t in range(x.size(1)))), "steps.pt", steps)
    trace(Body(lambda _, x: torch.cat([x[i : i + 1] for i in range(len(x))])), "slices.pt", rows)
    trace(Body(fill_rows), "filling_loop.pt", rows)
    trace(Body(lambda _, x: x + torch.ones(4, 4)), "square.pt", torch.rand(4, 4))
    trace(Body(lambda _, x: x[0] - x[1]), "pair.pt", rows)
    trace(Body(recur, nn.GRUCell(4, 5)), "time_loop.pt", rows)
    trace(Body(lambda _, x: x.view(3, -1).mean(1)), "one_image.pt", torch.rand(3, 8, 8))
    torch.jit.freeze(torch.jit.load("traced_encoder.pt")).save("frozen_encoder.pt")
    trace(Body(lambda _, x: x.view(2, 3, -1)), "grid.pt", torch.rand(6, 4))
    trace(Body(lambda _, x: x.transpose(0, 1).reshape(3, -1)), "channels.pt", torch.rand(3, 3, 4))
    trace(Body(lambda f, x: f(x.view(-1, 12)), nn.Linear(12, 2)), "flat.pt", rows)
    image = torch.rand(1, 3, 8, 8)
    trace(Body(pool_whole, nn.Linear(3, 2)), "window.pt", image)
    branches = nn.ModuleList([nn.Conv1d(3, 4, 1), nn.Conv1d(3, 4, 2), nn.Linear(8, 2)])
    trace(Body(pool_each, branches), "windows.pt", rows)
    for name, window, features in (("halves.pt", 2, 64), ("pools_all.pt", 8, 4)):
        layers = nn.Conv2d(3, 4, 1), nn.MaxPool2d(window), nn.Flatten(), nn.Linear(features, 2)
        trace(nn.Sequential(*layers), name, image)
    attention = nn.MultiheadAttention(4, 2, dropout=0.1)
    attend = Body(lambda f, x: f(x, x, x, need_weights=False)[0], attention)
    trace(attend, "attention_training.pt", rows)


def write_edited():
    """What another machine, a newer PyTorch or damage would have left."""
    on_gpu = b"\x06\x00\x00\x00cuda:0"
    rewrite("net.pt", "on_gpu.pt", "data.pkl", lambda b: b.replace(b"\x03\x00\x00\x00cpu", on_gpu))
    rewrite("traced_cpu.pt", "traced_gpu.pt", ".py", lambda b: b.replace(b'"cpu"', b'"cuda:0"'))
    rewrite("where_read.pt", "no_sources.pt", ".debug_pkl", lambda b: None)
    rewrite("net.pt", "newer.pt", ".py", lambda b: b.replace(b"torch.flatten", b"torch.flatten_v9"))
    rewrite("net.pt", "format_99.pt", "version", lambda b: b"99\n")
    rewrite("net.pt", "garbled.pt", "linear.py", lambda b: b + b"def (")
    rewrite(
        "picky.pt",
        "recursive.pt",
        ".py",
        lambda b: b.replace(b"return x", b"return (self).forward(x, )"),
    )
    rewrite(
        "writes_on_load.pt",
        "writes_by_alias.pt",
        ".py",
        lambda b: b.replace(b"    torch.save(", b"    t = torch\n    t.save("),
    )
    with zipfile.ZipFile("legacy.pt", "w") as legacy:
        legacy.writestr("m/version", "1\n")
        legacy.writestr("m/model.json", '{"protoVersion": "3", "mainModule": {"name": "m"}}')


def write_notes():
    with open(__file__, encoding="utf-8") as source:
        line = next(n for n, text in enumerate(source, 1) if text.endswith("# faulty\n"))
    with open("faulty_line.txt", "w", encoding="utf-8") as note:
        note.write(str(line))
    with open("prefix.txt", "w", encoding="utf-8") as note:
        note.write(sys.prefix)


warnings.simplefilter("ignore")
torch.manual_seed(0)
os.chdir(sys.argv[1])
write_scripted()
write_traced()
write_edited()
write_notes()

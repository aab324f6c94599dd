"""Files that are cut short, cyclic, deep or heavily shared: each must end at once, with a cause."""

import pickle

import torch
from cases import case, cycle, pkl, pt, raw


def write():
    records = [dict(label=label) for label in cycle(3000, 0, 4).tolist()]
    whole = pickle.dumps(records, 2)
    case(
        raw("cut.pkl", whole[: len(whole) * 2 // 3]),
        None,
        status="partial",
        classes=5,
        omits=["All fit"],
        refusal="in part",
    )
    loop = dict(labels=[0, 1, 2])
    loop["self"] = loop
    case(pkl("cycle.pkl", loop), labels=[0, 1, 2], notes="cyclic")
    inside = [0, 1]
    inside += [inside] * 20
    case(
        pkl("cyclic_labels.pkl", dict(labels=inside)),
        "read-in-part",
        status="partial",
        says=["cyclic"],
    )
    bomb = [0, 1] * 5
    for _ in range(40):
        bomb = [bomb] * 10
    case(pkl("bomb.pkl", dict(labels=bomb)), None, says=["shared"])
    wide = [list(range(3000))] * 3000
    case(pkl("repeated.pkl", dict(labels=[wide] * 3000)), "read-in-part", status="partial")
    case(
        pt("expanded.pt", dict(labels=torch.zeros(1, dtype=torch.long).expand(10**12))),
        "read-in-part",
        status="partial",
    )
    deep = dict(labels=[1, 2])
    for _ in range(200):
        deep = dict(inner=deep)
    case(pkl("deep.pkl", deep), "read-in-part", status="partial", says=["nested"])
    case(
        pt("meta.pt", dict(labels=torch.empty(9, dtype=torch.long, device="meta"))),
        None,
        classes=3,
        omits=["All fit"],
    )
    case(
        pkl("markup.pkl", [dict(file="\x1b[31m`<b>", label=9)] + records[:40]),
        "strays",
        classes=5,
        omits=["\x1b"],
    )

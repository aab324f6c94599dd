"""Tables, lists and JSON."""

import gzip
import json

import pandas as pd
from cases import case, cycle, features, names, raw, shift


def lines(rows, end="\n"):
    return "".join(f"{row}{end}" for row in rows)


def tables():
    y, files = cycle(30, 1, 5), names(30)
    frame = pd.DataFrame({"image": files, "text": 'a, "b"\nc', "width": 3, "label": y})
    plain = frame.drop(columns="text")

    def found(name, content, **more):
        case(raw(name, content), "one-based", y, classes=5, fix=shift(5), **more)

    found("plain.csv", plain.to_csv(index=False), path="label", says=[":6 [4] (img_004.jpg)"])
    found("indexed.csv", plain.to_csv())
    found("quoted.csv", frame.to_csv(index=False, quoting=1), says=[":10 [4]"])
    found("tabs.tsv", plain.to_csv(index=False, sep="\t"))
    found("excel.csv", plain.to_csv(index=False, sep=";").replace("\n", "\r\n").encode("utf-8-sig"))
    found("unicode.txt", plain.to_csv(index=False, sep="\t").encode("utf-16"))
    found("title.csv", "Export of March,,\n\n" + plain.to_csv(index=False) + ",,\n")
    found("floats.csv", plain.astype({"label": float}).to_csv(index=False))
    found("headless.csv", plain.to_csv(index=False, header=False))
    found("trailing.csv", plain.to_csv(index=False, header=False).replace("\n", ",\n"))
    found("label_first.csv", lines(f'"{n}","Title","Some news."' for n in y))
    found("one_column.csv", lines(["label", *y]))
    found("kaggle.csv", lines(["id_code,diagnosis", *(f"a{i},{n}" for i, n in enumerate(y))]))
    found("other_name.csv", lines(["a,b,Cover_Type", *(f"{i}.5,7,{n}" for i, n in enumerate(y))]))
    found("中文.csv", plain.rename(columns={"label": "标签"}).to_csv(index=False))
    found(
        "train_list.txt",
        lines(f"my cats/{name} {n}" for name, n in zip(files, y, strict=False)),
        says=["my cats/img_004.jpg"],
    )
    found("frames.txt", lines(f"clips/v{i} {90 + i} {n}" for i, n in enumerate(y)))
    found("dev.txt", lines(f"今天 天气 第{i}条\t{n}" for i, n in enumerate(y)))
    found(
        "leading.txt",
        lines(f"{n};D:\\data\\{name}" for name, n in zip(files, y, strict=False)),
        says=["img_004.jpg"],
    )
    found("val.txt", plain.to_csv(index=False, sep=" "), path="label")
    found(
        "boxes.txt",
        lines(f"{files[i]} 1,2,30,40,{y[i]} 5,6,70,80,{y[i + 1]}" for i in range(0, 30, 2))
        + "z.jpg\n",
    )
    found("wine.data", lines(f"{n},14.2,1.7" for n in y))
    found("series.txt", lines(f"  {n:.7e}  {n / 7:.7e} -0.5" for n in y))
    found("numbered_labels.txt", lines(f"{i + 1} {n}" for i, n in enumerate(y)))
    found("severity.csv", plain.rename(columns={"label": "level"}).to_csv(index=False))
    found("middle.csv", lines(["id,grade,path", *(f"{i},{n},a.jpg" for i, n in enumerate(y))]))
    found(
        "tag_lists.csv",
        lines(["id,labels", *(f'{i},"[{y[i]}, {y[i + 1]}]"' for i in range(0, 30, 2))]),
    )
    found(
        "spaced_tags.csv",
        lines(["id,labels", *(f"{i},{y[i]} {y[i + 1]}" for i in range(0, 30, 2))]),
    )
    found("y_train.txt", lines(y, "\r\n"))
    found("saved_labels.txt", lines(f"{n:.18e}" for n in y))

    good = plain.assign(label=y - 1).to_csv(index=False)
    case(raw("good.csv", good), labels=y - 1, classes=5, refusal="Nothing to repair")
    packed = gzip.compress(plain.to_csv().encode())
    case(raw("packed.csv.gz", packed), "one-based", y, classes=5, refusal="old - 1")
    case(raw("cut.csv.gz", packed[:-4]), None, status="partial")
    case(raw("blank.csv", good + "z.jpg,3,\n"), "missing", says=[":32 [30] (z.jpg)"])
    rows = good.split("\n", 1)[1]
    case(raw("first_blank.csv", "z.jpg,3,\n" + rows), "missing", says=["1 of 31"])
    case(raw("first_dirty.csv", "z.jpg,3,about 2\n" + rows), "some-text", says=[":1 [0]"])
    case(raw("joined.csv", good + good), "some-text", says=[":32"])
    case(raw("slipped.csv", good + "a,b.jpg,3,1\n"), "malformed", status="partial", says=[":32"])
    case(raw("open_quote.csv", good + '"z.jpg,3,1\n'), "malformed", status="partial")
    case(raw("header_only.csv", "image,label\n"), "empty-split")
    split = plain.assign(label=[0, 1, 2] * 9 + [3] * 3, split=["train"] * 24 + ["val"] * 6)
    case(raw("splits.csv", split.to_csv(index=False)), "unseen")
    case(raw("prices.csv", plain.assign(label=features(30)[:, 0]).to_csv()))
    case(raw("points.csv", lines(["x,y,z", *(f"{n},{n},{n}" for n in y)])))
    case(raw("sales.csv", lines(["store,sales,month", *(f"{n},9.5,{n}" for n in y)])))
    case(
        raw("species.csv", lines(["length,species", *["1.5,setosa", "2.5,virginica"] * 9])),
        notes="class-names",
    )


def json_files():
    y = cycle(30, 1, 5)
    records = [dict(id=f"r{i}", text="label: 3", label=n) for i, n in enumerate(y.tolist())]

    def found(name, content, **more):
        case(raw(name, content), "one-based", y, classes=5, fix=shift(5), **more)

    found("records.jsonl", lines(map(json.dumps, records)), says=[":5 [4] (r4)"])
    found("lines.json", lines(map(json.dumps, records), "\r\n\r\n"))
    found("records.json", json.dumps(records, indent=2), says=["[4] (r4)"])
    found("array.jsonl", json.dumps(records))
    case(raw("comment.json", "// mine\n" + json.dumps(records)), "malformed", status="partial")
    found("splits.json", json.dumps(dict(train=records[:20], val=records[20:])))
    found("columns.json", json.dumps(dict(files=names(30), labels=y.tolist())))
    pairs = list(zip(names(30), y.tolist(), strict=False))
    found("by_file.json", json.dumps(dict(pairs)), says=["[4] (img_004.jpg)"])
    found("database.json", json.dumps(dict(version=1, database={r["id"]: r for r in records})))
    found("pairs.json", json.dumps(dict(labels=pairs), indent=1), says=["labels[4] (img_004.jpg)"])
    found("split_rows.json", json.dumps(dict(data=dict(train=pairs[:20], val=pairs[20:]))))
    found("bare.json", json.dumps(y.tolist()))
    found("frame.json", pd.DataFrame(records).to_json(), path="label[*]")
    found("stars.jsonl", lines(json.dumps(dict(text="a", level=2, stars=n)) for n in y.tolist()))
    case(
        raw("own_count.json", json.dumps(dict(num_classes=5, data=records))),
        "one-based",
        says=["`num_classes` gives 5"],
    )
    case(
        raw("own_names.json", json.dumps(dict(data=records, classes=list("abcdef")))),
        says=["6 classes in `classes`"],
    )
    found("nested.jsonl", lines(json.dumps(dict(meta=record)) for record in records))
    good = lines(json.dumps(dict(record, label=record["label"] - 1)) for record in records)
    case(raw("cut.jsonl", good[:-9]), "malformed", status="partial", says=[":30"])
    case(raw("null.jsonl", good + '{"id": "z", "label": null}\n'), "missing", says=["(z)"])
    case(raw("no_key.jsonl", good + '{"id": "z"}\n'), "missing", says=["(z)"])
    case(
        raw(
            "tags.jsonl",
            lines(json.dumps(dict(tokens=["a", "b"], ner_tags=[0, n % 3])) for n in range(20)),
        ),
        classes=3,
    )

    late = lines(['{"text": "a"}'] * 99 + ['{"text": "b", "label": 3}'])
    case(raw("late.jsonl", late), "missing", classes=5, says=["99 of 100"])
    spans = lines([json.dumps(dict(text="a b", label=[[0, 1, "PER"]]))] * 9)
    case(raw("spans.jsonl", spans), kind="log")

    def coco(name, ids, used):
        boxes = [
            dict(id=100 + i, image_id=1, category_id=n, bbox=[1, 2, 3, 4], iscrowd=0)
            for i, n in enumerate(used)
        ]
        return raw(
            name,
            json.dumps(
                dict(
                    info=dict(year=2020),
                    images=[dict(id=1, file_name="a.jpg", width=5)],
                    annotations=boxes,
                    categories=[dict(id=n, name=f"c{n}", supercategory="all") for n in ids],
                )
            ),
        )

    case(coco("coco.json", range(1, 6), y.tolist()), labels=y, notes="background-zero")
    case("coco.json", "one-based", y, classes=5, fix=shift(5), changed=35, says=["annotations[4]"])
    case("coco.json", labels=y, classes=6)
    case(
        coco("coco_gaps.json", [1, 3, 9], [1, 9] * 5),
        "gaps",
        [1, 9] * 5,
        classes=3,
        fix={1: 0, 3: 1, 9: 2},
        changed=13,
    )
    case(
        coco("coco_undeclared.json", [1, 2], [1, 2, 0, 1]),
        "undeclared",
        says=["annotations[2]"],
        refusal="annotations[2]",
    )
    case(coco("coco_empty.json", [1, 2], []), "empty-split")
    whole = open("coco.json").read()
    case(raw("coco_cut.json", whole[: len(whole) // 2]), "malformed", status="partial")


def not_datasets():
    for name, content in {
        "metrics.csv": lines(["epoch,loss,accuracy", "1,0.9,0.5", "2,0.7,0.6", "3,0.6,0.7"]),
        "events.jsonl": lines([json.dumps(dict(level="info", label=1, message="step"))] * 5),
        "config.json": json.dumps(dict(num_labels=2, id2label={"0": "no"}, target="cuda")),
        "scores.txt": lines(["Class Images P", "all 128 0.6", "person 128 0.7", "car 128 0.5"]),
        "train_state.json": json.dumps(
            dict(history=[dict(loss=0.5, part=n % 2) for n in range(9)])
        ),
        "formula.log": lines(["x^2 + y", *(f"Epoch {n} loss 0.{n}" for n in range(9))]),
        "train.txt": lines(f"Epoch {n} loss 0.{n} step {n}" for n in range(9)),
    }.items():
        case(raw(name, content), kind="log")


def write():
    tables()
    json_files()
    not_datasets()

"""Folders of masks, of YOLO labels and of classes."""

import gzip
import json
import struct
from pathlib import Path

import numpy as np
from cases import case, cycle, npy, npz, place, pt, raw, rng, shift
from PIL import Image


def save_masks(folder, masks, palette=False):
    for index, mask in enumerate(masks):
        image = Image.fromarray(mask)
        if palette:
            image.putpalette(rng.randint(0, 256, 768).tolist())
        image.save(place(f"{folder}/{index:03d}.png"))
    return folder.split("/")[0]


def masks():
    good = np.repeat(cycle(3 * 32, 0, 3), 32).reshape(3, 32, 32).astype(np.uint8)
    photos = rng.randint(0, 256, (3, 32, 32, 3)).astype(np.uint8)
    void, stray, binary = good.copy(), good.copy(), good // 2 * 255
    void[:, 0] = 255
    stray[1, 0, :3] = 9
    blurred = np.array(
        [np.asarray(Image.fromarray(m).resize((83, 83), Image.BILINEAR)) for m in binary]
    )

    case(save_masks("grey", good), labels=good, classes=4)
    case(
        save_masks("palette", good + 1, palette=True),
        "one-based",
        good + 1,
        classes=4,
        fix=shift(4),
        by_script=True,
    )
    case(
        save_masks("deep", good.astype(np.uint16) * 1000),
        "gaps",
        good.astype(int) * 1000,
        classes=4,
        fix={n * 1000: n for n in range(4)},
        by_script=True,
    )
    case(save_masks("one_bit", good > 1), labels=good > 1, classes=2)
    case(save_masks("stray", stray), "strays", stray, classes=4, says=["001.png"])
    case("stray/001.png", "strays", stray[1], classes=4)
    case(
        save_masks("binary", binary), "binary-mask", binary, classes=2, fix={255: 1}, by_script=True
    )
    case(save_masks("blurred/masks", blurred), "interpolated", blurred, says=["NEAREST"])
    case(save_masks("rgb/masks", np.stack([good] * 3, -1)), "colour-masks", says=['convert("L")'])
    case(
        save_masks("coloured/masks", photos[0, 0][good]),
        "colour-masks",
        says=["palette"],
        classes=4,
        omits=["All fit"],
    )

    save_masks("voc/JPEGImages", photos)
    save_masks("voc/SegmentationObject", good * 9, palette=True)
    case(save_masks("voc/SegmentationClass", void, palette=True), labels=void, notes="void-marks")
    case("voc", "ignore-value", void, classes=4, says=["ignore_index=255"])
    case("voc", labels=void, classes=4, ignore=255)
    for split in ("train", "val"):
        save_masks(f"split/{split}/images", photos)
        save_masks(f"split/{split}/masks", good)
    case("split", labels=[good, good], classes=4, says=["train, val"])
    save_masks("camvid/train", photos)
    case(save_masks("camvid/trainannot", good), labels=good, classes=4)
    for index, mask in enumerate(good + 1):
        Image.fromarray(mask).save(place(f"mixed/{index}_mask.png"))
        Image.fromarray(mask).save(place(f"jpeg/masks/{index}.jpg"))
    case(save_masks("mixed", photos), "one-based", good + 1, classes=4, says=["*_mask*.png"])
    case("jpeg", "mask-format", status="partial", says=["JPEG"])
    save_masks("damaged/masks", good)
    raw("damaged/masks/001.png", Path("grey/001.png").read_bytes()[:50])
    case(
        "damaged",
        "malformed",
        status="partial",
        says=["masks/001.png"],
        omits=["All fit"],
        classes=4,
    )


def nifti(volume):
    header = bytearray(352)
    struct.pack_into("<i36x4h22x2h34x2f", header, 0, 348, 3, *volume.shape, 4, 16, 352, 1)
    header[344:347] = b"n+1"
    return gzip.compress(header + volume.astype("<i2").tobytes("F"))


def mask_formats():
    masks = np.repeat(cycle(3 * 30, 1, 4), 33).reshape(3, 30, 33).astype(np.uint8)
    for name, values, options in (
        ("grey.bmp", masks, {}),
        ("plain.tif", masks, {}),
        ("deep.tiff", masks.astype(np.uint16), dict(compression="tiff_lzw")),
        ("floats.tif", masks.astype(np.float32), dict(compression="tiff_adobe_deflate")),
    ):
        folder = name.replace(".", "_")
        for index, mask in enumerate(values):
            Image.fromarray(mask).save(place(f"{folder}/masks/{index}{name}"), **options)
        case(folder, "one-based", masks, classes=4, says=["masks/0" + name])
    for name in ("bits/masks/a.bmp", "bits/masks/b.tif"):
        Image.fromarray(masks[0] > 2).save(place(name))
    case("bits", labels=[masks[0] > 2] * 2, classes=2)
    Image.fromarray(np.stack([masks[0] * 60, masks[0], masks[0]], -1)).save(place("gt/a.bmp"))
    case("gt", "colour-masks", says=["palette"])
    first, *pages = map(Image.fromarray, masks)
    first.save("stack_labels.tif", save_all=True, append_images=pages)
    case("stack_labels.tif", "one-based", masks, classes=4)
    raw("cut_tiff/masks/a.tif", Path("plain_tif/masks/0plain.tif").read_bytes()[:300])
    case("cut_tiff", "malformed", status="partial")

    for index, mask in enumerate(masks):
        npy(f"arrays/labels/{index}.npy", mask.astype(np.int64))
    case("arrays", "one-based", masks, classes=4, refusal="old - 1")
    tumour = np.array([0, 0, 1, 2, 4])[masks]
    for patient in ("brains/p1/p1", "brains/p2/p2"):
        raw(patient + "_seg.nii.gz", nifti(tumour))
        raw(patient + "_flair.nii.gz", nifti(rng.randint(0, 900, masks.shape)))
    case("brains", "gaps", [tumour] * 2, classes=4, says=["p1/p1_seg.nii.gz", "4: 3"])


def yolo():
    def dataset(name, labels, yaml, layout="labels/{}"):
        for index, label in enumerate(labels):
            folder = f"{name}/{layout.format('val' if index % 3 == 2 else 'train')}"
            raw(f"{folder}/{index:03d}.txt", f"{label} 0.5 0.5 0.25 0.125\n" * 2)
        raw(f"{folder}/background.txt", "")
        if yaml:
            raw(f"{name}/data.yaml", yaml)
        return name

    usual = (
        "path: .\ntrain: images/train\nval: images/val\nnames:\n  0: a\n  1: b\n  2: c\n  3: d\n"
    )
    export = "train: ../train/images\nval: ../val/images\nnc: 4\nnames: ['a', 'b', 'c', 'd']\n"
    y = cycle(24, 0, 3)
    case(dataset("yolo", y, usual), labels=[y, y], says=["4 classes in `data.yaml`"])
    case("yolo/data.yaml", labels=[y, y])
    case("yolo/labels", labels=[y, y], says=["data.yaml"])
    case("yolo/labels/val", says=["data.yaml"])
    case(
        dataset("yolo_shifted", y + 1, export, "{}/labels"),
        "one-based",
        [y + 1, y + 1],
        classes=4,
        fix=shift(4),
        says=["train/labels/003.txt:1"],
    )
    case("yolo_shifted/train/labels/003.txt", None, says=["data.yaml"], refusal="")
    case("yolo_shifted/data.yaml", "one-based", says=["`data.yaml` gives 4"])
    case(
        dataset("yolo_stray", cycle(24, 0, 3, at4=15), usual),
        "strays",
        says=["004.txt:1"],
        refusal="004.txt",
    )
    case(dataset("yolo_counts", y, export.replace("4", "5"), "{}/labels"), "yolo-counts")
    case(dataset("yolo_names", ["a", "b"] * 6, usual), "text")
    case(dataset("yolo_bad_yaml", y, "names: [a, b"), "malformed", status="partial")
    case(dataset("yolo_one_split", y, "train: images\nnc: 4\n"), labels=[y, y])
    case(dataset("yolo_bare", y, None), labels=[y, y])
    raw("yolo_bare_classes/labels/classes.txt", "a\nb\nc\n")
    case(dataset("yolo_bare_classes", y, None), "too-many-classes", says=["classes.txt"])
    raw("darknet/obj.names", "a\nb\nc\n")
    case(dataset("darknet", y, None, "obj_{}_data"), "too-many-classes", says=["obj.names"])
    raw("yolo_pixels/labels/0.txt", "4 120 80 30 40\n")
    case("yolo_pixels", None, [4], classes=4)
    case(raw("yolo_alone/data.yaml", usual), "read-in-part", status="partial")


def class_folders():
    def dataset(name, **splits):
        for split, classes in splits.items():
            for label in classes.split():
                for index in range(3):
                    raw(f"{name}/{split}/{label}/{index}.jpg", b"\xff\xd8\xff")
        return name

    case(dataset("pets", train="bird cat dog", val="bird cat dog"), labels=[0, 1, 2] * 6, classes=3)
    case("pets/train", "too-many-classes", [0, 1, 2] * 3, classes=2, says=["dog/0.jpg"])
    case(dataset("digits", train="1 2 10"), labels=[0, 1, 2] * 3, classes=3)
    case(dataset("uneven", train="bird cat dog", val="cat dog"), "class-folders", says=["bird"])
    case(
        dataset("notebook", train=".ipynb_checkpoints cat dog"),
        "class-folders",
        says=[".ipynb_checkpoints"],
    )
    raw("hollow/train/ant/notes.txt", "")
    case(dataset("hollow", train="bird cat dog"), "class-folders", says=["ant"])

    # Folders of images are not classes when the labels lie beside them.
    for split in ("train2017", "val2017"):
        raw(f"coco/{split}/1.jpg", b"\xff\xd8\xff")
        raw(
            f"coco/annotations/instances_{split}.json",
            json.dumps(
                dict(images=[], annotations=[dict(id=1, category_id=1)], categories=[dict(id=1)])
            ),
        )
    case("coco", "read-in-part", status="partial", says=["annotations/instances_train2017.json"])


def sample_files():
    y = cycle(20, 1, 5)
    for index, label in enumerate(y.tolist()):
        pt(f"graphs/data_{index:02d}.pt", dict(x=rng.rand(3), y=label))
        pt(f"pair_files/{index:02d}.pt", (rng.rand(3), label))
        pt(f"epochs/{index}.pt", dict(epoch=index, steps=y))
        npy(f"grids/{index}.npy", rng.randint(1, 5, (9, 9)))
    pt("graphs/pre_filter.pt", "None")
    case("graphs", "one-based", y, classes=5, says=["data_04.pt"], refusal="old - 1")
    case("pair_files", "one-based", y, classes=5, confidence="likely")
    for folder in ("epochs", "grids"):
        case(folder, None, omits=["start at 1", "Labels are"])
    slices = np.tile(cycle(16, 0, 3), (3, 16, 1))
    slices[1, 0, 0] = 9
    for index, mask in enumerate(slices):
        npz(place(f"slices/case{index}.npz"), image=rng.rand(16, 16), label=mask)
    case("slices", "strays", slices, classes=4, says=["case1.npz"])


def write():
    masks()
    mask_formats()
    yolo()
    class_folders()
    sample_files()

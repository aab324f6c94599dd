"""MAT-files, element by element as MATLAB writes them."""

import struct
import zlib

import numpy as np
from cases import case, cycle, features, names, raw


def element(kind, content):
    if 0 < len(content) <= 4:
        return struct.pack("<HH4s", kind, len(content), content)
    return struct.pack("<II", kind, len(content)) + content + bytes(-len(content) % 8)


def matrix(value, name=""):
    """A list of dicts is an array of structs."""
    if isinstance(value, str):
        kind, shape, content = 4, (1, len(value)), element(4, value.encode("utf-16-le"))
    elif isinstance(value, list) and isinstance(value[0], dict):
        keys = b"".join(key.encode().ljust(32, b"\0") for key in value[0])
        fields = b"".join(matrix(field) for record in value for field in record.values())
        kind, shape = 2, (1, len(value))
        content = element(5, struct.pack("<i", 32)) + element(1, keys) + fields
    elif isinstance(value, list):
        kind, shape, content = 1, (1, len(value)), b"".join(map(matrix, value))
    else:
        value = np.atleast_2d(value)
        stored = dict(uint8=2, float32=7, float64=9, int64=12)[value.dtype.name]
        kind, shape, content = 6, value.shape, element(stored, value.tobytes("F"))
    flags, sizes = struct.pack("<II", kind, 0), np.array(shape, "<i4").tobytes()
    return element(14, element(6, flags) + element(5, sizes) + element(1, name.encode()) + content)


def mat(compressed=True, **variables):
    parts = [matrix(value, name) for name, value in variables.items()]
    if compressed:
        parts = [struct.pack("<II", 15, len(part)) + part for part in map(zlib.compress, parts)]
    return b"MATLAB 5.0 MAT-file".ljust(124) + b"\0\1IM" + b"".join(parts)


def write():
    y, x = cycle(40, 1, 5), features(40)

    def found(name, content, **more):
        case(raw(name, content), "one-based", y, classes=5, **more)

    digits = mat(y=y[:, None].astype(np.uint8), X=features(8, 8, 3, 40))
    found("digits.mat", digits, says=["A MATLAB file", "y[4]", "loadmat"])
    found("flowers.mat", mat(False, labels=y.astype(float)), says=["labels[:, 4]"])
    found("scene.mat", mat(pines_gt=y.reshape(5, 8)), path="pines_gt")
    cars = [{"fname": file, "class": label} for file, label in zip(names(40), y, strict=True)]
    found(
        "cars.mat",
        mat(annotations=cars, class_names=list("abcde")),
        says=["annotations[4] (img_004.jpg)"],
        omits=["loadmat"],
    )
    case(raw("fitting.mat", mat(fea=x, gnd=y[:, None] - 1)), labels=y - 1, classes=5)
    case(raw("cut.mat", digits[:-9]), None, status="partial", says=["y[4]"])

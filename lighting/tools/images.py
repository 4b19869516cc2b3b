"""Linear images as height x width x channels arrays, top row first: their files, and the metric."""

import re
import struct
import zlib
from pathlib import Path

import numpy as np

BLOCK = 4
EXR_ZIP_ROWS = 16


def read_pfm(path: Path) -> np.ndarray:
    data = path.read_bytes()
    header = re.match(rb"PF\s+(\d+)\s+(\d+)\s+(\S+)\s", data)
    if not header:
        raise ValueError(f"{path} is not a colour PFM file")
    pixels = np.frombuffer(data[header.end() :], "<f4" if float(header[3]) < 0 else ">f4")
    if not np.isfinite(pixels).all():
        raise ValueError(f"{path} holds NaN or Inf")
    return pixels.reshape(int(header[2]), int(header[1]), 3)[::-1].astype(float)


def exr_header(width: int, height: int, channels: int) -> bytes:
    names = [b"B", b"G", b"R"] if channels == 3 else [b"Y"]
    half, window = struct.pack("<4i", 1, 0, 1, 1), struct.pack("<4i", 0, 0, width - 1, height - 1)
    attributes = [
        (b"channels", b"chlist", b"".join(name + b"\0" + half for name in names) + b"\0"),
        (b"compression", b"compression", b"\3"),
        (b"dataWindow", b"box2i", window),
        (b"displayWindow", b"box2i", window),
        (b"lineOrder", b"lineOrder", b"\0"),
        (b"pixelAspectRatio", b"float", struct.pack("<f", 1)),
        (b"screenWindowCenter", b"v2f", bytes(8)),
        (b"screenWindowWidth", b"float", struct.pack("<f", 1)),
    ]
    fields = [name + b"\0" + kind + b"\0" + struct.pack("<i", len(value)) + value for name, kind, value in attributes]
    return b"v/1\x01\x02\0\0\0" + b"".join(fields) + b"\0"


def exr_zip(raw: bytes) -> bytes:
    """Low bytes, then high bytes, as differences, deflated; the format keeps what that does not shrink."""
    planes = np.frombuffer(raw[0::2] + raw[1::2], np.uint8).astype(int)
    packed = zlib.compress((np.diff(planes, prepend=128) + 128).astype(np.uint8).tobytes(), 9)
    return packed if len(packed) < len(raw) else raw


def write_exr(path: Path, image: np.ndarray) -> None:
    """Writes RGB or one grey channel as ZIP-compressed halves."""
    height, width, channels = image.shape
    rows = image[..., ::-1].transpose(0, 2, 1).astype("<f2")
    if not np.isfinite(rows).all():
        raise ValueError(f"{path}: the image does not fit in half floats")
    header, tops = exr_header(width, height, channels), range(0, height, EXR_ZIP_ROWS)
    offsets, blocks = b"", b""
    for top in tops:
        block = exr_zip(rows[top : top + EXR_ZIP_ROWS].tobytes())
        offsets += struct.pack("<Q", len(header) + 8 * len(tops) + len(blocks))
        blocks += struct.pack("<2i", top, len(block)) + block
    path.write_bytes(header + offsets + blocks)


def write_preview(path: Path, image: np.ndarray, mean: float) -> None:
    """Writes a tone-mapped PNG, exposed for a luminance of `mean`."""

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    exposed = np.maximum(image, 0) * 0.35 / mean
    rows = (255 * (exposed / (1 + exposed)) ** (1 / 2.2)).round().astype(np.uint8)
    path.write_bytes(
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR" + struct.pack(">IIBBBBB", rows.shape[1], len(rows), 8, 2, 0, 0, 0))
        + chunk(b"IDAT" + zlib.compress(b"".join(b"\0" + row.tobytes() for row in rows), 9))
        + chunk(b"IEND")
    )


def shrink(image: np.ndarray, factor: int) -> np.ndarray:
    height, width, _ = image.shape
    return np.asarray(image.reshape(height // factor, factor, width // factor, factor, 3).mean(axis=(1, 3)))


def score(
    reference: np.ndarray, image: np.ndarray, mask: np.ndarray | float = 1.0, lit_mean: float | None = None
) -> float:
    """The score of `gloam compare`. For a black reference, `lit_mean` stands in for its mean."""
    scale = (reference * mask).mean() if lit_mean is None else lit_mean * np.mean(mask)
    return float(np.abs(shrink((image - reference) * mask, BLOCK)).mean() / scale)

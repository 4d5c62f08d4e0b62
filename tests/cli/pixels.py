#!/usr/bin/env python3
"""pixels.py FILE X,Y...: prints the size of a PNG or GIF, and those pixels of each frame."""

import struct
import sys
import zlib


def png_frames(data):
    chunks, at = {}, 8
    while at < len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        chunks[kind] = chunks.get(kind, b"") + data[at + 8:at + 8 + length]
        at += length + 12
    width, height, depth = struct.unpack_from(">IIB", chunks[b"IHDR"])
    raw, pitch = zlib.decompress(chunks[b"IDAT"]), (width * depth + 7) // 8 + 1
    assert not any(raw[::pitch]), "a filtered row"
    pixels = [raw[y * pitch + 1 + x * depth // 8] >> 8 - depth - x * depth % 8 & 2**depth - 1
              for y in range(height) for x in range(width)]
    yield f"{width}x{height}", width, chunks[b"PLTE"], pixels


def take_blocks(data, at):
    body = b""
    while data[at]:
        body += data[at + 1:at + 1 + data[at]]
        at += data[at] + 1
    return body, at + 1


def unpack_lzw(body, least_bits):
    stream, clear = int.from_bytes(body, "little"), 1 << least_bits
    pixels, table, last = [], [], None
    while True:
        bits = min(max(len(table).bit_length(), least_bits + 1), 12)
        code, stream = stream & (1 << bits) - 1, stream >> bits
        if code == clear + 1:
            return pixels
        if code == clear:
            table, last = [[index] for index in range(clear + 2)], None
            continue
        entry = table[code] if code < len(table) else last + last[:1]
        if last:
            table.append(last + entry[:1])
        pixels += entry
        last = entry


def gif_frames(data):
    assert b"NETSCAPE2.0\x03\x01\x00\x00" in data, "it does not loop"
    width, height, flags = struct.unpack_from("<HHB", data, 6)
    at = 13 + 3 * (2 << (flags & 7))
    palette, pixels, delay = data[13:at], [0] * (width * height), 0
    while data[at] != ord(";"):
        if data[at] == ord("!"):
            delay = data[at + 4] if data[at + 1] == 0xF9 else delay
            _, at = take_blocks(data, at + 2)
            continue
        left, top, across, _, _, least_bits = struct.unpack_from("<4H2B", data, at + 1)
        body, at = take_blocks(data, at + 11)
        for index, pixel in enumerate(unpack_lzw(body, least_bits)):
            pixels[(top + index // across) * width + left + index % across] = pixel
        yield f"{width}x{height} {10 * delay}ms", width, palette, pixels


def main():
    with open(sys.argv[1], "rb") as file:
        data = file.read()
    places = [tuple(map(int, place.split(","))) for place in sys.argv[2:]]
    for size, width, palette, pixels in (gif_frames if data[:3] == b"GIF" else png_frames)(data):
        print(size, *(palette[3 * pixels[y * width + x]:][:3].hex() for x, y in places))


if __name__ == "__main__":
    main()

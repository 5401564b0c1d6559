"""What plugins print. A worker's standard output and error are one file, emptied after each run."""

import os

KEPT = 32 * 2**10
LARGEST_FILE = 16 * 2**20


def take_output(descriptor: int) -> str:
    """Empty the file, and return its beginning and end."""
    size = os.fstat(descriptor).st_size
    if not size:
        return ""
    text = os.pread(descriptor, 2 * KEPT if size <= 2 * KEPT else KEPT, 0)
    if size > 2 * KEPT:
        text += b"\n[output left out]\n" + os.pread(descriptor, KEPT, size - KEPT)
    os.ftruncate(descriptor, 0)
    return text.decode(errors="replace")


def trim_output(descriptor: int) -> None:
    """Keep a plugin that prints for hours from filling the disk."""
    if os.fstat(descriptor).st_size > LARGEST_FILE:
        os.ftruncate(descriptor, 2 * KEPT)

"""How long uploads take, and how long another member waits meanwhile.

The problems are synthetic: the demo's, each with a few stones added far away to make it new. One
member sends a zip, then a folder of as many, then a large zip, and then single files. Another asks
for their next problem all the while.
"""

import io
import statistics
import tempfile
import threading
import time
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from importlib import resources
from itertools import count, islice
from pathlib import Path

import click
import numpy as np
import requests
from study_club import club

from boardlab.core.base.console import table
from boardlab.go.formats import record_files, sgf
from boardlab.go.rules import bit


def made_up() -> Iterator[tuple[str, str]]:
    entries = record_files.read_path(
        Path(str(resources.files("boardlab.go.demo"))) / "problems.sgf"
    )
    for number in count(len(entries)):
        variant = number // len(entries)
        record = entries[number % len(entries)].record
        marks = sum(bit((9, 6 + place)) for place in range(7) if variant >> place & 1)
        start = record.start._replace(black=record.start.black | marks & record.start.empty)
        yield f"{number}.sgf", sgf.write(replace(record, start=start))


def zipped(files: dict[str, str]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def member(url: str, code: str, name: str) -> Callable:
    session = requests.Session()

    def call(method: str, path: str, **more: object) -> dict:
        reply = session.request(method, f"{url}/{path}", timeout=600, **more)
        reply.raise_for_status()
        return reply.json()

    call(
        "POST", "account/register", json={"name": name, "password": "benchmark", "join_code": code}
    )
    return call


def upload(call: Callable, files: dict) -> int:
    """Until the new problems can be opened."""
    call("POST", "uploads", files=[("files", file) for file in files.items()])
    while (job := call("GET", "uploads")[0])["state"] not in ("done", "failed"):
        time.sleep(0.05)
    call("GET", "books")
    return job["summary"]["added"]


def timed(work: Callable[[], int], other: Callable) -> tuple[int, float, float, float]:
    waits = []
    is_over = threading.Event()

    def keep_asking() -> None:
        while not waits or not is_over.wait(0.1):
            start = time.perf_counter()
            other("GET", "next")
            waits.append(time.perf_counter() - start)

    (asker := threading.Thread(target=keep_asking)).start()
    start = time.perf_counter()
    try:
        added = work()
        seconds = time.perf_counter() - start
    finally:
        is_over.set()
        asker.join()
    return added, seconds, float(np.percentile(waits, 95)) * 1000, max(waits) * 1000


@click.command(help=__doc__)
@click.option("--small", default=420, show_default=True, help="Problems in the zip and the folder.")
@click.option("--large", default=9600, show_default=True, help="Problems in the large zip.")
def main(small: int, large: int) -> None:
    problems = made_up()

    def take(number: int, folder: str = "") -> dict[str, str]:
        return {folder + name: text for name, text in islice(problems, number)}

    with tempfile.TemporaryDirectory() as folder, club(Path.cwd(), Path(folder)) as (port, code):
        ann, bob = (member(f"http://127.0.0.1:{port}/api", code, name) for name in ("ann", "bob"))
        upload(ann, take(1))  # The worker starts.
        uploads = [
            ("zip", {"Small.zip": zipped(take(small))}),
            ("folder", take(small, "Folder/")),
            ("large zip", {"Large.zip": zipped(take(large))}),
        ]
        rows = [
            (name, *timed(lambda files=files: upload(ann, files), bob)) for name, files in uploads
        ]
        singles = [timed(lambda: upload(ann, take(1)), bob) for _ in range(5)]
        rows.append(("then one file", *map(statistics.median, zip(*singles, strict=True))))
    click.echo(table(("upload", "added", "seconds", "others' p95 ms", "longest ms"), rows, 2))


if __name__ == "__main__":
    main()

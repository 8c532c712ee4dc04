"""`make bench` runs every benchmark; `make bench ONLY="peers trace"` runs some."""

import platform
import sys
import tempfile
from pathlib import Path

import psutil

from benchmarks import (
    authors,
    caches,
    data,
    features,
    growth,
    notebooks,
    numerics,
    peers,
    reading,
    saving,
)

BENCHMARKS = {
    "peers": peers.compare,
    "serve": saving.serve,
    "caches": caches.caches,
    "workers": authors.workers,
    "notebooks": notebooks.public,
    "data": data.beside,
    "scale": growth.tenfold,
    "features": features.each,
    "commands": authors.commands,
    "trace": numerics.trace,
    "models": numerics.models,
    "csv": numerics.csv,
    "weight": reading.weight,
    "browser": reading.interaction,
}

memory = psutil.virtual_memory().total / 2**30
machine = f"{psutil.cpu_count()} cores, {platform.machine()}, {memory:.0f} GiB"
print(f"{machine}, Python {platform.python_version()}")
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n## {name}\n", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        BENCHMARKS[name](Path(folder))

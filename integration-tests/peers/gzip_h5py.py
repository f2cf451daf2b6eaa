"""Makes traces that compress as measurements do, writes them with h5py and gzip, or checks a file of them.

Usage: gzip_h5py.py make|write|check TRACES.npy FILE.h5     write prints its seconds
"""

import os
import sys
import time

import h5py
import numpy as np

action, source, target = sys.argv[1:]
if action == "make":
    steps = np.random.default_rng(1).normal(size=(100_000, 1000)).astype("f4")
    np.save(source, steps.cumsum(axis=1).round(2))
elif action == "write":
    start = time.perf_counter()
    with h5py.File(target, "w") as file:
        file.create_dataset("traces", data=np.load(source), compression="gzip", compression_opts=4, shuffle=True)
    os.fsync(os.open(target, os.O_RDONLY))
    print(time.perf_counter() - start)
else:
    with h5py.File(target) as file:
        assert file["traces"].compression_opts == 4 and np.array_equal(file["traces"], np.load(source))

"""Checks that a file of the write benchmark, HDF5 or raw, counts up from 0. Usage: write_check.py FILE ROWS WIDTH"""
import sys

import h5py
import numpy as np

STEP = 2048

path, rows, width = sys.argv[1], *map(int, sys.argv[2:])
matrix = h5py.File(path)["matrix"] if h5py.is_hdf5(path) else np.memmap(path, np.int64, "r").reshape(-1, width)
if matrix.shape != (rows, width):
    sys.exit(f"{path} has the shape {matrix.shape}, expected {(rows, width)}")
for row in range(0, rows, STEP):
    values = matrix[row : row + STEP].ravel()
    if not np.array_equal(values, np.arange(row * width, row * width + values.size)):
        sys.exit(f"{path} has a wrong value in the {STEP} rows from {row}")

"""Parallel h5py: every rank computes blocks and writes them collectively to its rows of one dataset.

Usage: mpirun python3 write_h5py.py FILE ROWS_PER_RANK WIDTH SYNC. Prints the seconds.
Needs an h5py built for MPI; Debian's python3-h5py-mpi is chosen by itself under mpirun.
"""
import os
import sys

# Open MPI's fastest collective writer for contiguous blocks, and the one that camel-mpi uses.
os.environ.setdefault("OMPI_MCA_fcoll", "individual")

import h5py
import numpy as np
from mpi4py import MPI

BLOCK_BYTES = 4 << 20

path, rows, width, sync = sys.argv[1], *map(int, sys.argv[2:])
world = MPI.COMM_WORLD
block_rows = max(1, BLOCK_BYTES // (8 * width))
first = world.rank * rows
block = np.arange(first * width, (first + block_rows) * width, dtype=np.int64).reshape(block_rows, width)
creation = h5py.h5p.create(h5py.h5p.DATASET_CREATE)
creation.set_fill_time(h5py.h5d.FILL_TIME_NEVER)

world.Barrier()
start = MPI.Wtime()
with h5py.File(path, "w", driver="mpio", comm=world, alignment_threshold=1 << 20, alignment_interval=4096) as file:
    matrix = file.create_dataset("matrix", (rows * world.size, width), np.int64, dcpl=creation)
    with matrix.collective:
        for row in range(first, first + rows, block_rows):
            count = min(block_rows, first + rows - row)
            matrix[row : row + count] = block[:count]
            block += block.size
if sync:
    descriptor = os.open(path, os.O_WRONLY)
    os.fsync(descriptor)
    os.close(descriptor)
world.Barrier()

if world.rank == 0:
    print(f"{MPI.Wtime() - start:.6f}")

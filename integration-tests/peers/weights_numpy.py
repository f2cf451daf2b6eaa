"""The weight export in NumPy, mpi4py and parallel h5py: the peer of WeightsSuite.

  weights_numpy.py kernel SEGMENTS ELECTRODES MATRIX     times the kernel, and compares it with raw float64
  weights_numpy.py export SEGMENTS ELECTRODES OUT        under mpirun: writes a weights file
  weights_numpy.py compare FILE FILE                     compares two weights files
"""

import io
import json
import os
import sys
import time

import numpy as np

SIGMA = 0.277
MIN_DISTANCE = 0.5
MATRIX = "electrodes/default/scaling_factors"

# Rows at a time, so that the work arrays stay in the L2 cache.
BLOCK = int(os.environ.get("BLOCK", 64))

# d1 + d2 - L cancels next to a segment, which costs this form a few digits there.
TOLERANCE = 1e-9


def read_table(source):
    return np.loadtxt(source, delimiter=",", ndmin=2)


def read_share(path, rank=0, size=1):
    """This rank's part of the file's bytes, moved to the next boundary between cells."""
    with open(path, "rb") as file:
        total = os.fstat(file.fileno()).st_size

        def boundary(part):
            file.seek(total * part // size)
            file.readline()
            if part > 0:
                cell = file.readline().split(b",")[0]
                while (line := file.readline()) and line.split(b",")[0] == cell:
                    pass
                file.seek(-len(line), os.SEEK_CUR)
            return min(file.tell(), total)

        end, start = boundary(rank + 1), boundary(rank)
        return read_table(io.BytesIO(file.read(end - start)))


def compartments(table):
    soma = table[:, 1] == 0
    follows = np.r_[False, (table[1:, :2] == table[:-1, :2]).all(axis=1)]
    ends = np.flatnonzero(soma | follows)
    return table[ends, 0].astype(np.uint64), table[ends - ~soma[ends], 2:], table[ends, 2:]


def read_electrodes(path):
    return np.loadtxt(path, delimiter=",", skiprows=1, usecols=(1, 2, 3), ndmin=2)


def distances(points, contacts, out, work):
    np.subtract(points[:, 0, None], contacts[0], out=out)
    np.square(out, out=out)
    for axis in (1, 2):
        np.subtract(points[:, axis, None], contacts[axis], out=work)
        np.square(work, out=work)
        out += work
    return np.sqrt(out, out=out)


def line_sources(starts, ends, electrodes, out):
    """log1p(2L / (d1 + d2 - L)) / (4 pi sigma L), in place and in blocks. A point is a segment of almost no length."""
    contacts = np.ascontiguousarray(electrodes.T)
    lengths = np.maximum(np.linalg.norm(ends - starts, axis=1), 1e-100)[:, None]
    scales = 1 / (4 * np.pi * SIGMA * lengths)
    buffers = np.empty((3, BLOCK, len(electrodes)))
    close = []
    for first in range(0, len(starts), BLOCK):
        rows = slice(first, first + BLOCK)
        length = lengths[rows]
        excess, to_end, work = buffers[:, : len(length)]
        distances(starts[rows], contacts, excess, work)
        excess += distances(ends[rows], contacts, to_end, work)
        excess -= length
        if excess.min() < 2 * MIN_DISTANCE:
            close.append(np.flatnonzero(excess < 2 * MIN_DISTANCE) + first * len(electrodes))
        np.divide(2 * length, excess, out=excess)
        np.log1p(excess, out=excess)
        np.multiply(excess, scales[rows], out=out[rows])
    if close:
        row, column = np.divmod(np.concatenate(close), len(electrodes))
        out[row, column] = scales[row, 0] * close_pairs(starts[row], ends[row], lengths[row, 0], electrodes[column])


def close_pairs(starts, ends, length, at):
    along = ((at - starts) * (ends - starts)).sum(axis=1) / length
    radial2 = ((at - starts) ** 2).sum(axis=1) - along**2
    beyond = np.maximum(0, np.maximum(-along, along - length))
    radial2 = np.where(radial2 + beyond**2 < MIN_DISTANCE**2, MIN_DISTANCE**2, radial2)
    return np.log1p(2 * length / (np.sqrt(along**2 + radial2) + np.sqrt((length - along) ** 2 + radial2) - length))


def report(difference, **figures):
    print(json.dumps({"difference": difference, **figures}))
    if not difference <= TOLERANCE:
        sys.exit(f"the weights differ by a relative {difference}")


def kernel(segments, electrodes, answer):
    _, starts, ends = compartments(read_share(segments))
    electrodes = read_electrodes(electrodes)
    out = np.ones((len(starts), len(electrodes)))
    started = time.thread_time()
    line_sources(starts, ends, electrodes, out)
    seconds = time.thread_time() - started
    report(abs(np.fromfile(answer).reshape(out.shape) / out - 1).max(), seconds=seconds)


def export(segments, electrodes, path):
    import h5py
    from mpi4py import MPI

    world = MPI.COMM_WORLD
    cells, starts, ends = compartments(read_share(segments, world.rank, world.size))
    electrodes = read_electrodes(electrodes)
    matrix = np.empty((len(starts), len(electrodes) + 1))
    matrix[:, -1] = 1
    line_sources(starts, ends, electrodes, matrix[:, :-1])

    first = world.exscan(len(starts)) or 0
    total = world.allreduce(len(starts))
    with h5py.File(path, "w", driver="mpio", comm=world) as file:
        options = h5py.h5p.create(h5py.h5p.DATASET_CREATE)
        options.set_fill_time(h5py.h5d.FILL_TIME_NEVER)
        file.create_dataset(MATRIX, (total, matrix.shape[1]), "f8", dcpl=options)[first : first + len(starts)] = matrix

    # Parallel HDF5 cannot write text of variable length, so one rank adds the small parts afterwards.
    firsts = np.flatnonzero(np.r_[True, cells[1:] != cells[:-1]])
    index = world.gather((cells[firsts], first + firsts))
    if world.rank == 0:
        with h5py.File(path, "r+") as file:
            file["default/node_ids"] = np.concatenate([ids for ids, _ in index])
            file["default/offsets"] = np.concatenate([offsets for _, offsets in index] + [[total]])
            for column, position in enumerate(electrodes):
                group = file.create_group(f"electrodes/{column}")
                group.update(position=position, type="LineSource", layer="NA", region="NA", default=column)


def compare(one, other):
    import h5py

    with h5py.File(one) as a, h5py.File(other) as b:
        for name in "default/node_ids", "default/offsets":
            np.testing.assert_array_equal(a[name], b[name])
        blocks = (slice(first, first + 4096) for first in range(0, len(b[MATRIX]), 4096))
        report(np.max([abs(a[MATRIX][rows] / b[MATRIX][rows] - 1).max() for rows in blocks]))


if __name__ == "__main__":
    {"kernel": kernel, "export": export, "compare": compare}[sys.argv[1]](*sys.argv[2:])

"""The task farm's peer. Run it as: mpirun -n 3 python3 -m mpi4py.futures tasks_mpi4py.py"""

import collections
import json
import statistics
import time

import numpy as np
from mpi4py.futures import MPIPoolExecutor

IN_FLIGHT = 1024
CHUNK_SIZES = (2_000, 10_000, 50_000, 250_000)


def echo(value):
    return value


def timed(work):
    start = time.perf_counter()
    result = work()
    return result, time.perf_counter() - start


def submit_rate(pool, tasks):
    def work():
        window, results = collections.deque(), []
        for task in range(tasks):
            if len(window) == IN_FLIGHT:
                results.append(window.popleft().result())
            window.append(pool.submit(echo, task))
        return results + [future.result() for future in window]

    results, seconds = timed(work)
    assert results == list(range(tasks))
    return tasks / seconds


def scatter_rate(pool, chunk_size):
    inputs = list(range(1_000_000))
    results, seconds = timed(lambda: list(pool.map(echo, inputs, chunksize=chunk_size)))
    assert results == inputs
    return len(inputs) / seconds


def trip_seconds(pool, value, trips, idle=0):
    times = []
    for _ in range(trips):
        if idle:
            time.sleep(idle)
        result, seconds = timed(lambda: pool.submit(echo, value).result())
        assert np.array_equal(result, value)
        times.append(seconds)
    return statistics.median(times)


def main():
    large = np.arange((64 << 20) // 8, dtype=np.float64)
    with MPIPoolExecutor() as pool:
        submit_rate(pool, 2_000)
        scatter_rate(pool, CHUNK_SIZES[0])
        trip_seconds(pool, large, 2)
        figures = {
            "submit": submit_rate(pool, 15_000),
            "scatter": max(scatter_rate(pool, size) for size in CHUNK_SIZES),
            "round_trip": 1e6 * trip_seconds(pool, 1, 2_000),
            "cold_trip": 1e6 * trip_seconds(pool, 1, 3, idle=1),
        }
        figures["large"] = large.nbytes / 1e6 / trip_seconds(pool, large, 5)
    print(json.dumps(figures))


if __name__ == "__main__":
    main()

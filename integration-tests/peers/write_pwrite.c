/* The floor for a collective write: every rank computes blocks and writes them to its part of one raw file.
 * Usage: mpirun write_pwrite ALLOCATE FILE ROWS_PER_RANK WIDTH SYNC. Prints the seconds. */
#include <err.h>
#include <fcntl.h>
#include <mpi.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { BLOCK_VALUES = (1 << 20) / sizeof(int64_t) };

static int64_t block[BLOCK_VALUES];

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    if (argc != 6) errx(2, "usage: %s ALLOCATE FILE ROWS_PER_RANK WIDTH SYNC", argv[0]);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int64_t values = atoll(argv[3]) * atoll(argv[4]);
    int64_t end = (rank + 1) * values;

    MPI_Barrier(MPI_COMM_WORLD);
    double start = MPI_Wtime();
    int file = open(argv[2], O_WRONLY | O_CREAT, 0644);
    if (file < 0) err(1, "%s", argv[2]);
    if (atoi(argv[1]) && posix_fallocate(file, rank * values * sizeof(int64_t), values * sizeof(int64_t)) != 0)
        errx(1, "posix_fallocate failed");
    for (int64_t next = rank * values; next < end; next += BLOCK_VALUES) {
        int64_t count = end - next < BLOCK_VALUES ? end - next : BLOCK_VALUES;
        for (int64_t i = 0; i < count; i++) block[i] = next + i;
        ssize_t bytes = count * sizeof(int64_t);
        if (pwrite(file, block, bytes, next * sizeof(int64_t)) != bytes) err(1, "pwrite");
    }
    if (atoi(argv[5]) && fsync(file) != 0) err(1, "fsync");
    if (close(file) != 0) err(1, "close");
    MPI_Barrier(MPI_COMM_WORLD);

    if (rank == 0) printf("%.6f\n", MPI_Wtime() - start);
    return MPI_Finalize();
}

/* The median time of MPI_Allreduce in place on 8 bytes and on 8 MiB of doubles: the peer of AllReduceBench.
 * mpicc -O2 -o allreduce allreduce.c && mpirun -n 2 ./allreduce */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static int ascending(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

/* As many calls again come first, untimed. */
static void measure(int bytes, int calls) {
    int rank, size, count = bytes / (int)sizeof(double);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    double *data = malloc(bytes), *seconds = malloc(calls * sizeof(double)), checksum = 0;
    for (int call = 0; call < 2 * calls; call++) {
        for (int i = 0; i < count; i++) data[i] = rank + (i & 1023);
        MPI_Barrier(MPI_COMM_WORLD);
        double start = MPI_Wtime();
        MPI_Allreduce(MPI_IN_PLACE, data, count, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
        seconds[call % calls] = MPI_Wtime() - start;
    }
    qsort(seconds, calls, sizeof(double), ascending);
    for (int i = 0; i < count; i++) checksum += data[i];
    if (rank == 0)
        printf("{\"work\":\"allreduce\",\"who\":\"c\",\"ranks\":%d,\"bytes\":%d,\"microseconds\":%.3f,\"checksum\":%.0f}\n",
               size, bytes, seconds[calls / 2] * 1e6, checksum);
    free(data);
    free(seconds);
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    measure(8, 200000);
    measure(8 << 20, 300);
    MPI_Finalize();
    return 0;
}

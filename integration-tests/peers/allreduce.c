/* The median time of MPI_Allreduce in place on doubles, and the sum of the result: the peer of TimeAllReduce.
 * Usage: allreduce BYTES CALLS */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static int ascending(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

/* As many calls again come first, untimed. */
static void measure(int bytes, int calls) {
    int rank, count = bytes / (int)sizeof(double);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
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
    if (rank == 0) printf("%.3f %.0f\n", seconds[calls / 2] * 1e6, checksum);
    free(data);
    free(seconds);
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    measure(atoi(argv[1]), atoi(argv[2]));
    MPI_Finalize();
    return 0;
}

// Prints, from rank 0, each rank's machine, cores and devices. With an argument, the last rank fails.
#define _GNU_SOURCE
#include <mpi.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { WIDTH = 200 };

int main(int argc, char **argv) {
    int rank, size;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (argc > 1 && rank == size - 1) {
        fprintf(stderr, "%s\n", argv[1]);
        MPI_Abort(MPI_COMM_WORLD, 7);
    }

    char host[64], place[WIDTH], all[size][WIDTH];
    cpu_set_t cores;
    gethostname(host, sizeof host);
    sched_getaffinity(0, sizeof cores, &cores);
    const char *devices = getenv("CUDA_VISIBLE_DEVICES");
    snprintf(place, WIDTH, "%s cores=%d core=%d gpu=%s", host, CPU_COUNT(&cores), sched_getcpu(), devices ? devices : "");
    MPI_Gather(place, WIDTH, MPI_CHAR, all, WIDTH, MPI_CHAR, 0, MPI_COMM_WORLD);
    for (int other = 0; rank == 0 && other < size; other++) {
        printf("%s%s", all[other], other < size - 1 ? ";" : "\n");
    }
    return MPI_Finalize();
}

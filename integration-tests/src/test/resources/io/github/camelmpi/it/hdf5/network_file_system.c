/* Preloaded into ranks, this makes their file systems behave as a network's do.
 *
 * FLOCK_ERRNO: flock fails with this number.
 * QUOTA_BYTES: every mount is listed as NFS, and a write to a draft from this offset on is accepted and dropped.
 *              As on NFS, only a later sync or close reports that.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <mntent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/uio.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(&function)) dlsym(RTLD_NEXT, #function))

static int dropped_on = -1;

int flock(int fd, int operation) {
    const char *number = getenv("FLOCK_ERRNO");
    if (number == NULL) {
        return REAL(flock)(fd, operation);
    }
    errno = atoi(number);
    return -1;
}

struct mntent *getmntent_r(FILE *table, struct mntent *entry, char *buffer, int size) {
    struct mntent *found = REAL(getmntent_r)(table, entry, buffer, size);
    if (found != NULL && getenv("QUOTA_BYTES") != NULL) {
        found->mnt_type = "nfs4";
    }
    return found;
}

static int is_dropped(int fd, off_t offset) {
    const char *quota = getenv("QUOTA_BYTES");
    char link[32];
    char path[4096] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    if (quota == NULL || offset < atol(quota) || readlink(link, path, sizeof path - 1) < 0
            || strstr(path, "/draft") == NULL) {
        return 0;
    }
    dropped_on = fd;
    return 1;
}

ssize_t pwrite(int fd, const void *data, size_t bytes, off_t offset) {
    return is_dropped(fd, offset) ? (ssize_t) bytes : REAL(pwrite)(fd, data, bytes, offset);
}

ssize_t pwritev(int fd, const struct iovec *parts, int count, off_t offset) {
    ssize_t bytes = 0;
    for (int i = 0; i < count; i++) {
        bytes += parts[i].iov_len;
    }
    return is_dropped(fd, offset) ? bytes : REAL(pwritev)(fd, parts, count, offset);
}

static int reported(int fd, int result) {
    if (fd != dropped_on) {
        return result;
    }
    dropped_on = -1;
    errno = EDQUOT;
    return -1;
}

int fsync(int fd) {
    return reported(fd, REAL(fsync)(fd));
}

int close(int fd) {
    return reported(fd, REAL(close)(fd));
}

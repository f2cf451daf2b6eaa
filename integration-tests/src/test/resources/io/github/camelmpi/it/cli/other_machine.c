/* Preloaded into a host, this puts it on a second machine of a file system whose locks stay on their machine, as
 * BeeGFS's do by default: its locks meet no other, and it reads another kernel's boot id.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdarg.h>
#include <string.h>

#define REAL(function) ((__typeof__(&function)) dlsym(RTLD_NEXT, #function))
#define THIRD_ARGUMENT(second) ({ va_list rest; va_start(rest, second); long third = va_arg(rest, long); va_end(rest); third; })

int fcntl64(int fd, int command, ...) {
    return command == F_SETLK || command == F_SETLKW ? 0 : REAL(fcntl64)(fd, command, THIRD_ARGUMENT(command));
}

int fcntl(int fd, int command, ...) {
    return fcntl64(fd, command, THIRD_ARGUMENT(command));
}

int open64(const char *path, int flags, ...) {
    int boot = strcmp(path, "/proc/sys/kernel/random/boot_id") == 0;
    return REAL(open64)(boot ? "/proc/sys/kernel/random/uuid" : path, flags, THIRD_ARGUMENT(flags));
}

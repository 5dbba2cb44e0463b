/*
 * Preloaded into a server, it makes writes, syncs and allocations fail, or kills the server at one.
 * FAULTY_DB is the database's path. FAULTY_DB.plan, which machine.js writes, says what fails next.
 *
 * Whatever a write replaces is added to FILE.undo, which a sync empties. That is all that it takes
 * to work out later what a power cut could have left.
 */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for RTLD_NEXT. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define NEXT(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

enum { FAULT_WRITE, FAULT_SYNC, FAULT_CRASH, FAULT_ALLOCATION };
enum { LARGEST_WRITE = 1 << 16 };

struct fault {
    atomic_int skip, count, fired;
};

static struct fault *plan;
static const char *database;

__attribute__((constructor)) static void map_plan(void)
{
    char path[PATH_MAX];

    database = getenv("FAULTY_DB");
    snprintf(path, sizeof path, "%s.plan", database);
    int file = open(path, O_RDWR);

    plan = mmap(NULL, (FAULT_ALLOCATION + 1) * sizeof *plan, PROT_READ | PROT_WRITE, MAP_SHARED,
                file, 0);
    close(file);
    unsetenv("LD_PRELOAD");
}

static bool strikes(int kind, int error)
{
    if (!plan || plan[kind].count <= 0 || plan[kind].skip-- > 0)
        return false;
    plan[kind].count--;
    plan[kind].fired++;
    if (kind == FAULT_CRASH)
        kill(getpid(), SIGKILL);
    errno = error;
    return true;
}

/* False unless the file is the database or its log. */
static bool find_undo_file(int file, char path[PATH_MAX])
{
    char link[64];

    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    ssize_t length = readlink(link, path, PATH_MAX - sizeof ".undo");

    if (length < 0)
        return false;
    path[length] = '\0';
    if (strncmp(path, database, strlen(database)) != 0 || strstr(path, "-journal"))
        return false;
    memcpy(path + length, ".undo", sizeof ".undo");
    return true;
}

static void remember(const char *path, int file, size_t size, off_t offset)
{
    struct {
        int32_t offset, size;
        char bytes[LARGEST_WRITE];
    } old = { (int32_t)offset, (int32_t)size, { 0 } };
    int undo = open(path, O_WRONLY | O_CREAT | O_APPEND, 0600);

    if (size > LARGEST_WRITE || pread(file, old.bytes, size, offset) < 0 ||
        write(undo, &old, 2 * sizeof(int32_t) + size) < 0)
        abort();
    close(undo);
}

ssize_t pwrite64(int fd, const void *buf, size_t n, off64_t offset)
{
    char undo[PATH_MAX];

    if (!find_undo_file(fd, undo))
        return NEXT(pwrite64)(fd, buf, n, offset);
    remember(undo, fd, n, offset);
    NEXT(pwrite64)(fd, buf, n / 2, offset);
    if (strikes(FAULT_CRASH, 0) || strikes(FAULT_WRITE, plan[FAULT_WRITE].fired % 2 ? EIO : ENOSPC))
        return -1;
    return NEXT(pwrite64)(fd, buf, n, offset);
}

/* The machine does not really lose power, so nothing needs a real sync. */
int fsync(int fd)
{
    char undo[PATH_MAX];

    if (!find_undo_file(fd, undo))
        return 0;
    if (strikes(FAULT_CRASH, 0) || strikes(FAULT_SYNC, EIO))
        return -1;
    unlink(undo);
    strikes(FAULT_CRASH, 0);
    return 0;
}

int fdatasync(int fildes)
{
    return fsync(fildes);
}

void *malloc(size_t size)
{
    static __typeof__(&malloc) next;

    next = next ? next : NEXT(malloc);
    return strikes(FAULT_ALLOCATION, ENOMEM) ? NULL : next(size);
}

void *calloc(size_t nmemb, size_t size)
{
    static __typeof__(&calloc) next;

    next = next ? next : NEXT(calloc);
    return strikes(FAULT_ALLOCATION, ENOMEM) ? NULL : next(nmemb, size);
}

void *realloc(void *ptr, size_t size)
{
    static __typeof__(&realloc) next;

    next = next ? next : NEXT(realloc);
    return strikes(FAULT_ALLOCATION, ENOMEM) ? NULL : next(ptr, size);
}

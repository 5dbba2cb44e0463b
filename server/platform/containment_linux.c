/* Landlock hides the files, and seccomp allows only the calls that a runtime needs to compute. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
#include "server/platform/containment.h"

#include "core/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#define MARKER "--contained"
#define READ_AND_RUN (LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE)
/* All that the first Landlock knows. seccomp denies the ways of writing that came later. */
#define EVERY_ACCESS ((LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1)

enum { EXIT_NOT_CONTAINED = 126 };

/* What a runtime loads as it starts, and where it learns how much memory it uses. */
static const char *const system_paths[] = {
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/share/icu",
    "/usr/share/nodejs",
    "/etc/ld.so.cache",
    "/nix/store",
    "/dev/null",
    "/proc/self/stat",
};

/* By name, since each processor has only some of them. */
static const char *const harmless_calls[] = {
    "access",
    "arch_prctl",
    "brk",
    "capget",
    "clock_getres",
    "clock_gettime",
    "clock_gettime64",
    "clock_nanosleep",
    "close",
    "dup",
    "dup2",
    "dup3",
    "epoll_create1",
    "epoll_ctl",
    "epoll_pwait",
    "epoll_wait",
    "eventfd2",
    "execve",
    "exit",
    "exit_group",
    "faccessat",
    "faccessat2",
    "fstat",
    "fstat64",
    "futex",
    "futex_time64",
    "getcwd",
    "getegid",
    "geteuid",
    "getgid",
    "getpid",
    "getppid",
    "getrandom",
    "getrlimit",
    "getrusage",
    "getsockname",
    "getsockopt",
    "gettid",
    "gettimeofday",
    "getuid",
    "lseek",
    "madvise",
    "membarrier",
    "mmap",
    "mmap2",
    "mprotect",
    "mremap",
    "munmap",
    "nanosleep",
    "newfstatat",
    "pipe2",
    "pkey_alloc",
    "pkey_free",
    "pkey_mprotect",
    "poll",
    "ppoll",
    "pread64",
    "read",
    "readlink",
    "readlinkat",
    "readv",
    "restart_syscall",
    "rseq",
    "rt_sigaction",
    "rt_sigprocmask",
    "rt_sigreturn",
    "sched_getaffinity",
    "sched_getparam",
    "sched_getscheduler",
    "sched_yield",
    "set_robust_list",
    "set_tid_address",
    "sigaltstack",
    "stat",
    "statx",
    "sysinfo",
    "time",
    "uname",
    "write",
    "writev",
};

/* A call that is allowed only if some bits of one argument have a value. */
struct guarded_call {
    const char *name;
    unsigned argument;
    scmp_datum_t mask, value;
};

size_t platform_contain_command(const char **arguments, const char *memory_mb)
{
    arguments[0] = "/proc/self/exe";
    arguments[1] = MARKER;
    arguments[2] = memory_mb;
    return 3;
}

bool platform_can_hide_files(void)
{
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION) > 0;
}

static void allow_path(int ruleset, const char *path)
{
    struct landlock_path_beneath_attr rule = { READ_AND_RUN, open(path, O_PATH | O_CLOEXEC) };

    if (rule.parent_fd < 0)
        return;
    syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(rule.parent_fd);
}

static bool hide_files(const char *program)
{
    struct landlock_ruleset_attr handled = { .handled_access_fs = EVERY_ACCESS };
    int ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    const char *name = strrchr(program, '/');
    char libraries[PATH_MAX];

    if (ruleset < 0 || !name)
        return false;
    for (size_t i = 0; i < COUNT_OF(system_paths); i++)
        allow_path(ruleset, system_paths[i]);
    /* A runtime that was not installed by the system keeps its libraries beside its own folder. */
    snprintf(libraries, sizeof libraries, "%.*s/../lib", (int)(name - program), program);
    allow_path(ruleset, libraries);
    allow_path(ruleset, program);
    return syscall(SYS_landlock_restrict_self, ruleset, 0) == 0 && close(ruleset) == 0;
}

static bool allow_guarded_calls(scmp_filter_ctx filter)
{
    const scmp_datum_t writing = O_ACCMODE | O_CREAT | O_TRUNC;
    const scmp_datum_t self = (scmp_datum_t)getpid();
    const struct guarded_call calls[] = {
        { "open", 1, writing, O_RDONLY },
        { "openat", 2, writing, O_RDONLY },
        { "clone", 0, CLONE_THREAD, CLONE_THREAD },
        { "kill", 0, UINT32_MAX, self },
        { "tgkill", 0, UINT32_MAX, self },
        { "prlimit64", 2, UINT64_MAX, 0 }, /* It may ask for its limits, and not set them. */
        { "prctl", 0, UINT32_MAX, PR_SET_NAME },
        { "ioctl", 1, UINT32_MAX, FIONBIO },
        { "ioctl", 1, UINT32_MAX, FIOCLEX },
        { "fcntl", 1, UINT32_MAX, F_GETFD },
        { "fcntl", 1, UINT32_MAX, F_SETFD },
        { "fcntl", 1, UINT32_MAX, F_GETFL },
        { "fcntl", 1, UINT32_MAX, F_SETFL },
    };
    bool is_allowed = true;

    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        struct scmp_arg_cmp test = { calls[i].argument, SCMP_CMP_MASKED_EQ, calls[i].mask,
                                     calls[i].value };

        is_allowed &=
            seccomp_rule_add_array(filter, SCMP_ACT_ALLOW,
                                   seccomp_syscall_resolve_name(calls[i].name), 1, &test) == 0;
    }
    return is_allowed;
}

static bool add_rules(scmp_filter_ctx filter)
{
    bool is_added = allow_guarded_calls(filter);

    for (size_t i = 0; is_added && i < COUNT_OF(harmless_calls); i++)
        is_added = seccomp_rule_add(filter, SCMP_ACT_ALLOW,
                                    seccomp_syscall_resolve_name(harmless_calls[i]), 0) == 0;
    /* A filter cannot read the flags of clone3, and libc falls back on clone if it is missing. */
    return is_added && seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0) == 0;
}

/* Writes the filter as instructions, and returns how many, or 0. */
static unsigned short compile_filter(struct sock_filter code[BPF_MAXINSNS])
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
    int file = memfd_create("filter", MFD_CLOEXEC);
    ssize_t size = 0;

    if (filter && file >= 0 && add_rules(filter) && seccomp_export_bpf(filter, file) == 0)
        size = pread(file, code, BPF_MAXINSNS * sizeof *code, 0);
    seccomp_release(filter);
    return size > 0 ? (unsigned short)((size_t)size / sizeof *code) : 0;
}

/* A resource is an enum to glibc and an int to others. A byte converts to either. */
static bool set_limit(uint8_t resource, rlim_t most)
{
    struct rlimit limit = { 0 };

    if (getrlimit(resource, &limit) == 0 && limit.rlim_max < most)
        most = limit.rlim_max;
    return setrlimit(resource, &(struct rlimit){ most, most }) == 0;
}

void platform_become_contained(int argc, char **argv)
{
    if (argc < 4 || strcmp(argv[1], MARKER) != 0)
        return;
    char **command = argv + 3;

    closefrom(STDERR_FILENO + 1);
    struct sock_filter code[BPF_MAXINSNS];
    struct sock_fprog filter = { compile_filter(code), code };

    /* Nothing may allocate after the limit on data, which a sanitizer's own memory is over. */
    if (filter.len && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && set_limit(RLIMIT_CORE, 0) &&
        (!platform_can_hide_files() || hide_files(command[0])) &&
        set_limit(RLIMIT_DATA, (rlim_t)strtoul(argv[2], NULL, 10) << 20) &&
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) == 0)
        execv(command[0], command);
    _exit(EXIT_NOT_CONTAINED);
}

#include "renderer/base/sandbox/confine.h"

#include "renderer/base/arena.h"
#include "renderer/base/limits.h"
#include "renderer/base/sandbox/wire.h"

#include <errno.h>
#include <fcntl.h>
#include <seccomp.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

// Has the kernel send SIGKILL when the parent's end of the lifeline closes. PR_SET_PDEATHSIG would fire as soon as
// the thread that started this process ended.
static bool die_with_parent(void) {
    return !fcntl(WIRE_LIFELINE, F_SETOWN, getpid()) && !fcntl(WIRE_LIFELINE, F_SETSIG, SIGKILL) &&
           !fcntl(WIRE_LIFELINE, F_SETFL, O_ASYNC);
}

static bool set_limit(int resource, uint64_t value) {
    struct rlimit limit;
    if (getrlimit(resource, &limit)) return false;
    if (value < limit.rlim_max) limit.rlim_max = value;
    limit.rlim_cur = limit.rlim_max;
    return !setrlimit(resource, &limit);
}

static bool limit_resources(void) {
    // The parent keeps the time; the CPU limit holds even when the parent is stopped. A sanitizer reserves terabytes
    // of addresses, so there the parent caps its allocator instead.
    return set_limit(RLIMIT_CPU, limits.child_seconds + 1) && set_limit(RLIMIT_CORE, 0) &&
           set_limit(RLIMIT_STACK, 64 * MEBI) && (CONFINE_SANITIZED || set_limit(RLIMIT_AS, limits.child_memory));
}

// Other calls fail rather than kill, because libraries probe for optional files and carry on without them.
static int filter_system_calls(void) {
    static const int ALLOWED[] = {
        SCMP_SYS(read),         SCMP_SYS(write),          SCMP_SYS(writev),          SCMP_SYS(brk),
        SCMP_SYS(munmap),       SCMP_SYS(mremap),         SCMP_SYS(madvise),         SCMP_SYS(futex),
        SCMP_SYS(getpid),       SCMP_SYS(gettid),         SCMP_SYS(getrandom),       SCMP_SYS(clock_gettime),
        SCMP_SYS(gettimeofday), SCMP_SYS(sched_yield),    SCMP_SYS(sigaltstack),     SCMP_SYS(rt_sigaction),
        SCMP_SYS(rt_sigreturn), SCMP_SYS(rt_sigprocmask), SCMP_SYS(restart_syscall), SCMP_SYS(exit),
        SCMP_SYS(exit_group),
    };
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
    if (!filter) return ENOMEM;
    int status = 0;
    for (size_t i = 0; i < COUNT_OF(ALLOWED) && !status; i++)
        status = seccomp_rule_add(filter, SCMP_ACT_ALLOW, ALLOWED[i], 0);
    struct scmp_arg_cmp not_executable = SCMP_A2(SCMP_CMP_MASKED_EQ, PROT_EXEC, 0);
    struct scmp_arg_cmp to_itself = SCMP_A0(SCMP_CMP_EQ, (scmp_datum_t)getpid());
    if (!status) status = seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(mmap), 1, not_executable);
    if (!status) status = seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(mprotect), 1, not_executable);
    if (!status) status = seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(tgkill), 1, to_itself);
    if (!status) status = seccomp_load(filter);
    seccomp_release(filter);
    return -status;
}

bool confine_process(Error *error) {
    int problem = die_with_parent() && limit_resources() ? filter_system_calls() : errno;
    return !problem ||
           error_set(error, ERROR_INTERNAL, "a helper program cannot confine itself: %s", strerror(problem));
}

#include "renderer/base/sandbox/confine.h"

#include "renderer/base/arena.h"
#include "renderer/base/limits.h"
#include "renderer/base/sandbox/wire.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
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

// A call that an architecture lacks is passed over.
static int allow_all(scmp_filter_ctx filter, const int *calls, size_t count) {
    int status = 0;
    for (size_t i = 0; i < count && !status; i++)
        if (calls[i] >= 0) status = seccomp_rule_add(filter, SCMP_ACT_ALLOW, calls[i], 0);
    return status;
}

static int allow_computing(scmp_filter_ctx filter) {
    static const int ALLOWED[] = {
        SCMP_SYS(read),         SCMP_SYS(write),          SCMP_SYS(writev),          SCMP_SYS(brk),
        SCMP_SYS(munmap),       SCMP_SYS(mremap),         SCMP_SYS(madvise),         SCMP_SYS(futex),
        SCMP_SYS(getpid),       SCMP_SYS(gettid),         SCMP_SYS(getrandom),       SCMP_SYS(clock_gettime),
        SCMP_SYS(gettimeofday), SCMP_SYS(sched_yield),    SCMP_SYS(sigaltstack),     SCMP_SYS(rt_sigaction),
        SCMP_SYS(rt_sigreturn), SCMP_SYS(rt_sigprocmask), SCMP_SYS(restart_syscall), SCMP_SYS(exit),
        SCMP_SYS(exit_group),   SCMP_SYS(sysinfo), // glibc's qsort asks how much memory there is.
    };
    struct scmp_arg_cmp not_executable = SCMP_A2(SCMP_CMP_MASKED_EQ, PROT_EXEC, 0);
    struct scmp_arg_cmp to_itself = SCMP_A0(SCMP_CMP_EQ, (scmp_datum_t)getpid());
    int status = allow_all(filter, ALLOWED, COUNT_OF(ALLOWED));
    if (!status) status = seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(mmap), 1, not_executable);
    if (!status) status = seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(mprotect), 1, not_executable);
    return status ? status : seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(tgkill), 1, to_itself);
}

// A pair of stream sockets is connected for good, so it can reach nothing else. clone3's flags cannot be filtered, and
// glibc goes back to clone when it seems to be missing.
static int allow_drawing(scmp_filter_ctx filter) {
    static const int ALLOWED[] = {
        SCMP_SYS(close),
        SCMP_SYS(sendto),
        SCMP_SYS(sendmsg),
        SCMP_SYS(recvfrom),
        SCMP_SYS(recvmsg),
        SCMP_SYS(shutdown),
        SCMP_SYS(poll),
        SCMP_SYS(ppoll),
        SCMP_SYS(epoll_ctl),
        SCMP_SYS(epoll_wait),
        SCMP_SYS(epoll_pwait),
        SCMP_SYS(clock_getres),
        SCMP_SYS(clock_nanosleep),
        SCMP_SYS(sched_getaffinity),
        SCMP_SYS(set_robust_list),
        SCMP_SYS(rseq),
    };
    struct scmp_arg_cmp not_writable = SCMP_A2(SCMP_CMP_EQ, PROT_READ | PROT_EXEC);
    struct scmp_arg_cmp a_thread = SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_THREAD, CLONE_THREAD);
    struct scmp_arg_cmp local = SCMP_A0(SCMP_CMP_EQ, AF_UNIX),
                        stream = SCMP_A1(SCMP_CMP_EQ, SOCK_STREAM | SOCK_CLOEXEC);
    int status = seccomp_attr_set(filter, SCMP_FLTATR_CTL_TSYNC, 1);
    if (!status) status = allow_all(filter, ALLOWED, COUNT_OF(ALLOWED));
    if (!status) status = seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(mprotect), 1, not_writable);
    if (!status) status = seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(clone), 1, a_thread);
    if (!status) status = seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0);
    return status ? status : seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(socketpair), 2, local, stream);
}

// Other calls fail rather than kill, because libraries probe for optional files and carry on without them.
static int filter_system_calls(bool draws) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
    if (!filter) return ENOMEM;
    int status = allow_computing(filter);
    if (!status && draws) status = allow_drawing(filter);
    if (!status) status = seccomp_load(filter);
    seccomp_release(filter);
    return -status;
}

static bool report(int problem, Error *error) {
    return !problem ||
           error_set(error, ERROR_INTERNAL, "%s cannot confine itself (%s); the system must allow seccomp filters",
                     program_invocation_short_name, strerror(problem));
}

bool confine_process(Error *error) {
    return report(die_with_parent() && limit_resources() ? filter_system_calls(false) : errno, error);
}

void confine_forbid_rings(void) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    if (filter && !seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(io_uring_setup), 0)) seccomp_load(filter);
    seccomp_release(filter);
}

bool confine_drawing_process(Error *error) {
    if (!die_with_parent() || !set_limit(RLIMIT_CORE, 0)) return report(errno, error);
    return CONFINE_SANITIZED || report(filter_system_calls(true), error);
}

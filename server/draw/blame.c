#include "server/draw/blame.h"

#include "renderer/base/arena.h"
#include "renderer/base/memory.h"
#include "renderer/base/sandbox/confine.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { SIGNAL_STACK_BYTES = 32 << 10 };

static _Atomic uint64_t *culprit;

// A signal that another process sent is nobody's fault.
static void note_fault(int number, siginfo_t *cause, void *) {
    const MemoryAccount *account = memory_account();
    if (account && (cause->si_code > 0 || cause->si_pid == getpid())) *culprit = account->id;
    raise(number);
}

void blame_faults(_Atomic uint64_t *blamed) {
    static const int FAULTS[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT};
    culprit = blamed;
    struct sigaction action = {.sa_sigaction = note_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    for (size_t i = 0; i < COUNT_OF(FAULTS) && !CONFINE_SANITIZED; i++) sigaction(FAULTS[i], &action, NULL);
}

// Threads last as long as the process, and so do these stacks.
void blame_watch_stack(void) {
    static thread_local void *stack;
    if (stack || CONFINE_SANITIZED || !(stack = malloc(SIGNAL_STACK_BYTES))) return;
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = SIGNAL_STACK_BYTES}, NULL);
}

void blame_and_exit(uint64_t stream) {
    *culprit = stream;
    _exit(0);
}

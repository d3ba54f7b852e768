// The sandbox, against the helper in tests/sandbox.
#include "renderer/base/limits.h"
#include "renderer/base/memory.h"
#include "renderer/base/sandbox/confine.h"
#include "renderer/base/sandbox/sandbox.h"
#include "renderer/base/sandbox/wire.h"

#include <fcntl.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

#define HELPER "test-subject"
#define CALL(text, ...)                                                                                                \
    (&(SandboxCall){.subject = "in.png", .request = text, .request_size = sizeof(text), __VA_ARGS__})

static void expect_reply(const SandboxCall *call, const char *expected) {
    Buffer reply = {};
    Error error = {};
    sandbox_run(HELPER, call, &reply, &error);
    assert_string_equal(error.message, "");
    assert_string_equal(reply.bytes, expected);
    buffer_destroy(&reply);
}

static Error expect_error(const SandboxCall *call, ErrorKind kind, const char *words) {
    Buffer reply = {};
    Error error = {};
    assert_false(sandbox_run(HELPER, call, &reply, &error));
    if (!strstr(error.message, words)) fail_msg("'%s' lacks '%s'", error.message, words);
    assert_int_equal(error.kind, kind);
    buffer_destroy(&reply);
    return error;
}

static void large_files_cross_both_ways(void **) {
    Buffer text = {};
    for (int i = 0; i < 500000; i++) buffer_format(&text, "%d,", i);
    File file = {"in.png", text.bytes, text.size};
    expect_reply(CALL("echo", .file = &file), text.bytes);
    buffer_destroy(&text);
}

static const File *find(void *, FileReference kind, const char *reference, const char *from, Error *error) {
    static const File FOUND = {"a/b.png", "pixels", 6};
    assert_int_equal(kind, FILE_BY_GUID);
    assert_string_equal(from, "from.mat");
    if (!strcmp(reference, "twice")) error_set(error, ERROR_REQUEST, "ambiguous");
    return strcmp(reference, "there") ? NULL : &FOUND;
}

static void look_ups_reach_the_parent(void **) {
    expect_reply(CALL("look up\0there", .files = {find}), "a/b.png=pixels");
    expect_reply(CALL("look up\0absent", .files = {find}), "");
    expect_reply(CALL("look up\0there"), "");
    expect_error(CALL("look up\0twice", .files = {find}), ERROR_REQUEST, "ambiguous");
}

static void errors_arrive_whole(void **) {
    Error error = expect_error(CALL("refuse"), ERROR_CONTENT, "no good");
    assert_int_equal(error.place.column, 7);
    assert_string_equal(error.place.text, "the line");
}

static void calls_go_on_after_a_refusal_but_not_a_crash(void **) {
    Buffer reply = {};
    Sandbox *sandbox = sandbox_start(HELPER, &(Error){});
    assert_false(sandbox_call(sandbox, CALL("refuse"), &reply, &(Error){}));
    assert_true(sandbox_call(sandbox, CALL("id"), &reply, &(Error){}));
    assert_false(sandbox_call(sandbox, CALL("crash"), &reply, &(Error){}));
    assert_false(sandbox_call(sandbox, CALL("id"), &reply, &(Error){}));
    sandbox_destroy(sandbox);
    buffer_destroy(&reply);
}

static void no_files_network_processes_or_new_code(void **) {
    expect_reply(CALL("forbidden"), "open:EPERM socket:EPERM fork:EPERM signal:EPERM code:EPERM ");
}

static void nothing_is_inherited(void **) {
    setenv("SECRET", "token", true);
    int careless = dup2(0, 100);
    expect_reply(CALL("inherited"), "5 nothing"); // The standard three, the socket and the lifeline.
    close(careless);
}

static void crashes_and_lies_name_the_file(void **) {
    expect_error(CALL("crash"), ERROR_CONTENT, "in.png: compiling or decoding it crashed (Aborted)");
    expect_error(CALL("boast"), ERROR_CONTENT, "in.png");
}

static void memory_is_limited(void **) {
    Limits usual = limits;
    limits.child_memory = 100 * MEBI;
    expect_reply(CALL("allocate\0"
                      "90"),
                 "");
    expect_error(CALL("allocate\0"
                      "101"),
                 ERROR_CONTENT, "--max-child-memory");
    limits = usual;
}

static void time_is_limited(void **) {
    Limits usual = limits;
    limits.child_seconds = 1;
    expect_error(CALL("spin"), ERROR_TIMEOUT, "--max-child-seconds");
    limits = usual;
}

static void a_call_can_be_stopped(void **) {
    atomic_int stop = ERROR_NONE;
    Error error = {};
    Sandbox *sandbox = sandbox_start(HELPER, &error);
    assert_true(sandbox_send(sandbox, CALL("spin", .stop = &stop), &error));
    stop = ERROR_CANCELLED;
    assert_false(sandbox_receive(sandbox, &(Buffer){}, &error));
    assert_int_equal(error.kind, ERROR_CANCELLED);
    sandbox_destroy(sandbox);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
}

static void a_busy_helper_dies_with_its_parent(void **) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    pid_t parent = fork();
    if (!parent) {
        limits.child_seconds = 3600;
        Sandbox *sandbox = sandbox_start(HELPER, &(Error){});
        sandbox_call(sandbox, CALL("id"), &(Buffer){}, &(Error){});
        sandbox_send(sandbox, CALL("spin"), &(Error){});
        _exit(0);
    }
    int status;
    waitpid(parent, &status, 0);
    alarm(60);
    assert_true(wait(&status) > 0);
    alarm(0);
    assert_int_equal(WTERMSIG(status), SIGKILL);
}

static void *start_and_destroy(void *error) {
    sandbox_destroy(sandbox_start(HELPER, error));
    return NULL;
}

static ErrorKind start_on_another_thread(void) {
    Error error = {};
    pthread_t thread;
    pthread_create(&thread, NULL, start_and_destroy, &error);
    pthread_join(thread, NULL);
    return error.kind;
}

static void threads_take_turns(void **) {
    Limits usual = limits;
    limits.child_seconds = 1;
    limits.child_turns = 1;
    Sandbox *first = sandbox_start(HELPER, &(Error){}), *second = sandbox_start(HELPER, &(Error){});
    assert_non_null(second);
    sandbox_destroy(first);
    assert_int_equal(start_on_another_thread(), ERROR_BUSY);
    limits.child_turns = 2;
    assert_int_equal(start_on_another_thread(), ERROR_NONE);
    sandbox_destroy(second);
    limits.child_turns = 1;
    assert_int_equal(start_on_another_thread(), ERROR_NONE);
    limits = usual;
}

static void a_missing_helper_is_named(void **) {
    Error error = {};
    assert_null(sandbox_start("absent", &error));
    assert_non_null(strstr(error.message, "shadercast-absent"));
}

static long id_of_helper_for(MemoryAccount *account) {
    Buffer reply = {};
    memory_enter(account);
    assert_true(sandbox_run(HELPER, CALL("id"), &reply, &(Error){}));
    long id = strtol(reply.bytes, NULL, 10);
    buffer_destroy(&reply);
    return id;
}

static void a_helper_is_used_again_only_by_its_own_request(void **) {
    MemoryAccount first = {.id = 1}, second = {.id = 2};
    sandbox_keep_idle();
    long id = id_of_helper_for(&first);
    assert_int_not_equal(id_of_helper_for(&second), id);
    assert_int_not_equal(id_of_helper_for(NULL), id);
    assert_int_equal(id_of_helper_for(&first), id);
    expect_error(CALL("refuse"), ERROR_CONTENT, "no good");
    assert_int_not_equal(id_of_helper_for(&first), id);
    memory_enter(NULL);
    sandbox_dismiss(1);
    sandbox_dismiss(2);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
}

static void *do_nothing(void *) { return NULL; }

// Gives the number of the first rule that is broken, or 0.
static int try_drawing_rules(void) {
    int ends[2];
    pthread_t thread;
    char *page = mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    int lifeline = open("/dev/null", O_RDONLY);
    if (lifeline < 0 || dup2(lifeline, WIRE_LIFELINE) < 0 || !confine_drawing_process(&(Error){})) return 1;
    if (open("/dev/null", O_RDONLY) >= 0) return 2;
    if (socket(AF_UNIX, SOCK_STREAM, 0) >= 0 || !socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0, ends)) return 3;
    if (fork() >= 0 || !kill(getppid(), 0)) return 4;
    if (!mprotect(page, 1, PROT_READ | PROT_WRITE | PROT_EXEC) || mprotect(page, 1, PROT_READ | PROT_EXEC)) return 5;
    return pthread_create(&thread, NULL, do_nothing, NULL) || pthread_join(thread, NULL) ? 6 : 0;
}

static void the_drawing_process_has_threads_and_code_but_no_way_out(void **) {
    if (CONFINE_SANITIZED) skip();
    pid_t child = fork();
    if (!child) _exit(try_drawing_rules());
    int status;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(large_files_cross_both_ways),
        cmocka_unit_test(look_ups_reach_the_parent),
        cmocka_unit_test(errors_arrive_whole),
        cmocka_unit_test(calls_go_on_after_a_refusal_but_not_a_crash),
        cmocka_unit_test(no_files_network_processes_or_new_code),
        cmocka_unit_test(nothing_is_inherited),
        cmocka_unit_test(crashes_and_lies_name_the_file),
        cmocka_unit_test(memory_is_limited),
        cmocka_unit_test(time_is_limited),
        cmocka_unit_test(a_call_can_be_stopped),
        cmocka_unit_test(a_busy_helper_dies_with_its_parent),
        cmocka_unit_test(threads_take_turns),
        cmocka_unit_test(a_missing_helper_is_named),
        cmocka_unit_test(the_drawing_process_has_threads_and_code_but_no_way_out),
        cmocka_unit_test(a_helper_is_used_again_only_by_its_own_request),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

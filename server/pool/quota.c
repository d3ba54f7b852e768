// Reads CPU and memory quotas from cgroup v2 and v1, for a process's own group and those above it.
#include "server/pool/quota.h"

#include "renderer/base/limits.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Reads up to two numbers; "max", or a missing file, leaves zeros.
static void read_numbers(const char *folder, const char *name, long numbers[2]) {
    char path[PATH_MAX + 32], line[64] = "", *rest;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (file) {
        if (!fgets(line, sizeof line, file)) line[0] = 0;
        fclose(file);
    }
    numbers[0] = strtol(line, &rest, 10);
    numbers[1] = strtol(rest, NULL, 10);
}

typedef uint64_t QuotaReader(const char *folder, bool unified);

static uint64_t read_cores(const char *folder, bool unified) {
    long quota[2], period[2];
    read_numbers(folder, unified ? "cpu.max" : "cpu.cfs_quota_us", quota);
    if (unified) period[0] = quota[1];
    if (!unified) read_numbers(folder, "cpu.cfs_period_us", period);
    return quota[0] > 0 && period[0] > 0 ? (quota[0] + period[0] - 1) / period[0] : 0;
}

static uint64_t read_memory(const char *folder, bool unified) {
    long bytes[2];
    read_numbers(folder, unified ? "memory.max" : "memory.limit_in_bytes", bytes);
    return bytes[0];
}

static bool is_listed(const char *wanted, char *controllers) {
    for (char *name; (name = strsep(&controllers, ","));)
        if (!strcmp(name, wanted)) return true;
    return false;
}

static uint64_t tightest(Cgroups cgroups, const char *controller, QuotaReader *read_quota) {
    FILE *file = fopen(cgroups.membership, "re");
    if (!file) return 0;
    uint64_t least = 0;
    for (char line[1024]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = 0;
        char *group = line;
        strsep(&group, ":");
        char *controllers = strsep(&group, ":");
        bool unified = group && !*controllers;
        if (!group || (!unified && !is_listed(controller, controllers))) continue;
        for (char *end = strchr(group, 0); end; end = strrchr(group, '/')) {
            *end = 0;
            char folder[PATH_MAX];
            snprintf(folder, sizeof folder, "%s/%s%s", cgroups.mount, unified ? "" : controller, group);
            uint64_t quota = read_quota(folder, unified);
            if (quota && (!least || quota < least)) least = quota;
        }
    }
    fclose(file);
    return least;
}

uint64_t quota_cores(Cgroups cgroups) { return tightest(cgroups, "cpu", read_cores); }
uint64_t quota_memory(Cgroups cgroups) { return tightest(cgroups, "memory", read_memory); }

uint64_t quota_room(void) {
    long pages = sysconf(_SC_PHYS_PAGES);
    uint64_t machine = pages > 0 ? (uint64_t)pages * (uint64_t)getpagesize() : 0, quota = quota_memory(OWN_CGROUPS);
    return quota && (!machine || quota < machine) ? quota : machine;
}

// A fifth is left for what is not counted: code, stacks, small allocations, and the heap's gaps.
uint64_t quota_fit_limits(uint64_t room, uint64_t taken) {
    double free_room = (double)(room - (taken < room / 2 ? taken : room / 2)) * 0.8;
    double scale = free_room / ((double)limits.memory + (double)limits.cache_memory + (double)limits.child_memory);
    if (!room || scale >= 1) return limits.child_memory;
    limits.memory = (uint64_t)((double)limits.memory * scale);
    limits.cache_memory = (uint64_t)((double)limits.cache_memory * scale);
    return (uint64_t)((double)limits.child_memory * scale);
}

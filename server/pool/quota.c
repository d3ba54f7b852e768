// Reads CPU quotas from cgroup v2 and v1, for a process's own group and those above it.
#include "server/pool/quota.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    numbers[1] = strtol(rest, nullptr, 10);
}

static unsigned folder_cores(const char *folder, bool unified) {
    long quota[2], period[2];
    read_numbers(folder, unified ? "cpu.max" : "cpu.cfs_quota_us", quota);
    if (unified) period[0] = quota[1];
    if (!unified) read_numbers(folder, "cpu.cfs_period_us", period);
    return quota[0] > 0 && period[0] > 0 ? (unsigned)((quota[0] + period[0] - 1) / period[0]) : 0;
}

static unsigned tighter(unsigned a, unsigned b) { return a && (!b || a < b) ? a : b; }

static unsigned group_cores(const char *mount, char *group, bool unified) {
    unsigned cores = 0;
    for (;;) {
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%s%s%s", mount, unified ? "" : "/cpu", group);
        cores = tighter(cores, folder_cores(folder, unified));
        char *slash = strrchr(group, '/');
        if (!slash) return cores;
        *slash = 0;
    }
}

static bool lists_cpu(char *controllers) {
    for (char *name; (name = strsep(&controllers, ","));)
        if (!strcmp(name, "cpu")) return true;
    return false;
}

unsigned quota_cores(const char *membership, const char *mount) {
    FILE *file = fopen(membership, "re");
    if (!file) return 0;
    unsigned cores = 0;
    for (char line[1024]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = 0;
        char *group = line;
        strsep(&group, ":");
        char *controllers = strsep(&group, ":");
        if (!group) continue;
        bool unified = !*controllers;
        if (unified || lists_cpu(controllers)) cores = tighter(cores, group_cores(mount, group, unified));
    }
    fclose(file);
    return cores;
}

// What a process's control group allows it, which libuv's counts of cores and memory ignore.
#pragma once

#include <stdint.h>

// Where to look: a file in the format of /proc/self/cgroup, and the folder where the groups are mounted.
typedef struct Cgroups {
    const char *membership, *mount;
} Cgroups;

#define OWN_CGROUPS ((Cgroups){"/proc/self/cgroup", "/sys/fs/cgroup"})

// Each gives the tightest quota of the group and those above it, or 0 when there is none. Cores are rounded up.
uint64_t quota_cores(Cgroups cgroups);
uint64_t quota_memory(Cgroups cgroups);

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

// The memory of this container, or else of the machine; 0 when neither can be told.
uint64_t quota_room(void);
// Lowers the limits on requests' memory and the cache's, in proportion, until they and the helpers' fit in `room`
// beside what is `taken` already. Gives what all the helpers may have between them.
uint64_t quota_fit_limits(uint64_t room, uint64_t taken);

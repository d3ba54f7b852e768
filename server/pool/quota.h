// The CPU quota of a control group, which libuv's count of cores ignores.
#pragma once

// Whole cores, rounded up, that the tightest quota allows; 0 when there is none. `membership` is a file in the format
// of /proc/self/cgroup, and `mount` is where the groups are mounted.
unsigned quota_cores(const char *membership, const char *mount);

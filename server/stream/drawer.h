// The drawing process, as the front sees it. It is started again whenever it dies, and streams carry on where they
// were. All of this happens on the loop's thread, and keeps the loop alive only while there are streams.
#pragma once

#include "server/link/protocol.h"
#include "server/pool/pool.h"
#include "server/stream/budget.h"

typedef struct Drawer Drawer;

typedef struct DrawerSettings {
    Pool *pool; // For errands. It needs no workers.
    unsigned workers;
    uint64_t requests; // As for pool_create.
    Budget *budget;    // Optional: shared with the holders of bodies.
    bool is_patient;   // A stream that finds no room waits until it is alone, instead of failing with ERROR_BUSY.
    // Optional: told why each drawing process ended before its time.
    void (*died)(const char *cause);
} DrawerSettings;

// One to a process, and before its other threads are at work. It first lowers the limits on memory to fit the machine
// or the container. If the drawing process cannot start, it is the streams that fail.
Drawer *drawer_create(const DrawerSettings *settings, Error *error);
// Once all streams have ended. The loop must then run again. Takes NULL.
void drawer_destroy(Drawer *drawer);

// False once a drawing process has failed to start.
bool drawer_is_alive(const Drawer *drawer);

// For both processes together.
typedef struct DrawerStatistics {
    CacheStatistics cache;
    ShaderStatistics shaders;
    uint64_t restarts, resident_bytes;
    double cpu_seconds;
    unsigned workers;
} DrawerStatistics;
DrawerStatistics drawer_statistics(const Drawer *drawer);

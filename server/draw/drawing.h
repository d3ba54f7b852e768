// This process's half of a stream: it loads the scene, then draws and encodes frames side by side on the pool, and
// announces their pieces in order. Its memory does not depend on the number of frames, since a piece that has not been
// released holds back the frames behind it. A live stream is paced by the clock, and skips frames to keep up.
#pragma once

#include "server/draw/studio.h"

// Carries out an order. False when memory has run out for even that.
bool drawing_obey(Studio *studio, MessageHead head, Reader body);
void drawing_cancel_all(Studio *studio);

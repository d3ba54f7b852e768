// JPEG frames as a multipart/x-mixed-replace reply, in the form that browsers, ffmpeg and OpenCV all play.
#pragma once

#include "server/http/exchange.h"

typedef struct Mjpeg {
    bool begun, headers_ahead;
    char head[96];
} Mjpeg;

// Begins the reply. `mjpeg` must last as long as the exchange.
void mjpeg_begin(Mjpeg *mjpeg, Exchange *exchange, bool endless);
// As exchange_send. The `last` frame also ends the reply.
void mjpeg_send(Mjpeg *mjpeg, Exchange *exchange, Span jpeg, bool last);

// Multipart framing. Firefox shows a frame once it has seen the boundary after it, so that always follows at once.
// Chromium waits for the next part's headers too, so it gets those ahead of time, which rules out Content-Length.
#include "server/http/mjpeg.h"

#include <stdio.h>
#include <string.h>

#define BOUNDARY "--frame"
#define PART_TYPE "Content-Type: image/jpeg\r\n"

void mjpeg_begin(Mjpeg *mjpeg, Exchange *exchange, bool endless) {
    const char *agent = exchange_header(exchange, "User-Agent");
    *mjpeg = (Mjpeg){.headers_ahead = endless && agent && strstr(agent, "Chrome/")};
    exchange_stream(exchange, "multipart/x-mixed-replace; boundary=frame", EXCHANGE_SIZE_UNKNOWN, endless);
}

void mjpeg_send(Mjpeg *mjpeg, Exchange *exchange, Span jpeg, bool last) {
    const char *opening = mjpeg->begun ? "" : BOUNDARY "\r\n", *tail = "\r\n" BOUNDARY "\r\n";
    if (mjpeg->headers_ahead) {
        snprintf(mjpeg->head, sizeof mjpeg->head, "%s%s", opening, mjpeg->begun ? "" : PART_TYPE "\r\n");
        tail = "\r\n" BOUNDARY "\r\n" PART_TYPE "\r\n";
    } else {
        snprintf(mjpeg->head, sizeof mjpeg->head, "%s" PART_TYPE "Content-Length: %zu\r\n\r\n", opening, jpeg.size);
    }
    if (last) tail = "\r\n" BOUNDARY "--\r\n";
    mjpeg->begun = true;
    exchange_send(exchange, (Span[]){{mjpeg->head, strlen(mjpeg->head)}, jpeg, {tail, strlen(tail)}});
    if (last) exchange_end(exchange);
}

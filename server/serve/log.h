// One line of JSON for each request, on standard error.
#pragma once

#include "server/http/exchange.h"

// Gives the exchange its id, which is the client's X-Request-Id if that is a plain word, and puts it in the reply.
void log_identify(Exchange *exchange);
// False when the line was dropped because writing it would have blocked.
bool log_exchange(const Exchange *exchange);
// A line about the server itself, with only `time` and `error`. It is written even with --quiet.
[[gnu::format(printf, 1, 2)]] void log_remark(const char *format, ...);

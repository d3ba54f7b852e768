// Who may use the service: by the page that a browser is acting for, by token, and by signed URL.
#pragma once

#include "server/http/exchange.h"

typedef struct Access {
    const char *token; // NULL when none is needed.
    bool public;
    const char *const *origins; // Allowed besides loopback ones; "*" is all of them.
    size_t origin_count;
    uint8_t key[32]; // Signs URLs.
} Access;

enum { ACCESS_TOKEN_SIZE = 33 };
void access_make_token(char token[static ACCESS_TOKEN_SIZE]);
// Call it once the other fields are set. The key follows from the token, so replicas accept one another's URLs.
void access_derive_key(Access *access);

// Each of these replies with the refusal when it returns false. The first also adds the reply's CORS headers.
bool access_check_origin(const Access *access, Exchange *exchange);
bool access_check_token(const Access *access, Exchange *exchange);
void access_answer_preflight(Exchange *exchange, const char *methods);

// Whether a query's field is a credential, rather than part of the request.
bool access_owns_field(const char *name);
// Adds an expiry time and a signature to a URL's path and query.
void access_sign(const Access *access, Buffer *target, int64_t expires);
// How long the exchange's URL is still good for, when it has a valid signature; otherwise negative.
int64_t access_seconds_signed(const Access *access, const Exchange *exchange);

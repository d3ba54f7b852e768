// With neither a token nor --public, only this machine can connect, and the danger is a web page in its browser. So
// Host must be a loopback name, against DNS rebinding, and the page's origin a loopback one or one that was allowed.
#include "server/serve/access.h"

#include <arpa/inet.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

static const char SIGNATURE[] = "&signature=";
enum { SIGNATURE_SIZE = 2 * crypto_auth_BYTES + 1 };

void access_make_token(char token[static ACCESS_TOKEN_SIZE]) {
    uint8_t secret[ACCESS_TOKEN_SIZE / 2];
    randombytes_buf(secret, sizeof secret);
    sodium_bin2hex(token, ACCESS_TOKEN_SIZE, secret, sizeof secret);
}

static void derive_key(uint8_t key[static crypto_auth_KEYBYTES], const char *token) {
    static const uint8_t PURPOSE[] = "shadercast signed URL";
    crypto_generichash(key, crypto_auth_KEYBYTES, (const uint8_t *)token, strlen(token), PURPOSE, sizeof PURPOSE);
}

void access_derive_key(Access *access) {
    static_assert(sizeof access->key == crypto_auth_KEYBYTES);
    if (access->token) {
        derive_key(access->key, access->token);
    } else {
        crypto_auth_keygen(access->key);
    }
}

static Span origin_of(const char *url) {
    const char *slashes = strstr(url, "://");
    const char *authority = slashes ? slashes + 3 : url;
    return (Span){url, (size_t)(authority - url) + strcspn(authority, "/?#")};
}

// The host in an origin or a Host header, without its port.
static Span host_of(const char *text) {
    const char *slashes = text + strcspn(text, ":/?#");
    const char *host = strncmp(slashes, "://", 3) ? text : slashes + 3;
    const char *bracket = *host == '[' ? strchr(host, ']') : NULL;
    return (Span){host, bracket ? (size_t)(bracket + 1 - host) : strcspn(host, ":/?#")};
}

static bool same_name(Span a, Span b) { return a.size == b.size && !strncasecmp(a.bytes, b.bytes, a.size); }

static bool is_loopback(Span host) {
    char name[256];
    if (host.size >= sizeof name) return false;
    snprintf(name, sizeof name, "%.*s", (int)host.size, host.bytes);
    const char *dot = strrchr(name, '.');
    struct in_addr address;
    if (inet_pton(AF_INET, name, &address) == 1) return ntohl(address.s_addr) >> 24 == IN_LOOPBACKNET;
    return !strcasecmp(dot ? dot + 1 : name, "localhost") || !strcmp(name, "[::1]");
}

static bool allows_host(const Access *access, const char *header) {
    Span host = host_of(header);
    for (size_t i = 0; i < access->origin_count; i++)
        if (same_name(host, host_of(access->origins[i]))) return true;
    return is_loopback(host);
}

static bool allows_page(const Access *access, const char *url) {
    for (size_t i = 0; i < access->origin_count; i++)
        if (!strcmp(access->origins[i], "*") || same_name(origin_of(url), origin_of(access->origins[i]))) return true;
    return (access->public && !access->origin_count) || is_loopback(host_of(url));
}

// The page that a browser is acting for, if it says. Following a link is the user's own act.
static const char *acting_page(const Exchange *exchange) {
    const char *origin = exchange_header(exchange, "Origin"),
               *destination = exchange_header(exchange, "Sec-Fetch-Dest");
    if (origin) return origin;
    return destination && !strcmp(destination, "document") ? NULL : exchange_header(exchange, "Referer");
}

bool access_check_origin(const Access *access, Exchange *exchange) {
    const char *host = exchange->host.bytes, *origin = exchange_header(exchange, "Origin");
    bool local = !access->token && !access->public;
    if (local && host && !allows_host(access, host)) {
        exchange_refuse(exchange, 403, "the Host %.*s is not a loopback name; see --allow-origin, --token and --public",
                        (int)exchange->host.size, host);
        return false;
    }
    const char *page = local ? acting_page(exchange) : NULL;
    if (page && !allows_page(access, page)) {
        exchange_refuse(exchange, 403, "pages from the origin %.*s may not use this server; see --allow-origin",
                        (int)origin_of(page).size, page);
        return false;
    }
    exchange_add_header(exchange, "Vary", "Origin");
    if (origin && allows_page(access, origin)) {
        exchange_add_header(exchange, "Access-Control-Allow-Origin", "%s", origin);
        exchange_add_header(exchange, "Access-Control-Expose-Headers",
                            "ETag, Location, Retry-After, Server-Timing, Shadercast-Time, Shadercast-Viewers, "
                            "Shadercast-Warning, X-Request-Id");
    }
    return true;
}

void access_answer_preflight(Exchange *exchange, const char *methods) {
    exchange_add_header(exchange, "Allow", "%s", methods);
    exchange_add_header(exchange, "Access-Control-Allow-Methods", "%s", methods);
    exchange_add_header(exchange, "Access-Control-Allow-Headers",
                        "Authorization, Content-Type, If-None-Match, X-Request-Id");
    exchange_add_header(exchange, "Access-Control-Max-Age", "600");
    exchange_reply(exchange, 204, NULL, (Span){""});
}

bool access_owns_field(const char *name) {
    return !strcmp(name, "token") || !strcmp(name, "expires") || !strcmp(name, "signature");
}

static void sign(const Access *access, Span target, char signature[static SIGNATURE_SIZE]) {
    uint8_t code[crypto_auth_BYTES];
    crypto_auth(code, (const uint8_t *)target.bytes, target.size, access->key);
    sodium_bin2hex(signature, SIGNATURE_SIZE, code, sizeof code);
}

void access_sign(const Access *access, Buffer *target, int64_t expires) {
    if (target->failed) return;
    buffer_format(target, "%cexpires=%" PRId64, strchr(target->bytes, '?') ? '&' : '?', expires);
    char signature[SIGNATURE_SIZE];
    sign(access, (Span){target->bytes, target->size}, signature);
    buffer_format(target, "%s%s", SIGNATURE, signature);
}

// Of a URL whose signature matches.
static int64_t seconds_left(const Exchange *exchange) {
    const char *target = exchange->target, *expires = memrchr(target, '=', (size_t)(strrchr(target, '&') - target));
    return strtoll(expires + 1, NULL, 10) - time(NULL);
}

// The signature ends the target and covers all before it, and the expiry time comes just before that.
static const char *signature_fault(const Access *access, const Exchange *exchange) {
    const char *target = exchange->target, *given = strrchr(target, '&');
    if (!given || strncmp(given, SIGNATURE, strlen(SIGNATURE)) != 0) return "the signature must end the URL";
    Span covered = {target, (size_t)(given - target)};
    given += strlen(SIGNATURE);
    char signature[SIGNATURE_SIZE];
    sign(access, covered, signature);
    if (strlen(given) + 1 != SIGNATURE_SIZE || sodium_memcmp(given, signature, SIGNATURE_SIZE))
        return "the URL's signature does not match it";
    if (seconds_left(exchange) < 0) return "the signed URL has expired";
    bool reads = !strcmp(exchange->method, "GET") || !strcmp(exchange->method, "HEAD");
    return reads && !exchange->has_body ? NULL : "a signed URL is only for GET, with no body";
}

int64_t access_seconds_signed(const Access *access, const Exchange *exchange) {
    return exchange_query(exchange, "signature") && !signature_fault(access, exchange) ? seconds_left(exchange) : -1;
}

static bool is_token(const Access *access, const char *text) {
    if (!text) return false;
    uint8_t key[sizeof access->key];
    derive_key(key, text);
    return !sodium_memcmp(key, access->key, sizeof key);
}

bool access_check_token(const Access *access, Exchange *exchange) {
    if (!access->token) return true;
    const char *header = exchange_header(exchange, "Authorization"), *field = exchange_query(exchange, "token");
    const char *bearer = header && !strncasecmp(header, "Bearer ", 7) ? header + 7 : NULL;
    if (is_token(access, bearer) || is_token(access, field)) return true;
    const char *fault = exchange_query(exchange, "signature") ? signature_fault(access, exchange)
                        : bearer || field
                            ? "the token is wrong"
                            : "this server needs its token, as `Authorization: Bearer TOKEN` or `?token=TOKEN`";
    if (!fault) return true;
    exchange_add_header(exchange, "WWW-Authenticate", "Bearer");
    exchange_refuse(exchange, 401, "%s", fault);
    return false;
}

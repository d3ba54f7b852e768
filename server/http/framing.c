// What RFC 9112 asks of a request's line and headers, and libmicrohttpd does not check.
#include "server/http/connection.h"

#include <string.h>
#include <strings.h>

static size_t scheme_size(const char *target) {
    return !strncasecmp(target, "http://", 7) ? 7 : !strncasecmp(target, "https://", 8) ? 8 : 0;
}

// In the absolute form, the target's authority stands in for Host.
void framing_read_target(Exchange *exchange) {
    const char *host = exchange_header(exchange, "Host");
    if (host) exchange->host = (Span){host, strlen(host)};
    size_t scheme = scheme_size(exchange->target);
    if (!scheme || scheme != scheme_size(exchange->path)) return;
    exchange->host = (Span){exchange->target + scheme, strcspn(exchange->target + scheme, "/?")};
    exchange->target = exchange->host.bytes + exchange->host.size;
    exchange->path = strchr(exchange->path + scheme, '/');
    if (!exchange->path) exchange->path = "/";
}

static bool is_host(Span host) {
    return strspn(host.bytes, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~!$&'()*+,;=%:[]") >=
           host.size;
}

typedef struct HeaderTally {
    unsigned hosts, codings;
    const char *length;
    bool lengths_differ, has_bad_name;
} HeaderTally;

static enum MHD_Result tally_header(void *context, enum MHD_ValueKind, const char *name, const char *value) {
    HeaderTally *tally = context;
    tally->hosts += !strcasecmp(name, "Host");
    tally->codings += !strcasecmp(name, "Transfer-Encoding");
    tally->has_bad_name |= strpbrk(name, " \t") != NULL;
    if (strcasecmp(name, "Content-Length") != 0 || !value) return MHD_YES;
    tally->lengths_differ |= tally->length && strcmp(tally->length, value) != 0;
    tally->length = value;
    return MHD_YES;
}

const char *framing_fault(const Exchange *exchange) {
    HeaderTally tally = {};
    MHD_get_connection_values(exchange->connection->mhd, MHD_HEADER_KIND, tally_header, &tally);
    const char *coding = exchange_header(exchange, "Transfer-Encoding");
    if (tally.has_bad_name) return "a header's name holds a space";
    if (tally.hosts > 1 || (!tally.hosts && exchange->connection->takes_interim))
        return "a request must have one Host header";
    if (exchange->host.bytes && !is_host(exchange->host)) return "the Host is not a host's name";
    if (tally.lengths_differ) return "the request has Content-Length headers that differ";
    if (tally.length && coding) return "the request has both Content-Length and Transfer-Encoding";
    return tally.codings > 1 || (coding && strcasecmp(coding, "chunked") != 0)
               ? "the only Transfer-Encoding that can be read is chunked"
               : NULL;
}

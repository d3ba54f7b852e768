// Numbers and bytes that models keep as text.
#include "renderer/import/model/assemble/importer.h"

#include <sodium/utils.h>
#include <stdlib.h>

// A model is millions of short decimals, for which strtod would take most of the time. Up to 15 digits are exact in a
// double, as is the power of ten, so one division rounds as strtod does.
double text_number(const char *text, const char **end) {
    static const double TENS[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const char *at = text + (*text == '-'), *point = NULL;
    uint64_t digits = 0;
    size_t count = 0;
    for (;; at++) {
        if (*at >= '0' && *at <= '9')
            digits = 10 * digits + (uint64_t)(*at - '0'), count++;
        else if (*at == '.' && !point)
            point = at;
        else
            break;
    }
    *end = at;
    if ((unsigned char)*text <= ' ') return 0;
    if (!count || count >= COUNT_OF(TENS) || *at == 'e' || *at == 'E') return strtod(text, (char **)end);
    double value = (double)digits / TENS[point ? at - point - 1 : 0];
    return *text == '-' ? -value : value;
}

bool base64_append(const char *digits, size_t length, char *into, size_t *size) {
    size_t added = 0;
    bool sound = !sodium_base642bin((unsigned char *)into + *size, length, digits, length, " \t\r\n=", &added, NULL,
                                    sodium_base64_VARIANT_ORIGINAL_NO_PADDING);
    *size += added;
    return sound;
}

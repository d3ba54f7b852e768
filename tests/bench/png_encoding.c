// Times our PNG encoder against stb_image_write as shipped, on one raw frame from standard input:
//     shadercast render water --width 1920 --height 1080 --format rgba -o - | build/bench_png_encoding 1920 1080
#include "renderer/encode/encode.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>

typedef struct Result {
    double milliseconds;
    size_t size;
} Result;

static size_t encode_stock(const Encoding *encoding, const uint8_t *pixels) {
    int size = 0;
    free(stbi_write_png_to_mem(pixels, 0, (int)encoding->width, (int)encoding->height, 4, &size));
    return (size_t)size;
}

static size_t encode_ours(const Encoding *encoding, const uint8_t *pixels) {
    Buffer out = {};
    encode_png(encoding, pixels, &out, &(Error){});
    size_t size = out.size;
    buffer_destroy(&out);
    return size;
}

// The least CPU time of several runs.
static Result measure(typeof(encode_ours) *encode, const Encoding *encoding, const uint8_t *pixels) {
    Result result = {INFINITY};
    for (int run = 0; run < 7; run++) {
        clock_t start = clock();
        result.size = encode(encoding, pixels);
        result.milliseconds = fmin(result.milliseconds, (double)(clock() - start) * 1e3 / CLOCKS_PER_SEC);
    }
    return result;
}

int main(int count, char **words) {
    Encoding encoding = {.format = FORMAT_PNG,
                         .width = count == 3 ? atoi(words[1]) : 0,
                         .height = count == 3 ? atoi(words[2]) : 0,
                         .frames = 1};
    size_t size = (size_t)encoding.width * encoding.height * 4;
    uint8_t *pixels = size ? malloc(size) : NULL;
    if (!pixels || fread(pixels, size, 1, stdin) != 1) {
        fprintf(stderr, "usage: %s WIDTH HEIGHT < FRAME.rgba\n", words[0]);
        free(pixels);
        return 2;
    }
    Result stock = measure(encode_stock, &encoding, pixels), ours = measure(encode_ours, &encoding, pixels);
    printf("stock %.1f ms, %zu bytes; ours %.2f ms, %zu bytes: %.1fx the speed, %.0f%% of the size\n",
           stock.milliseconds, stock.size, ours.milliseconds, ours.size, stock.milliseconds / ours.milliseconds,
           100.0 * (double)ours.size / (double)stock.size);
    free(pixels);
}

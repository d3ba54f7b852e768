// The level of a frequency band, from one Fourier transform of the sound around a time.
#include "renderer/scene/property.h"

#include <kiss_fftr.h>
#include <stdlib.h>

// A power of two that spans 40 to 80 ms: short enough to follow a beat, and long enough to tell bass notes apart.
static int window_size(double sample_rate) {
    int size = 64;
    while (size < sample_rate * 0.04 && size < 1 << 16) size *= 2;
    return size;
}

// Applies a Hann window to the samples from `first`.
static void cut_window(const AudioBand *band, int64_t first, int size, float *window) {
    for (int i = 0; i < size; i++) {
        int64_t at = first + i;
        double sample = at >= 0 && at < (int64_t)band->sample_count ? band->samples[at] : 0;
        window[i] = (float)(sample * (0.5 - 0.5 * maths_cos_degrees(360.0 * i / size)));
    }
}

// A bin at the band's edge counts by the share of it that is inside.
static double band_energy(const AudioBand *band, const kiss_fft_cpx *bins, int size) {
    double low = band->low_hertz * size / band->sample_rate, high = band->high_hertz * size / band->sample_rate;
    double energy = 0;
    for (int i = 0; i <= size / 2; i++) {
        double share = fmin(high, i + 0.5) - fmax(low, i - 0.5);
        if (share > 0) energy += share * ((double)bins[i].r * bins[i].r + (double)bins[i].i * bins[i].i);
    }
    return energy;
}

bool audio_band_level(const AudioBand *band, double time, float *level) {
    double centre = floor(time * band->sample_rate);
    *level = 0;
    if (!(centre >= 0 && centre < (double)band->sample_count)) return true;

    int size = window_size(band->sample_rate);
    kiss_fftr_cfg transform = kiss_fftr_alloc(size, false, NULL, NULL);
    float *window = malloc(size * sizeof *window);
    kiss_fft_cpx *bins = malloc((size / 2 + 1) * sizeof *bins);
    bool allocated = transform && window && bins;
    if (allocated) {
        cut_window(band, (int64_t)centre - size / 2, size, window);
        kiss_fftr(transform, window, bins);
        // By Parseval's theorem, a windowed sine of amplitude A puts (3 / 32) (A size)^2 into these bins.
        *level = (float)(sqrt(band_energy(band, bins, size) * 32 / 3) / size);
    }
    kiss_fftr_free(transform);
    free(window);
    free(bins);
    return allocated;
}

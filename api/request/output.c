// The output's defaults and limits.
#include "api/request/output.h"

#include "api/request/fields.h"
#include "renderer/base/limits.h"
#include "renderer/raster/raster.h"

#include <math.h>

static double frames_in(double seconds, double fps) { return fmax(1, round(seconds * fps)); }

static bool read_frames(const RequestFields *fields, Output *output, Error *error) {
    Encoding *encoding = &output->encoding;
    double turntable = fields->turntable, duration = FIELD_OR(fields, duration, turntable);
    if (turntable) output->turn_seconds = frames_in(turntable, encoding->fps) / encoding->fps;
    double frames = duration ? frames_in(duration, encoding->fps) : encoding->format != FORMAT_MJPEG;
    frames = FIELD_OR(fields, frames, frames);
    if (!limit_check(&limits.frames, (uint64_t)frames, ERROR_REQUEST, "the animation", error))
        return error_point_to(error, "/%s",
                              fields->has.frames     ? "frames"
                              : fields->has.duration ? "duration"
                                                     : "turntable");
    encoding->frames = (uint32_t)fmin(frames, UINT32_MAX);
    bool is_animation =
        encoding->format == FORMAT_APNG || encoding->format == FORMAT_WEBP || encoding->format == FORMAT_GIF;
    output->follows_clips = is_animation && !duration && !fields->has.frames;
    return true;
}

bool output_read(const RequestFields *fields, bool as_stills, Output *output, Error *error) {
    *output = (Output){
        .encoding = {.format = format_find(fields->format),
                     .width = fields->width,
                     .height = fields->height,
                     .fps = fields->fps,
                     .quality = fields->quality},
        .samples = fields->samples,
        .time = fields->time,
        .speed = fields->speed,
        .strict = fields->strict,
    };
    const Encoding *encoding = &output->encoding;
    if (!limit_check(&limits.pixels, (uint64_t)encoding->width * encoding->height, ERROR_REQUEST, "width x height",
                     error))
        return error_point_to(error, encoding->width >= encoding->height ? "/width" : "/height");
    if (encoding->width > RASTER_MAX_SIDE || encoding->height > RASTER_MAX_SIDE) {
        error_set(error, ERROR_REQUEST, "a picture's side is over the limit of %d pixels", RASTER_MAX_SIDE);
        return error_point_to(error, encoding->width > RASTER_MAX_SIDE ? "/width" : "/height");
    }
    if (!read_frames(fields, output, error)) return false;
    Encoding piece = *encoding;
    if (as_stills) piece.frames = 1;
    output->follows_clips &= !as_stills;
    return encode_check(&piece, error);
}

bool output_fit_clips(const Output *output, double clip_seconds, Encoding *encoding, Error *error) {
    if (!output->follows_clips || output->speed == 0) return true;
    double frames = fmin(frames_in(clip_seconds / fabs(output->speed), encoding->fps), UINT32_MAX);
    encoding->frames = (uint32_t)frames;
    return limit_check(&limits.frames, (uint64_t)frames, ERROR_REQUEST, "one loop of the animation", error) &&
           encode_check(encoding, error);
}

Output output_sampled(const Output *still) {
    Output output = *still;
    output.is_sampled = true;
    output.follows_clips = false;
    output.encoding.format = FORMAT_APNG;
    output.encoding.frames = COUNT_OF(OUTPUT_SAMPLE_SECONDS);
    output.encoding.fps = 2;
    return output;
}

double output_frame_time(const Output *output, uint64_t frame) {
    if (output->is_sampled) return output->time + output->speed * OUTPUT_SAMPLE_SECONDS[frame];
    return output->time + output->speed * ((double)frame / output->encoding.fps);
}

// Works out what a request delivers: its size, format and frames.
#pragma once

#include "api/request/request.h"

bool output_read(const RequestFields *fields, bool as_stills, Output *output, Error *error);
// An animated format with no length lasts one loop of the scene's clips, which only loading tells. Sets `frames`.
bool output_fit_clips(const Output *output, double clip_seconds, Encoding *encoding, Error *error);

// PNG and APNG, which unlike the other formats are made in steps: strips, then the piece around them.
#pragma once

#include "renderer/encode/strip.h"

bool png_needs_alpha(const Piece *piece);
void png_assemble(const Piece *piece, bool alpha, const Strip *strips, Buffer *out);

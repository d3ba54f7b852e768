// shadercast-draw: loads, draws and encodes, confined. It is the only process that runs code made from shaders.
#include "server/draw/studio.h"

int main(void) { return studio_run(); }

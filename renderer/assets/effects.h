// The built-in effects: ordinary shaders, each with its staging as data.
//
// The effect NAME is NAME/NAME.shader and NAME/staging.json. The JSON is an object:
//   title, description   for people
//   request              a material request that lacks only the shader; a user's fields are merged over it
//   props                optional: more `objects`, drawn unless the user's request says `props: false` or mesh `screen`
// A file name in either part is a name in `effect_files`.
#pragma once

#include "renderer/library/library.h"

enum { EFFECT_COUNT = 6 };

// In the order in which a gallery shows them.
extern const char *const EFFECT_NAMES[EFFECT_COUNT];

// Each gives NULL when no effect has this name.
const File *effect_shader(const char *name);
const File *effect_staging(const char *name);

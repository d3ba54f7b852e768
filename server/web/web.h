// The preview page, embedded in the binary. It uses only the public HTTP interface.
#pragma once

#include "renderer/base/file.h"

// "index.html", and what it loads by relative address.
extern const FileList web_files;

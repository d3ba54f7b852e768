// What a file's extension promises.
#include "renderer/assets/asset.h"

#include "renderer/base/arena.h"

#include <string.h>
#include <strings.h>

AssetKind asset_kind(const char *name) {
    static const char *const EXTENSIONS[][16] = {
        [ASSET_IMAGE] = {".png", ".jpg", ".jpeg", ".tga", ".bmp", ".psd", ".gif", ".tif", ".tiff", ".hdr", ".exr",
                         ".webp", ".dds", ".psb", ".cubemap"},
        [ASSET_MODEL] = {".obj", ".gltf", ".glb", ".vrm", ".vrma", ".fbx"},
        [ASSET_MESH] = {".asset", ".mesh"},
        [ASSET_MATERIAL] = {".mat"},
        [ASSET_PREFAB] = {".prefab"},
        [ASSET_SCENE] = {".unity"},
        [ASSET_BUNDLE] = {".zip", ".unitypackage"},
        [ASSET_SOUND] = {".wav", ".flac", ".ogg", ".opus", ".mp3", ".aif", ".aiff"},
    };
    const char *extension = strrchr(name, '.');
    for (AssetKind kind = 0; extension && kind < COUNT_OF(EXTENSIONS); kind++)
        for (const char *const *known = EXTENSIONS[kind]; *known; known++)
            if (!strcasecmp(extension, *known)) return kind;
    return ASSET_UNKNOWN;
}

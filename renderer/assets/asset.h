// Users' files, decoded: images, models, Unity materials and import settings, archives and sounds.
//
// Helper programs do the parsing, and everything that they return is checked here. Results are immutable and cached by
// content, so loading a file again costs at most one hash. Calls block. A file that cannot be used is an ERROR_CONTENT
// that names the file and the cause.
#pragma once

#include "renderer/base/file.h"
#include "renderer/formats/document.h"
#include "renderer/formats/image.h"
#include "renderer/formats/model.h"
#include "renderer/raster/texture/texture.h"

#include <stdatomic.h>
#include <stdint.h>

// Keeps alive whatever is loaded through it. One thread at a time may use it; any number may exist at once.
typedef struct Assets Assets;

// `stop` is NULL, or points to an ErrorKind that abandons the call in progress once it is set.
Assets *assets_create(const atomic_int *stop, Error *error);
// Takes NULL.
void assets_destroy(Assets *assets);

typedef enum AssetKind {
    ASSET_UNKNOWN,
    ASSET_IMAGE,
    ASSET_MODEL,
    ASSET_MESH, // Unity's own, or by its extension any other of its assets.
    ASSET_MATERIAL,
    ASSET_PREFAB,
    ASSET_SCENE,
    ASSET_BUNDLE,
    ASSET_SOUND,
} AssetKind;

// By a file's extension, in any letter case.
AssetKind asset_kind(const char *name);

typedef struct NameList {
    const char *const *items;
    size_t count;
} NameList;

// ---- Images: PNG, JPEG, WebP, TGA, BMP, PSD, GIF, TIFF, DDS, OpenEXR and Radiance HDR, told apart by their contents;
// and the textures in Unity's .cubemap and .asset files.

typedef struct ImageAsset {
    const Texture *texture;               // TEXTURE_HDR for an HDR file.
    uint32_t source_width, source_height; // The file's, before any import setting.
    bool has_sampler;                     // Unity's own files do.
    SamplerState sampler;
} ImageAsset;

const ImageAsset *assets_image(Assets *assets, const File *file, ImageOptions options, Error *error);
// Optional: names an image that assets_image will be asked for, with the same file and options, so that
// several files decode at once. Any failure is left for that later call to report.
void assets_prefetch_image(Assets *assets, const File *file, ImageOptions options);
// The bytes of the files that are being decoded, or wait to be.
size_t assets_prefetching_size(const Assets *assets);
// Starts decoding the prefetched images; or refuses at once, by their headers, if together they would not fit in
// memory.
bool assets_expect_images(Assets *assets, Error *error);

// ---- Models: OBJ, glTF, GLB, VRM and FBX.

// `files` supplies side files (.bin, .mtl). Textures are not read here.
const Model *assets_model(Assets *assets, const File *file, ModelOptions options, FileFinder files, Error *error);

// ---- Unity's serialised files, text or binary: materials, prefabs, scenes, clips, settings and .meta files.

const Document *assets_document(Assets *assets, const File *file, Error *error);

bool unity_reference_is_built_in(const UnityReference *reference);
// The ShaderLab name of one of Unity's own shaders, such as "Standard"; NULL for any other reference.
const char *unity_built_in_shader(const UnityReference *reference);

typedef enum SavedKind { SAVED_NUMBER, SAVED_VECTOR, SAVED_TEXTURE } SavedKind;

typedef struct SavedProperty {
    const char *name;
    SavedKind kind;
    float value[4]; // A number; a colour or vector; or a texture's tiling x and y, then its offset x and y.
    UnityReference texture;
} SavedProperty;

typedef struct MaterialAsset {
    const char *name;
    UnityReference shader;
    UnityReference parent; // Of a material variant, which saves only what it overrides.
    int queue;             // -1 for the shader's own.
    NameList keywords;
    NameList disabled_passes;        // LightMode tags, in any letter case.
    const SavedProperty *properties; // Stale ones too, so one name may occur with several kinds.
    size_t property_count;
} MaterialAsset;

// The material of a fileID, or with 0 the file's first.
const MaterialAsset *assets_material(Assets *assets, const File *file, int64_t id, Error *error);

typedef struct NamedReference {
    const char *name;
    UnityReference reference;
} NamedReference;

// What a .meta file says. Whatever it does not say has Unity's default.
typedef struct ImportSettings {
    ImageOptions image; // Set its `gamma` for the project.
    SamplerState sampler;
    // A shader's default textures by property name.
    const NamedReference *references;
    size_t reference_count;
} ImportSettings;

const ImportSettings *assets_import_settings(Assets *assets, const File *meta, Error *error);

// ---- Archives and sounds.

// The files in a zip or unitypackage, the latter under their project paths and with their .meta files. Names are clean
// relative paths. One archive is held to --max-bundle and --max-files; adding several up is the caller's job.
const FileList *assets_bundle(Assets *assets, const File *file, Error *error);

// WAV, FLAC, Ogg, MP3 or AIFF, mixed down to one channel.
typedef struct SoundAsset {
    const float *samples; // Finite; full scale is -1 to 1.
    size_t count;
    uint32_t rate; // Samples a second.
} SoundAsset;

const SoundAsset *assets_sound(Assets *assets, const File *file, Error *error);

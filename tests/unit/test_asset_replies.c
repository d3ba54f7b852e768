// A decoding helper may be taken over by its input. Each real reply is cut short and changed at every byte, and the
// parent must either refuse it or give an asset that is safe to use. The link step routes sandbox_run through here.
#include "renderer/assets/asset.h"
#include "renderer/base/cache/cache.h"
#include "renderer/base/sandbox/sandbox.h"
#include "renderer/formats/mesh.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

static Buffer recorded;
static size_t replayed_size;

typeof(sandbox_run) __real_sandbox_run, __wrap_sandbox_run;

bool __wrap_sandbox_run(const char *name, const SandboxCall *call, Buffer *reply, Error *error) {
    if (!recorded.size) {
        if (!__real_sandbox_run(name, call, &recorded, error)) return false;
        replayed_size = recorded.size;
    }
    buffer_append(reply, recorded.bytes, replayed_size);
    return true;
}

static void use_file(const File *file) {
    assert_true(strlen(file->name) < recorded.size && file->size < recorded.size);
    assert_int_equal(file->bytes[file->size], '\0');
}

static void use_names(NameList names) {
    for (size_t i = 0; i < names.count; i++) assert_true(strlen(names.items[i]) < recorded.size);
}

static bool use_image(Assets *assets, const File *file, Error *error) {
    const ImageAsset *image = assets_image(assets, file, (ImageOptions){}, error);
    if (!image) return false;
    TextureLayout layout = texture_layout(image->texture);
    assert_in_range(4 * (size_t)layout.width * layout.height, 4, recorded.size);
    return true;
}

static bool use_model(Assets *assets, const File *file, Error *error) {
    const Model *model = assets_model(assets, file, MODEL_OPTIONS_DEFAULT, (FileFinder){}, error);
    if (!model) return false;
    EACH_ITEM(node, model->nodes) {
        const Mesh *mesh = node->mesh;
        assert_true(node->parent < model->nodes.count);
        if (!mesh) continue;
        for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++)
            assert_true(mesh->indices[i] < mesh->vertex_count);
        for (size_t i = 0; i < mesh->submesh_count; i++) {
            const ModelTexture *texture = model_base_texture(&model->slots.items[node->slots[i]]);
            assert_true(!texture || texture->sampler.filter <= FILTER_TRILINEAR);
            if (texture && texture->image) use_file(&model->images.items[texture->image - 1]);
        }
    }
    use_names((NameList){model->skipped.items, model->skipped.count});
    return true;
}

static bool use_material(Assets *assets, const File *file, Error *error) {
    const MaterialAsset *material = assets_material(assets, file, 0, error);
    if (!material) return false;
    assert_true(strlen(material->shader.guid) <= 32);
    for (size_t i = 0; i < material->property_count; i++) assert_true(material->properties[i].kind <= SAVED_TEXTURE);
    use_names(material->keywords);
    return true;
}

static bool use_settings(Assets *assets, const File *file, Error *error) {
    const ImportSettings *settings = assets_import_settings(assets, file, error);
    if (settings)
        assert_true(settings->image.shape <= TEXTURE_CUBE_ARRAY && settings->sampler.filter <= FILTER_TRILINEAR);
    return settings;
}

static bool use_bundle(Assets *assets, const File *file, Error *error) {
    const FileList *files = assets_bundle(assets, file, error);
    for (size_t i = 0; files && i < files->count; i++) {
        use_file(&files->items[i]);
        assert_true(*files->items[i].name != '/' && strncmp(files->items[i].name, "../", 3) != 0);
    }
    return files;
}

static bool use_sound(Assets *assets, const File *file, Error *error) {
    const SoundAsset *sound = assets_sound(assets, file, error);
    for (size_t i = 0; sound && i < sound->count; i++) assert_true(sound->rate && isfinite(sound->samples[i]));
    return sound;
}

static bool attempt(typeof(use_sound) *use, const File *file) {
    Error error = {};
    Assets *assets = assets_create(NULL, &error);
    bool loaded = use(assets, file, &error);
    assets_destroy(assets);
    cache_clear();
    if (!loaded) assert_non_null(strstr(error.message, file->name));
    return loaded;
}

static void sweep(typeof(use_sound) *use, const char *bytes, size_t size) {
    static const char VALUES[] = {0, 1, '.', '/', INT8_MAX, -1};
    File file = {"input", bytes, size};
    assert_true(attempt(use, &file));
    size_t refused = 0;
    for (replayed_size = 0; replayed_size < recorded.size; replayed_size++) refused += !attempt(use, &file);
    for (size_t i = 0; i < recorded.size; i++) {
        char original = recorded.bytes[i];
        for (size_t v = 0; v < sizeof VALUES; v++) {
            recorded.bytes[i] = VALUES[v];
            refused += !attempt(use, &file);
        }
        recorded.bytes[i] = original;
    }
    assert_true(refused > recorded.size / 2);
    buffer_destroy(&recorded);
}

#define SWEEP(use, literal) sweep(use, literal, sizeof(literal) - 1)

static void images(void **) { SWEEP(use_image, "\0\0\3\0\0\0\0\0\0\0\0\0\2\0\2\0\x08\0grey"); } // A 2x2 TGA.

static void models(void **) {
    SWEEP(use_model,
          "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}],"
          "\"nodes\": [{\"name\": \"Node\", \"mesh\": 0}],"
          "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}, \"material\": 0}]}],"
          "\"materials\": [{\"pbrMetallicRoughness\": {\"baseColorTexture\": {\"index\": 0}}}],"
          "\"textures\": [{\"source\": 0}], \"images\": [{\"uri\": \"data:image/png;base64,QUJD\"}],"
          "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"}],"
          "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}], \"buffers\": [{\"byteLength\": 36, \"uri\":"
          "\"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}");
}

static void materials(void **) {
    SWEEP(use_material, "Material:\n  m_Shader: {fileID: 46}\n  m_ShaderKeywords: A B\n"
                        "  m_SavedProperties: {m_Floats: [{_A: 1}]}\n");
}

static void import_settings(void **) { SWEEP(use_settings, "ShaderImporter: {defaultTextures: [{_A: {fileID: 1}}]}"); }

static void bundles(void **) {
    enum { BLOCK = 512, SIZE_FIELD = 124, CHECKSUM_FIELD = 148 };
    char tar[4 * BLOCK + 1] = "a./b";
    strcpy(tar + SIZE_FIELD, "5");
    unsigned checksum = 8 * ' ';
    for (int i = 0; i < BLOCK; i++) checksum += (unsigned char)tar[i];
    snprintf(tar + CHECKSUM_FIELD, 8, "%06o", checksum);
    SWEEP(use_bundle, tar);
}

static void sounds(void **) {
    SWEEP(use_sound,
          "RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1F\0\0\x40\x1F\0\0\1\0\x08\0data\4\0\0\0\0\x80\xFF\x80");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(images),          cmocka_unit_test(models),  cmocka_unit_test(materials),
        cmocka_unit_test(import_settings), cmocka_unit_test(bundles), cmocka_unit_test(sounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

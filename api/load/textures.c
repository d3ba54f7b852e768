// A material's textures: which file, read how, and decoding them all at once.
#include "api/load/loader.h"

#include "api/load/unity.h"
#include "api/staging/inputs.h"
#include "api/staging/samples.h"
#include "api/staging/traits.h"
#include "renderer/assets/primitives.h"
#include "renderer/base/clock.h"
#include "renderer/pipeline/frame.h"

#include <string.h>

TextureUse *texture_use(Loader *loader, LoadedMaterial *material, const char *property) {
    for (size_t i = 0; i < material->textures.count; i++)
        if (!strcmp(material->textures.items[i].property, property)) return &material->textures.items[i];
    TextureUse *use = LIST_PUSH(&loader->arena, material->textures);
    *use = (TextureUse){.property = property, .value = TEXTURE_VALUE_DEFAULT};
    return use;
}

static TextureShape shape_of(const Shader *shader, const char *name) {
    const ShaderProperty *declared = shader_property(shader, name);
    switch (declared ? declared->type : PROPERTY_ANY) {
    case PROPERTY_3D: return TEXTURE_3D;
    case PROPERTY_CUBE: return TEXTURE_CUBE;
    case PROPERTY_2D_ARRAY: return TEXTURE_2D_ARRAY;
    case PROPERTY_CUBE_ARRAY: return TEXTURE_CUBE_ARRAY;
    default: return TEXTURE_2D;
    }
}

bool texture_use_file(Loader *loader, const LoadedMaterial *material, TextureUse *use, const File *file) {
    const ImportSettings *settings = loader_import_settings(loader, file);
    if (loader->error->kind) return false;
    const Shader *shader = material->material.shader;
    const ShaderProperty *declared = shader_property(shader, use->property);
    use->file = file;
    use->has_settings = settings;
    use->optional = false;
    use->options = settings ? settings->image : (ImageOptions){.srgb = true};
    use->options.shape = shape_of(shader, use->property);
    use->shape_is_open = !declared || declared->type == PROPERTY_ANY;
    use->options.normal_map |=
        !settings &&
        property_is_normal_map(declared ? declared : &(ShaderProperty){.name = use->property, .texture = ""});
    use->options.gamma = !loader->linear;
    use->value.sampler = settings ? settings->sampler : (SamplerState){};
    use->value.texture = NULL;
    use->value.default_name = NULL;
    return true;
}

static bool load_picture(Loader *loader, LoadedMaterial *material, TextureUse *use, const char *name) {
    const File *file = loader_find(loader, name);
    if (file) return texture_use_file(loader, material, use, file) || json_point_to(use->path, loader->error);
    use->file = NULL;
    use->value.texture = NULL;
    use->value.default_name = NULL;
    if (loader->error->kind) return json_point_to(use->path, loader->error);
    if (sample_exists(name)) {
        if (!strcmp(name, "sample:ramp") || !strcmp(name, "sample:sprite"))
            use->value.sampler = (SamplerState){{WRAP_CLAMP, WRAP_CLAMP}};
        return (use->value.texture = sample_texture(name, loader->linear, loader->error));
    }
    if (texture_default_colour(name, loader->linear, (float[4]){})) return (use->value.default_name = name);
    const Shader *shader = material->material.shader;
    if (!shader_property(shader, use->property) && !shader_spells(shader, use->property))
        return refuse_property_name(loader, material, use->property);
    return loader_refuse_file(loader, use->path, name,
                              strchr(name, '.') ? "" : ", nor is that a default such as white or bump");
}

static void apply_sampler(const PropertyFields *value, SamplerState *sampler) {
    for (int axis = 0; value->has.wrap && axis < 3; axis++) sampler->wrap[axis] = value->wrap;
    if (value->has.filter) sampler->filter = value->filter;
}

static void apply_settings(const PropertyFields *value, TextureUse *use) {
    TextureValue *texture = &use->value;
    texture->tiling = FIELD_OR(value, tiling, texture->tiling);
    texture->offset = FIELD_OR(value, offset, texture->offset);
    apply_sampler(value, &texture->sampler);

    ImageOptions *options = &use->options;
    if (value->has.srgb) {
        options->normal_map &= !value->srgb;
        options->srgb = value->srgb;
    }
    if (value->has.mipmaps) options->no_mipmaps = !value->mipmaps;
    if (value->has.shape) options->shape = value->shape;
    use->shape_is_open &= !value->has.shape;
    if (value->has.grid) {
        options->columns = (uint32_t)value->grid.x;
        options->rows = (uint32_t)value->grid.y;
    }
}

bool load_texture(Loader *loader, LoadedMaterial *material, const PropertyFields *value) {
    TextureUse *use = texture_use(loader, material, value->key);
    use->path = value->path;
    if (value->file && !load_picture(loader, material, use, value->file)) return false;
    apply_settings(value, use);

    // A texture of another shape than its slot's would be drawn grey.
    const Shader *shader = material->material.shader;
    const ShaderProperty *declared = shader_property(shader, use->property);
    TextureShape wanted = shape_of(shader, use->property);
    TextureShape given = use->value.texture ? texture_layout(use->value.texture).shape
                         : use->file        ? use->options.shape
                                            : wanted;
    return !declared || declared->type == PROPERTY_ANY || given == wanted ||
           loader_refuse(loader, value->path, "%s is a %s texture, and this one is not", use->property,
                         shaderlab_type_name(declared->type));
}

static bool decode_texture(Loader *loader, LoadedMaterial *material, TextureUse *use) {
    TextureValue *value = &material->material.properties.items[use->place].texture;
    Error lapse = {};
    const ImageAsset *image =
        assets_image(loader->assets, use->file, use->options, use->optional ? &lapse : loader->error);
    if (lapse.kind == ERROR_CONTENT)
        loader_warn(loader, "the default texture for %s is missing: %s", use->property, lapse.message);
    value->texture = image ? image->texture : NULL;
    value->is_awaited = use->value.is_awaited = NULL;
    // An .asset may turn out to be a texture that only a script or a camera fills.
    if (!image && (use->options.object_id || material->is_linked))
        return loader_forgive(loader, "the shader's default texture is used");
    if (!image) return use->optional || json_point_to(use->path ? use->path : material->fields->path, loader->error);
    loader_count_texture(loader, image->texture);
    if (texture_layout(image->texture).absent_levels)
        value->texture = texture_view(image->texture, loader->request->lacks_detail, &loader->arena);
    if (image->has_sampler) value->sampler = image->sampler;
    if (loader->scene.quality.given) value->sampler.anisotropy = project_anisotropy(loader, value->sampler.anisotropy);
    const PropertyFields *given = material_fields_property(material->fields, use->property);
    if (given && image->has_sampler) apply_sampler(given, &value->sampler);
    return true;
}

// A sphere that fills the picture shows about three times the picture's width round its equator. Models have faces
// whose coordinates hardly change, which read level 0, so they are trusted with less.
static uint32_t finest_side(const Loader *loader) {
    enum { LEAST = 2048, MOST = 4096 };
    uint32_t picture = loader->scene.width > loader->scene.height ? loader->scene.width : loader->scene.height;
    if (!loader->request->lacks_detail || 4 * picture > MOST) return 0;
    bool has_models = loader->request->fields->scene;
    EACH_ITEM(object, loader->staged.scene->objects) has_models |= object->mesh && !mesh_built_in(object->mesh);
    return 4 * picture > LEAST || has_models ? MOST : LEAST;
}

void add_texture_properties(Loader *loader, LoadedMaterial *material) {
    EACH_ITEM(use, material->textures) {
        use->place = material->material.properties.count;
        use->value.is_awaited = use->file ? ARENA_NEW(&loader->arena, bool, 1) : NULL;
        // A scene file's camera may see little of it. Any other request shows all that it has.
        if (use->file) *use->value.is_awaited = !loader->request->fields->scene;
        *LIST_PUSH(&loader->arena, material->material.properties) =
            (Property){.name = use->property, .saved = material->mat, .is_texture = true, .texture = use->value};
    }
}

static bool start_texture(Loader *loader, LoadedMaterial *loaded, TextureUse *use) {
    const Material *material = &loaded->material;
    if (use->shape_is_open && !inputs_find_shape(material, loader_usual_keywords(loader, material), use->property,
                                                 &use->options.shape, loader->error))
        return false;
    uint32_t side = finest_side(loader);
    if (!use->options.max_side || use->options.max_side > side) use->options.finest_side = side;
    assets_prefetch_image(loader->assets, use->file, use->options);
    return true;
}

static bool each_awaited(Loader *loader, bool (*step)(Loader *loader, LoadedMaterial *material, TextureUse *use)) {
    for (size_t i = 0; i < loader->materials.count; i++) {
        LoadedMaterial *material = loader->materials.items[i];
        EACH_ITEM(use, material->textures)
            if (use->value.is_awaited && *use->value.is_awaited && !step(loader, material, use)) return false;
    }
    return true;
}

// A skybox must wait, since its own textures may be among those that are decoding. A failure will show again in the
// frame.
static void light_sky(const Loader *loader, const Pipeline *pipeline) {
    Frame *frame = loader->scene.background.material ? NULL : frame_create(pipeline, &(Error){});
    if (frame) job_run_here(frame_begin_sky(frame));
    frame_destroy(frame);
}

static bool start_textures(Loader *loader) {
    return each_awaited(loader, start_texture) && assets_expect_images(loader->assets, loader->error);
}

static bool are_worth_waiting_for(const Loader *loader) { return assets_prefetching_size(loader->assets) >= 32 << 10; }

static bool stop_at_first(Loader *, LoadedMaterial *, TextureUse *) { return false; }

// Preparing it again finds its shaders and its sky in the cache.
Pipeline *prepare_with_textures(Loader *loader, const Scene *scene) {
    for (bool has_all = true; has_all && loader_is_wanted(loader);) {
        double began = clock_seconds();
        Pipeline *pipeline = pipeline_prepare(scene, loader->error);
        double prepared = clock_seconds();
        loader->loaded.compile_seconds += prepared - began;
        if (!pipeline || each_awaited(loader, stop_at_first)) return pipeline;
        has_all = start_textures(loader);
        if (has_all && are_worth_waiting_for(loader)) light_sky(loader, pipeline);
        pipeline_destroy(pipeline);
        has_all = has_all && each_awaited(loader, decode_texture);
        loader->loaded.decode_seconds += clock_seconds() - prepared;
    }
    return NULL;
}

bool loader_prepare(Loader *loader) {
    pipeline_destroy(loader->pipeline);
    loader->pipeline = NULL;
    return (loader->pipeline = prepare_with_textures(loader, &loader->scene));
}

bool begin_textures(Loader *loader) {
    double began = clock_seconds();
    for (size_t i = 0; i < loader->materials.count; i++) add_texture_properties(loader, loader->materials.items[i]);
    loader->scene.lacks_detail = loader->request->lacks_detail;
    bool begun = start_textures(loader) && (are_worth_waiting_for(loader) || each_awaited(loader, decode_texture));
    loader->loaded.decode_seconds += clock_seconds() - began;
    return begun;
}

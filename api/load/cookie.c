// A light's cookie: the picture that it shines through.
#include "api/load/loader.h"

static bool is_opaque(const Texture *texture) {
    float mean[4];
    texture_read(texture, texture_level_count(texture) - 1, 0, 0, 0, mean);
    return mean[3] >= 1;
}

bool load_cookie(Loader *loader, Light *light, const File *file) {
    const ImportSettings *settings = loader_import_settings(loader, file);
    if (loader->error->kind) return false;
    ImageOptions options = settings ? settings->image : (ImageOptions){.srgb = true};
    options.shape = light->type == LIGHT_POINT ? TEXTURE_CUBE : TEXTURE_2D;
    options.gamma = !loader->linear;
    options.no_mipmaps = false;
    const ImageAsset *image = assets_image(loader->assets, file, options, loader->error);
    if (!image) return false;
    light->cookie_is_alpha = !is_opaque(image->texture);
    // The built-in pipeline reads only alpha, so a picture that has none lends its brightness.
    options.alpha = ALPHA_FROM_GREY;
    if (!light->cookie_is_alpha && !(image = assets_image(loader->assets, file, options, loader->error))) return false;
    loader_count_texture(loader, light->cookie.texture = image->texture);
    if (settings) light->cookie.sampler = settings->sampler;
    if (light->type != LIGHT_DIRECTIONAL) light->cookie.sampler = (SamplerState){.wrap = {WRAP_CLAMP, WRAP_CLAMP}};
    return true;
}

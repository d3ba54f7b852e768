#include "api/load/absent.h"

#include "api/load/urp_material.h"

#include <string.h>

typedef enum Absence {
    ABSENT_PACKAGE, // It is published by itself, and projects leave it out.
    ABSENT_HDRP,
    ABSENT_URP,   // One of URP's that we have not written.
    ABSENT_ERROR, // What Unity gives a material whose shader failed.
} Absence;

typedef struct KnownShader {
    const char *sign, *name;
    Absence absence;
} KnownShader;

static const KnownShader BY_GUID[] = {
    {"6e4ae4064600d784cac1e41a9e6f2e59", "HDRP/Lit", ABSENT_HDRP},
    {"756bac9090102564582875f4c7e30202", "HDRP/LitTessellation", ABSENT_HDRP},
    {"81d02e8644315b742b154842a3a2f98c", "HDRP/LayeredLit", ABSENT_HDRP},
    {"eab0538d9d5746246806a9611c04ac4d", "HDRP/LayeredLitTessellation", ABSENT_HDRP},
    {"c4edd00ff2db5b24391a4fcb1762e459", "HDRP/Unlit", ABSENT_HDRP},
    {"1d64af84bdc970c4fae0c1e06dd95b73", "HDRP/Decal", ABSENT_HDRP},
    {"eb607f5e8fc16e140b732f33d26c8c31", "HDRP/TerrainLit", ABSENT_HDRP},
    {"6510c57cccce5674092bdc0dd1ae98c1", "HDRP/AxF", ABSENT_HDRP},
    {"4819724840ee9444f9da841b477038ce", "HDRP/Nature/SpeedTree8", ABSENT_HDRP},
    {"7252379db4c18b641b517f2c91bb57e1", "HDRP/Autodesk Interactive", ABSENT_HDRP},
    {"69c1f799e772cb6438f56c23efccb782", "Terrain/Lit", ABSENT_URP},
    {"9b4e681081e2b4c469111bb649e2f7ee", "Decal", ABSENT_URP},
    {"e39bd598ce13f44ba8af997d3e42cd18", "2D/Sprite-Mask", ABSENT_URP},
    {"cbd3e1cc4ae141c42a30e33b4d666a61", "Nature/SpeedTree9", ABSENT_URP},
    {"3739e562a03fc0b4982d8aa66cc50865", "ArnoldStandardSurface", ABSENT_URP},
    {"30fa68ce467463643a86b839ca0eb195", "ArnoldStandardSurfaceTransparent", ABSENT_URP},
    {"44245ab89240f51459a5077d7145c452", "PhysicalMaterial3DsMax", ABSENT_URP},
    {"1a207e3bee00db44b940e6f362a8e148", "PhysicalMaterial3DsMaxTransparent", ABSENT_URP},
    {"e6e9a19c3678ded42a3bc431ebef7dbd", "FallbackError", ABSENT_ERROR},
    {"df12117ecd77c31469c224178886498e", "lilToon", ABSENT_PACKAGE},
    {"efa77a80ca0344749b4f19fdd5891cbe", "lilToon", ABSENT_PACKAGE},
    {"85d6126cae43b6847aff4b13f4adb8ec", "lilToon", ABSENT_PACKAGE},
    {"3b4aa19949601f046a20ca8bdaee929f", "lilToon", ABSENT_PACKAGE},
    {"165365ab7100a044ca85fc8c33548a62", "lilToon", ABSENT_PACKAGE},
    {"3c79b10c7e0b2784aaa4c2f8dd17d55e", "lilToon", ABSENT_PACKAGE},
    {"23f6705aff8bf964c87bfb3dd66ab345", "Poiyomi", ABSENT_PACKAGE},
    {"104003ab15a9f7a47b6ef0597225e771", "Poiyomi", ABSENT_PACKAGE},
    {"9444ce77bf4418748b1e8591b9d97f85", "Poiyomi", ABSENT_PACKAGE},
    {"1a97144e4ad27a04aafd70f7b915cedb", "MToon", ABSENT_PACKAGE},
};

// These have dozens of GUIDs, or a new one for each material, but leave a property that nothing else has.
static const KnownShader BY_PROPERTY[] = {
    {"_lilToonVersion", "lilToon", ABSENT_PACKAGE},   {"shader_master_label", "Poiyomi", ABSENT_PACKAGE},
    {"_MToonVersion", "MToon", ABSENT_PACKAGE},       {"_utsTechnique", "Unity Toon Shader", ABSENT_PACKAGE},
    {"_ScaleRatioA", "TextMesh Pro", ABSENT_PACKAGE}, {"_ZTestDepthEqualForOpaque", "one for HDRP", ABSENT_PACKAGE},
};

static const KnownShader *known_by_guid(const MaterialAsset *asset) {
    for (size_t i = 0; i < COUNT_OF(BY_GUID); i++)
        if (!strcmp(asset->shader.guid, BY_GUID[i].sign)) return &BY_GUID[i];
    return NULL;
}

static const KnownShader *known_by_property(const MaterialAsset *asset) {
    for (size_t i = 0; i < COUNT_OF(BY_PROPERTY); i++)
        if (saved_property(asset, BY_PROPERTY[i].sign)) return &BY_PROPERTY[i];
    return NULL;
}

bool is_refused_by_guid(const MaterialAsset *asset) {
    const KnownShader *known = known_by_guid(asset);
    return known && known->absence != ABSENT_PACKAGE;
}

void refuse_absent_shader(Loader *loader, const MaterialAsset *asset, const File *mat, const char *identity) {
    const KnownShader *known = known_by_guid(asset);
    const char *hedge = known ? "" : "probably ";
    if (!known) known = known_by_property(asset);
    Error *error = loader->error;
    Absence absence = known ? known->absence : ABSENT_PACKAGE;
    switch (absence) {
    case ABSENT_PACKAGE:
        error_set(error, ERROR_CONTENT,
                  "%s: its shader (%s%s) is missing; supply the shader with its .meta file, or name it with \"shader\"",
                  mat->name, known ? arena_format(&loader->arena, "%s%s, ", hedge, known->name) : "", identity);
        break;
    case ABSENT_HDRP:
        error_set(error, ERROR_CONTENT, "%s: HDRP is not supported, and its shader is %s", mat->name, known->name);
        break;
    case ABSENT_URP:
        error_set(error, ERROR_CONTENT, "%s: it uses URP's shader %s, which shadercast lacks", mat->name, known->name);
        break;
    case ABSENT_ERROR:
        error_set(error, ERROR_CONTENT, "%s: it was saved with Unity's error shader, %s, in place of its own",
                  mat->name, known->name);
        break;
    }
}

// The file ids by which materials refer to the shaders that come with Unity. Knowing a name that we cannot draw still
// lets the refusal say which shader it is.
#include "renderer/assets/asset.h"

#include "renderer/base/arena.h"

#include <string.h>

#define LEGACY "Legacy Shaders/"

static const struct {
    int file_id;
    const char *name;
} SHADERS[] = {
    {1, LEGACY "Diffuse Fast"},
    {2, LEGACY "Bumped Diffuse"},
    {3, LEGACY "Specular"},
    {4, LEGACY "Bumped Specular"},
    {5, LEGACY "Diffuse Detail"},
    {6, LEGACY "VertexLit"},
    {7, LEGACY "Diffuse"},
    {8, LEGACY "Parallax Diffuse"},
    {9, LEGACY "Parallax Specular"},
    {10, LEGACY "Self-Illumin/Diffuse"},
    {11, LEGACY "Self-Illumin/Bumped Diffuse"},
    {12, LEGACY "Self-Illumin/Specular"},
    {13, LEGACY "Self-Illumin/Bumped Specular"},
    {14, LEGACY "Self-Illumin/VertexLit"},
    {20, LEGACY "Reflective/Diffuse"},
    {21, LEGACY "Reflective/Bumped Diffuse"},
    {22, LEGACY "Reflective/Specular"},
    {23, LEGACY "Reflective/Bumped Specular"},
    {24, LEGACY "Reflective/VertexLit"},
    {30, LEGACY "Transparent/Diffuse"},
    {31, LEGACY "Transparent/Bumped Diffuse"},
    {32, LEGACY "Transparent/Specular"},
    {33, LEGACY "Transparent/Bumped Specular"},
    {34, LEGACY "Transparent/VertexLit"},
    {45, "Standard (Specular setup)"},
    {46, "Standard"},
    {47, "Autodesk Interactive"},
    {50, LEGACY "Transparent/Cutout/VertexLit"},
    {51, LEGACY "Transparent/Cutout/Diffuse"},
    {52, LEGACY "Transparent/Cutout/Bumped Diffuse"},
    {53, LEGACY "Transparent/Cutout/Specular"},
    {54, LEGACY "Transparent/Cutout/Bumped Specular"},
    {100, LEGACY "Decal"},
    {101, "FX/Flare"},
    {103, "Skybox/Cubemap"},
    {104, "Skybox/6 Sided"},
    {106, "Skybox/Procedural"},
    {108, "Skybox/Panoramic"},
    {200, LEGACY "Particles/Additive"},
    {201, LEGACY "Particles/~Additive-Multiply"},
    {202, LEGACY "Particles/Additive (Soft)"},
    {203, LEGACY "Particles/Alpha Blended"},
    {205, LEGACY "Particles/Multiply"},
    {206, LEGACY "Particles/Multiply (Double)"},
    {207, LEGACY "Particles/Alpha Blended Premultiply"},
    {208, LEGACY "Particles/VertexLit Blended"},
    {209, LEGACY "Particles/Anim Alpha Blended"},
    {210, "Particles/Standard Surface"},
    {211, "Particles/Standard Unlit"},
    {10505, "Nature/Terrain/Diffuse"},
    {10509, "Nature/Tree Soft Occlusion Bark"},
    {10511, "Nature/Tree Soft Occlusion Leaves"},
    {10512, LEGACY "Transparent/Cutout/Soft Edge Unlit"},
    {10600, "Nature/Tree Creator Bark"},
    {10601, "Nature/Tree Creator Leaves"},
    {10604, "Hidden/Nature/Tree Creator Bark Optimized"},
    {10605, "Hidden/Nature/Tree Creator Leaves Optimized"},
    {10623, "Nature/Terrain/Standard"},
    {10700, "Mobile/Skybox"},
    {10701, "Mobile/VertexLit"},
    {10703, "Mobile/Diffuse"},
    {10704, "Mobile/Bumped Diffuse"},
    {10705, "Mobile/Bumped Specular"},
    {10708, "Mobile/Unlit (Supports Lightmap)"},
    {10720, "Mobile/Particles/Additive"},
    {10721, "Mobile/Particles/Alpha Blended"},
    {10722, "Mobile/Particles/VertexLit Blended"},
    {10723, "Mobile/Particles/Multiply"},
    {10750, "Unlit/Transparent"},
    {10751, "Unlit/Transparent Cutout"},
    {10752, "Unlit/Texture"},
    {10753, "Sprites/Default"},
    {10755, "Unlit/Color"},
    {10757, "Sprites/Mask"},
    {10760, "UI/Unlit/Transparent"},
    {10770, "UI/Default"},
    {10782, "UI/Default Font"},
    {10800, "Sprites/Diffuse"},
    {14000, "Nature/SpeedTree"},
};

// Unity's own resource files have GUIDs that are zero but for one digit.
bool unity_reference_is_built_in(const UnityReference *reference) {
    const char *guid = reference->guid;
    return reference->file_id && strspn(guid, "0") == 16 && guid[16] && strchr("def", guid[16]) &&
           strspn(guid + 17, "0") == 15;
}

const char *unity_built_in_shader(const UnityReference *reference) {
    for (size_t i = 0; unity_reference_is_built_in(reference) && i < COUNT_OF(SHADERS); i++)
        if (SHADERS[i].file_id == reference->file_id) return SHADERS[i].name;
    return NULL;
}

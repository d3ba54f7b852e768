// The editor's rendering debugger, which is never open. Part of Core.hlsl.
#pragma once

#define DEBUGLIGHTINGFEATUREFLAGS_NONE 0
#define DEBUGLIGHTINGFEATUREFLAGS_GLOBAL_ILLUMINATION 1
#define DEBUGLIGHTINGFEATUREFLAGS_MAIN_LIGHT 2
#define DEBUGLIGHTINGFEATUREFLAGS_ADDITIONAL_LIGHTS 4
#define DEBUGLIGHTINGFEATUREFLAGS_VERTEX_LIGHTING 8
#define DEBUGLIGHTINGFEATUREFLAGS_EMISSION 16
#define DEBUGLIGHTINGFEATUREFLAGS_AMBIENT_OCCLUSION 32

#define SETUP_DEBUG_TEXTURE_DATA(...)
#define SETUP_DEBUG_TEXTURE_DATA_NO_UV(...)
#define SETUP_DEBUG_TEXTURE_DATA_FOR_TEX(...)
#define SETUP_DEBUG_TEXTURE_DATA_2D(...)
#define SETUP_DEBUG_DATA_2D(...)
#define UNDO_TRANSFORM_TEX(at, t) (((at) - t##_ST.zw) / t##_ST.xy)

bool IsLightingFeatureEnabled(uint features) { return true; }
bool IsOnlyAOLightingFeatureEnabled() { return false; }
bool IsAlphaDiscardEnabled() { return true; }
bool IsFogEnabled() { return true; }

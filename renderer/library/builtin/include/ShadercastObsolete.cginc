// Names from old versions, which Unity's editor rewrites in the source when it imports a shader.
#ifndef SHADERCAST_OBSOLETE_INCLUDED
#define SHADERCAST_OBSOLETE_INCLUDED

#define _Object2World unity_ObjectToWorld
#define _World2Object unity_WorldToObject
#define _World2Shadow unity_WorldToShadow[0]
#define unity_World2Shadow unity_WorldToShadow
#define _LightMatrix0 unity_WorldToLight
#define _CameraToWorld unity_CameraToWorld
#define _WorldToCamera unity_WorldToCamera
#define _Projector unity_Projector
#define _ProjectorClip unity_ProjectorClip
#define _ProjectorDistance unity_ProjectorDistance
#define _GUIClipTextureMatrix unity_GUIClipTextureMatrix
#define glstate_matrix_mvp unity_MatrixMVP
#define glstate_matrix_modelview0 unity_MatrixMV
#define glstate_matrix_transpose_modelview0 unity_MatrixTMV
#define glstate_matrix_invtrans_modelview0 unity_MatrixITMV

// Scale is now part of the object's matrix, and textures have no matrices.
#define unity_Scale float4(1, 1, 1, 1)
#define UNITY_MATRIX_TEXTURE0 float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)
#define UNITY_MATRIX_TEXTURE1 UNITY_MATRIX_TEXTURE0
#define UNITY_MATRIX_TEXTURE2 UNITY_MATRIX_TEXTURE0
#define UNITY_MATRIX_TEXTURE3 UNITY_MATRIX_TEXTURE0

// The keywords that stood for having no baked light.
#ifndef LIGHTMAP_ON
#define LIGHTMAP_OFF 1
#endif
#ifndef DIRLIGHTMAP_COMBINED
#define DIRLIGHTMAP_OFF 1
#endif
#define DYNAMICLIGHTMAP_OFF 1

#define samplerRECT sampler2D
#define texRECT tex2D
#define texRECTlod tex2Dlod
#define texRECTbias tex2Dbias
#define texRECTproj tex2Dproj

#endif

// The vertex and fragment programs of a sprite, for shaders to use whole or in part.
#ifndef UNITY_SPRITES_INCLUDED
#define UNITY_SPRITES_INCLUDED

#include "UnityCG.cginc"

sampler2D _MainTex, _AlphaTex;
fixed4 _Color, _RendererColor;
fixed2 _Flip;
float _EnableExternalAlpha;

struct appdata_t {
    float4 vertex : POSITION;
    float4 color : COLOR;
    float2 texcoord : TEXCOORD0;
};

struct v2f {
    float4 vertex : SV_POSITION;
    fixed4 color : COLOR;
    float2 texcoord : TEXCOORD0;
};

float4 UnityFlipSprite(float3 position, fixed2 flip) { return float4(position * float3(flip, 1), 1); }
fixed4 SampleSpriteTexture(float2 uv) { return tex2D(_MainTex, uv); }

v2f SpriteVert(appdata_t corner) {
    v2f projected;
    projected.vertex = UnityObjectToClipPos(UnityFlipSprite(corner.vertex.xyz, _Flip));
#ifdef PIXELSNAP_ON
    projected.vertex = UnityPixelSnap(projected.vertex);
#endif
    projected.color = _RendererColor * _Color * corner.color;
    projected.texcoord = corner.texcoord;
    return projected;
}

fixed4 SpriteFrag(v2f pixel) : SV_Target {
    fixed4 color = pixel.color * SampleSpriteTexture(pixel.texcoord);
    return fixed4(color.rgb * color.a, color.a);
}

#endif

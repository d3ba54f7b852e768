// Fixed-function commands.
Shader "Tests/Fixed" {
    Properties { _Color ("Color", Color) = (1, 0.5, 0.25, 1) _MainTex ("Texture", 2D) = "white" {} _Cutoff ("Cutoff", Float) = 0.5 }
    SubShader {
        BindChannels { Bind "Vertex", vertex Bind "texcoord1", texcoord1 Bind "Color", color }
        Fog { Mode Off Color (0, 0, 0, 0) }
        Pass {
            Material { Diffuse [_Color] Ambient (1, 1, 1) Shininess 0.5 Specular (1, 1, 1, 1) Emission (0, 0, [_Cutoff], 0) }
            Lighting On
            SeparateSpecular On
            AlphaTest Greater [_Cutoff]
            SetTexture [_MainTex] { combine texture * primary DOUBLE, texture * primary }
            SetTexture [_MainTex] { constantColor [_Color] combine constant lerp(texture) one - previous alpha }
            SetTexture [_MainTex] { combine previous * texture +- constant quad }
        }
    }
}

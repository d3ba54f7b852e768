// A surface shader that takes its colour from an include, behind SubShaders that cannot run.
Shader "Tests/Surface" {
    Properties { _Cutoff ("Cutoff", Float) = 0.5 }
    SubShader { Tags { "RenderPipeline" = "UniversalPipeline" } Pass { } }
    SubShader { PackageRequirements { "com.unity.render-pipelines.high-definition": "10.0" } Pass { } }
    SubShader { Pass { GLSLPROGRAM void main() {} ENDGLSL } }
    SubShader {
        CGPROGRAM
        #pragma surface surf Lambert vertex : grow alphatest:_Cutoff addshadow fullforwardshadows
        #include_with_pragmas "stripes.cginc"
        struct Input { float2 uv_MainTex; };
        void grow(inout appdata_full v) { v.vertex.xyz *= 0.9; }
        void surf(Input IN, inout SurfaceOutput o) {
            o.Albedo = STRIPE_COLOR;
            o.Alpha = stripes(IN.uv_MainTex.y);
        }
        ENDCG
    }
    Fallback Off
}

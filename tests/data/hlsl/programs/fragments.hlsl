// What only a fragment stage has.
float face(fixed side : VFACE) : SV_Target { return side; }

float4 slopes(float x : TEXCOORD0) : SV_Target { return float4(ddx(x * x), ddy(x * x), fwidth(x * x), 0); }

float4 parameters(float x : TEXCOORD0, uniform float2 tiling, uniform sampler2D image7) : COLOR {
    return tex2D(image7, x * tiling);
}

void drop_five(float x) {
    if (x == 5) discard;
}

float4 frag(float x : TEXCOORD0) : SV_Target {
    clip(float2(1, x - 2));
    drop_five(x);
    while (x % 4 == 3) discard;
    return x;
}

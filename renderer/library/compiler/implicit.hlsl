// What every CGPROGRAM starts with.
#include "HLSLSupport.cginc"
#include "UnityShaderVariables.cginc"

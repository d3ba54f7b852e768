// Passes for Unity's editor, which terrain shaders name in UsePass. They are never drawn.
Shader "@NAME@" {
    SubShader {
        Pass { Name "Picking" Tags { "LightMode" = "Picking" } }
        Pass { Name "Selection" Tags { "LightMode" = "SceneSelectionPass" } }
    }
}

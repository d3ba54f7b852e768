# What stands for Unity's URP, Core RP and Shader Graph packages.

# folder(OURS PATH...): an #include that begins with one of the paths means the file of its name in include/OURS.
function(folder ours)
  foreach(path ${ARGN})
    string(APPEND urp_folder_rows "{\"Packages/com.unity.${path}\", \"${ours}/\"},\n")
  endforeach()
  set(urp_folder_rows "${urp_folder_rows}" PARENT_SCOPE)
endfunction()

folder(core render-pipelines.core/)
folder(graph shadergraph/ShaderGraphLibrary/)
folder(exported render-pipelines.universal/Editor/ render-pipelines.lightweight/Editor/)
folder(passes render-pipelines.universal/Shaders/ render-pipelines.lightweight/Shaders/)
folder(universal render-pipelines.universal/ render-pipelines.lightweight/ render-pipelines.universal-config/)

# serves(OURS FOLDER NAME...): one file of ours also stands for these of Unity's.
function(serves ours folder)
  foreach(name ${ARGN})
    string(APPEND urp_alias_rows "{\"${folder}/${name}.hlsl\", \"${ours}.hlsl\"},\n")
  endforeach()
  set(urp_alias_rows "${urp_alias_rows}" PARENT_SCOPE)
endfunction()

serves(core/Common core CommonDeprecated D3D11 TextureXR Version DebugMipmapStreamingMacros)
serves(core/DynamicScaling core DynamicScalingClamping FoveatedRendering)
serves(core/EntityLighting core SphericalHarmonics)
serves(core/Sampling core Fibonacci Hammersley)
serves(core/Nothing core Debug FoveatedRenderingKeywords TextureStack UnityDOTSInstancing Validate VirtualTexturing)
serves(universal/GlobalIllumination core AmbientProbe)

serves(post/StdLib post xRLib)
serves(core/ACES post ACES)

serves(core/GeometricTools graph GeometricTools)
serves(universal/Core graph LODDitheringTransition ShaderVariables ShaderVariablesFunctions)

serves(universal/Core universal DebuggingCommon Debugging2D DebuggingFullscreen Deprecated ShaderVariablesFunctions)
serves(universal/BRDF universal Debugging3D)
serves(universal/DBuffer universal DecalInput)
serves(universal/LightCookie universal LightCookieInput)
serves(universal/UnityGBuffer universal GBufferCommon GBufferOutput)
serves(core/Nothing universal Clustering DOTS MotionVectorsCommon ObjectMotionVectors ProbeVolumeVariants RenderingLayers
       ShaderConfig.cs UniversalDOTSInstancing UniversalMetaPass)

serves(passes/UnlitInput passes BakedLitInput)
serves(passes/DepthNormalsPass passes UnlitDepthNormalsPass)
serves(passes/SimpleLitDepthNormalsPass passes BakedLitDepthNormalsPass)
serves(passes/ParticlesUnlitInput passes ParticlesLitInput ParticlesSimpleLitInput)
serves(passes/ParticlesUnlitForwardPass passes ParticlesDepthNormalsPass ParticlesDepthOnlyPass ParticlesLitForwardPass)
serves(passes/Sprites passes CombinedShapeLightShared Core2D InputData2D LightingUtility NormalsRenderingShared
       ShapeLightShared ShapeLightVariables SurfaceData2D)
serves(core/Nothing passes BakedLitMetaPass LitGBufferPass LitMetaPass ParticlesEditorPass SimpleLitGBufferPass
       SimpleLitMetaPass UnlitGBufferPass UnlitMetaPass)

serves(exported/DepthOnlyPass exported ShadowCasterPass)
serves(exported/SpriteUnlitPass exported SpriteForwardPass SpriteLitPass)
serves(exported/UnlitPass exported PBR2DPass)
serves(core/Nothing exported LightingMetaPass MotionVectorPass PBRGBufferPass SelectionPickingPass UnlitGBufferPass)

# The passes of a shader that is written on include/passes/SurfacePasses.hlsl.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS urp/shaders/surface-passes.txt)
file(READ urp/shaders/surface-passes.txt SURFACE_PASSES)

# urp_shader(GUID NAME TEMPLATE [FEATURE...]) writes "Universal Render Pipeline/NAME.shader".
function(urp_shader guid name template)
  set(NAME "Universal Render Pipeline/${name}")
  write_shader(urp/shaders/${template}.shader "NAME;SURFACE_PASSES" ${ARGN})
  set(urp_asset_rows "${urp_asset_rows}{\"${guid}\", \"${NAME}.shader\"},\n" PARENT_SCOPE)
endfunction()

urp_shader(933532a4fcc9baf4fa0491de14d08ed7 "Lit" material LIT SHADED METAL)
urp_shader(ee7e4c9a5f6364b688a332c67fc32cca "Complex Lit" material LIT SHADED METAL COATED)
urp_shader(8d2bb70cbf9db8d4da26e15b26e74248 "Simple Lit" material SIMPLE SHADED GLOSSY)
urp_shader(0ca6dca7396eb48e5849247ffd444914 "Baked Lit" material BAKED)
urp_shader(650dd9526735d5b46b79224bc6e94025 "Unlit" material UNLIT)
urp_shader(b7839dad95683814aa64166edc107ae2 "Particles/Lit" material PARTICLES SHADED METAL)
urp_shader(8516d7a69675844a7a0b7095af7c46af "Particles/Simple Lit" material PARTICLES SHADED GLOSSY)
urp_shader(0406db5a14f94604a8c57ccfbc9f3b46 "Particles/Unlit" material PARTICLES)
urp_shader(e260cfa7296ee7642b167f1eb5be5023 "2D/Sprite-Lit-Default" sprite)
urp_shader(13c02b14c4d048fa9653293d54f6e0e1 "2D/Sprite-Unlit-Default" sprite)
urp_shader(0f4122b9a743b744abe2fb6a0a88868b "Nature/SpeedTree7" tree SEVEN)
urp_shader(5ec81c81908db34429b4f6ddecadd3bd "Nature/SpeedTree7 Billboard" tree SEVEN BILLBOARD)
urp_shader(99134b1f0c27d54469a840832a28fadf "Nature/SpeedTree8" tree)
urp_shader(9920c1f1781549a46ba081a2a15a16ec "Nature/SpeedTree8_PBRLit" tree)
urp_shader(0e9d5a909a1f7e84882a534d0d11e49f "Autodesk Interactive/AutodeskInteractive" autodesk OPAQUE)
urp_shader(80aa867ac363ac043847b06ad71604cd "Autodesk Interactive/AutodeskInteractiveMasked" autodesk MASKED)
urp_shader(5c81372d981403744adbdda4433c9c11 "Autodesk Interactive/AutodeskInteractiveTransparent" autodesk BLENDED)

# The materials in materials/, which new objects in a URP project are given.
string(APPEND urp_asset_rows [[
{"31321ba15b8f8eb4c954353edc038b1d", "Lit.mat"},
{"6a1143ee683302f4aa628c052723efc1", "SimpleLit.mat"},
{"e823cd5b5d27c0f4b8256e7c12ee3e6d", "ParticlesUnlit.mat"},
{"a97c105638bdf8b4a8650670310a4cd3", "Sprite-Lit-Default.mat"},
{"9dfc825aed78fcd4ba02077103263b40", "Sprite-Unlit-Default.mat"},
]])

foreach(table folder alias asset)
  file(CONFIGURE OUTPUT urp_${table}_rows.inc CONTENT "${urp_${table}_rows}" @ONLY)
endforeach()

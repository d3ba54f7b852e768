// What the shader helpers are asked, and how they answer. A reply is a series of parts, each after its size as a u32.
//
// shadercast-compile is sent the .shader file beside a request that starts with a CompileRequest:
//   COMPILE_DESCRIBE   nothing more. One part: what shaderlab_write gives.
//   COMPILE_VARIANT    ShaderPass.program and the IrPass bits as u32s, then keywords as texts. A part for each Stage:
//                      what ir_write gives, or nothing for a stage that the pass lacks.
// shadercast-codegen is sent one stage's IR as its file, and a CpuLevel as a u32. Its whole reply is what
// codegen_compile gives.
#pragma once

typedef enum CompileRequest { COMPILE_DESCRIBE, COMPILE_VARIANT } CompileRequest;

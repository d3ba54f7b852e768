// What a shader stage reads and writes. Every value is a 32-bit word; true is all ones and false is zero.
#pragma once

#include "renderer/base/arena.h"
#include "renderer/base/buffer.h"

#include <stdint.h>

typedef enum ScalarType { SCALAR_FLOAT, SCALAR_INT, SCALAR_UINT, SCALAR_BOOL } ScalarType;

typedef enum Interpolation {
    INTERPOLATE_PERSPECTIVE,
    INTERPOLATE_LINEAR, // noperspective
    INTERPOLATE_FLAT,   // nointerpolation, and all integers
} Interpolation;

// One scalar input or output. Stages are joined by matching semantic and component.
//
// Semantics are upper case, and these always end in their index: TEXCOORDn, COLORn, NORMALn, TANGENTn and any name
// that the author made up. The rest have one spelling each:
//   POSITION0       vertex input (x, y, z, w)
//   SV_VERTEXID, SV_INSTANCEID, SV_PRIMITIVEID, SV_GSINSTANCEID   integer inputs
//   SV_POSITION     vertex and geometry output, geometry input: clip space.
//                   Fragment input (VPOS too): pixel centre x and y, depth, and clip w
//   SV_ISFRONTFACE  fragment input: a bool. The front end derives VFACE from it
//   SV_CLIPDISTANCEn  vertex and geometry output
//   SV_TARGET0      fragment output, four floats. SV_DEPTH: its depth. SV_COVERAGE: its sample mask
//   SV_DISCARD      fragment output: a bool, true where the pixel was discarded
//   SV_EMITTED      geometry output, one for each `vertex`: 0 not emitted, 1 continues a strip, 2 begins one
//   SV_TESSFACTORn, SV_INSIDETESSFACTORn   hull outputs.   SV_DOMAINLOCATION0   domain input
// An input that nothing supplies is zero, but for a vertex input's w, which is one.
typedef struct Port {
    char semantic[40];
    uint8_t component;
    uint8_t type;          // ScalarType
    uint8_t interpolation; // Interpolation, on fragment inputs
    bool centroid;
    uint16_t vertex; // Which vertex or control point of the primitive coming in, or of those going out.
} Port;

// `elements` * `rows` * `columns` words from `offset`, tightly packed, each matrix row after row. A vector is one row.
// Members of a struct are separate uniforms, named "outer.inner".
typedef struct Uniform {
    char name[96];
    uint32_t offset;
    uint32_t elements; // 1 unless it is an array.
    uint8_t rows, columns;
    uint8_t type; // ScalarType
} Uniform;

typedef enum TextureShape { TEXTURE_2D, TEXTURE_CUBE, TEXTURE_3D, TEXTURE_2D_ARRAY, TEXTURE_CUBE_ARRAY } TextureShape;

// A texture, and the SamplerState that it is read through: "" for a combined sampler2D, else its name in the source
// ("sampler_MainTex", "my_point_clamp_sampler").
typedef struct TextureSlot {
    char name[96];
    char sampler[96];
    uint8_t shape; // TextureShape
} TextureSlot;

// A sample's arguments, all floats. Cube and 3D textures use x, y, z; a 2D array's layer is z, a cube array's is w.
typedef enum SampleArgument {
    SAMPLE_X,
    SAMPLE_Y,
    SAMPLE_Z,
    SAMPLE_W,
    SAMPLE_EXTRA, // What the mode says.
    SAMPLE_DDX,   // Three each.
    SAMPLE_DDY = SAMPLE_DDX + 3,
    SAMPLE_ARGUMENT_COUNT = SAMPLE_DDY + 3,
} SampleArgument;

typedef enum SampleMode {
    SAMPLE_IMPLICIT, // The mip level comes from the coordinates' differences across each quad.
    SAMPLE_BIAS,     // The same, plus EXTRA.
    SAMPLE_LEVEL,    // EXTRA is the level.
    SAMPLE_GRADIENT, // The level comes from DDX and DDY.
    SAMPLE_COMPARE,  // Level 0. Channel 0 is the filtered share of texels whose depth is EXTRA or farther.
    SAMPLE_FETCH,    // One texel, by whole-number coordinates, of level EXTRA; zero outside the texture.
    SAMPLE_GATHER,   // Channel EXTRA of the four texels that bilinear filtering would read, in Direct3D's order.
    SAMPLE_SIZE,     // Width, height, depth or layers of level EXTRA, and the number of levels.
    SAMPLE_MODE_COUNT,
} SampleMode;

typedef enum Stage { STAGE_VERTEX, STAGE_HULL, STAGE_DOMAIN, STAGE_GEOMETRY, STAGE_FRAGMENT, STAGE_COUNT } Stage;

static inline bool stage_is_optional(Stage stage) { return stage != STAGE_VERTEX && stage != STAGE_FRAGMENT; }

typedef enum PatchDomain { DOMAIN_TRIANGLE, DOMAIN_QUAD, DOMAIN_ISOLINE } PatchDomain;
typedef enum Partitioning { PARTITION_INTEGER, PARTITION_ODD, PARTITION_EVEN } Partitioning;
typedef enum PatchTopology {
    TOPOLOGY_CLOCKWISE,
    TOPOLOGY_COUNTER_CLOCKWISE,
    TOPOLOGY_LINE,
    TOPOLOGY_POINT
} PatchTopology;

// How a patch is divided. Isolines, and only they, may be joined by lines; they cannot be by triangles.
typedef struct PatchShape {
    PatchDomain domain;
    Partitioning partitioning;
    PatchTopology topology;
} PatchShape;

// As a port's `vertex`, PATCH_CONSTANT says that it belongs to the whole patch.
enum { MOST_CONTROL_POINTS = 32, PATCH_CONSTANT = MOST_CONTROL_POINTS };

static inline bool patch_shape_is_valid(PatchShape shape) {
    return shape.topology == TOPOLOGY_POINT || (shape.topology == TOPOLOGY_LINE) == (shape.domain == DOMAIN_ISOLINE);
}

typedef struct StageInterface {
    Stage stage;
    LIST(Port) inputs, outputs;
    LIST(Uniform) uniforms;
    LIST(TextureSlot) textures;
    uint32_t uniform_words; // The size of the block that `uniforms` lie in.
    bool is_rigid;       // Vertex stage only: it is seen to put each vertex just where the object and the camera say.
    bool has_long_loops; // Fragment stage only: wider code for them soon repays its compiling.
    // Geometry stage only. Primitives have 1, 2 or 3 vertices.
    struct {
        uint32_t input_vertices, output_vertices, max_emitted, instances;
    } geometry;
    PatchShape patch; // Hull stage only. A lane is a whole patch: its control points and its constants.
} StageInterface;

bool port_equal(const Port *a, const Port *b);

void interface_write(const StageInterface *interface, Buffer *out);
// Copies it into the arena. False when it is cut short or does not hold together.
bool interface_read(Reader *reader, Arena *arena, StageInterface *interface);

bool has_port(const Port *ports, size_t count, const char *semantic);
bool interface_discards(const StageInterface *fragment);

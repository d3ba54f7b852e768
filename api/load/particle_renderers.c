// Particle System Renderers, Line Renderers and Trail Renderers.
#include "api/load/particles.h"

#include "renderer/scene/emitters.h"
#include "renderer/scene/particles/streams.h"

#include <string.h>

enum { MOST_ROUNDING_STEPS = 90 };

// It wears the renderer's material of that slot, with `picture` unless that is NULL.
static bool place_emitter(Placing *placing, const Element *renderer, Emitter emitter, size_t slot,
                          const File *picture) {
    Loader *loader = placing->loader;
    Object object = renderer_object(placing, renderer);
    object_set_emitter(&object, emitter);
    object.sort_bias = datum_float_at(&renderer->fields, "m_SortingFudge", 0);
    const Datum *list = datum_find(&renderer->fields, "m_Materials");
    AssetLink link = element_link(renderer, datum_item(list, slot < datum_count(list) ? slot : 0));
    const Material **material = ARENA_NEW(&loader->arena, const Material *, 1);
    if (picture) placing->sheet_picture = picture;
    if (!placing->measures &&
        !(*material = link_particle_material(loader, link, renderer_dress(placing, link), picture)))
        return false;
    object.materials = material;
    object.material_count = 1;
    *LIST_PUSH(&loader->arena, loader->scene.objects) = object;
    return true;
}

// Unity 5.5 had a bit for each group of streams.
static void read_stream_mask(Arena *arena, int64_t mask, ParticleLook *look) {
    static const char *const GROUPS[] = {"\0",  "\1",  "\2",  "\3",     "\4",  "\5\10\11", "\12\13",
                                         "\16", "\20", "\23", "\25\26", "\42", "\46",      "\31"};
    uint8_t *streams = ARENA_NEW(arena, uint8_t, STREAM_COUNT);
    look->stream_count = 0;
    for (size_t bit = 0; bit < COUNT_OF(GROUPS); bit++)
        for (const char *stream = GROUPS[bit]; mask >> bit & 1 && *stream; stream++)
            streams[look->stream_count++] = (uint8_t)*stream;
    look->streams = streams;
}

static void read_streams(Placing *placing, const Datum *fields, ParticleLook *look) {
    static const uint8_t USUAL[] = {STREAM_POSITION, STREAM_NORMAL, STREAM_COLOUR, STREAM_UV};
    look->streams = USUAL;
    look->stream_count = COUNT_OF(USUAL);
    if (flag_at(fields, "m_UseCustomTrailVertexStreams", false))
        warn_of_module(placing, "choice of a trail's vertex streams");
    if (!flag_at(fields, "m_UseCustomVertexStreams", false)) return;
    Reader saved = datum_bytes(datum_find(fields, "m_VertexStreams"), &placing->loader->arena);
    if (datum_find(fields, "m_VertexStreamMask")) {
        read_stream_mask(&placing->loader->arena, datum_integer_at(fields, "m_VertexStreamMask", 0), look);
    } else if (!saved.failed) {
        look->streams = (const uint8_t *)saved.at;
        look->stream_count = (size_t)fmin((double)(saved.end - saved.at), 2 * STREAM_COUNT);
    }
    for (size_t i = 0; i < look->stream_count; i++)
        if (look->streams[i] >= STREAM_COUNT)
            warn_of_module(placing,
                           arena_format(&placing->loader->arena, "vertex stream numbered %d", look->streams[i]));
}

static void read_meshes(Loader *loader, const Element *renderer, ParticleLook *look) {
    static const char *const NAMES[MOST_PARTICLE_MESHES][2] = {{"m_Mesh", "m_MeshWeighting"},
                                                               {"m_Mesh1", "m_MeshWeighting1"},
                                                               {"m_Mesh2", "m_MeshWeighting2"},
                                                               {"m_Mesh3", "m_MeshWeighting3"}};
    bool is_weighted = flag_at(&renderer->fields, "m_MeshDistribution", false);
    float total = 0;
    for (int i = 0; i < MOST_PARTICLE_MESHES; i++) {
        const Mesh *mesh = link_mesh(loader, component_link(renderer, NAMES[i][0]));
        if (!mesh) continue;
        look->mesh_weights[look->mesh_count] = total +=
            is_weighted ? number_within(&renderer->fields, NAMES[i][1], 1, 0, 1e9f) : 1;
        look->meshes[look->mesh_count++] = mesh;
    }
    if (!look->mesh_count) look->kind = CARD_NONE;
    // Meshes took no alignment before the renderer's fourth version.
    if (datum_integer_at(&renderer->fields, "serializedVersion", 0) < 4 && !datum_find(&renderer->fields, "m_Flip"))
        look->facing = FACE_EMITTER;
}

static ParticleLook read_look(Placing *placing, const Element *renderer, const Datum *sheet) {
    const Datum *fields = &renderer->fields;
    Vec4 old_flip = {datum_float_at(sheet, "flipU", 0), datum_float_at(sheet, "flipV", 0), 0, 0};
    ParticleLook look = {.kind = choice_at(fields, "m_RenderMode", CARD_BILLBOARD, CARD_NONE),
                         .facing = choice_at(fields, "m_RenderAlignment", FACE_VIEW, FACE_VELOCITY),
                         .order = choice_at(fields, "m_SortMode", ORDER_NONE, ORDER_DEPTH_REVERSED),
                         .least_size = datum_float_at(fields, "m_MinParticleSize", 0),
                         .most_size = datum_float_at(fields, "m_MaxParticleSize", 0.5f),
                         .length_by_size = datum_float_at(fields, "m_LengthScale", 2),
                         .length_by_speed = datum_float_at(fields, "m_VelocityScale", 0),
                         .flatness = number_within(fields, "m_NormalDirection", 1, 0, 1),
                         .stays_upright = !flag_at(fields, "m_AllowRoll", true),
                         .is_centred = flag_at(fields, "m_FreeformStretching", false),
                         .pivot = datum_vector(datum_find(fields, "m_Pivot"), 0).xyz,
                         .flip = datum_vector(datum_find(fields, "m_Flip"), old_flip).xyz,
                         .to_linear = read_colour_table(placing->loader, fields)};
    read_streams(placing, fields, &look);
    if (look.kind == CARD_MESH) read_meshes(placing->loader, renderer, &look);
    if (look.kind == CARD_STRETCHED && datum_float_at(fields, "m_CameraVelocityScale", 0) != 0)
        warn_of_module(placing, "stretching by the camera's speed");
    if (look.kind == CARD_STRETCHED && look.is_centred) warn_of_module(placing, "rotation of freeform stretching");
    return look;
}

// Gives their picture. Cards take each sprite's shape, with the first one as wide as the particle.
static const File *read_sprites(Placing *placing, const Element *component, const Datum *module, SheetModule *sheet) {
    const File *picture = NULL;
    float width = 0;
    DATUM_EACH(item, flag_at(module, "mode", false) ? datum_find(module, "sprites") : NULL) {
        const File *own = NULL;
        const Sprite *sprite =
            link_sprite_shape(placing->loader, element_link(component, datum_find(item, "sprite")), &own);
        if (!sprite || !own || (picture && own != picture)) continue;
        if (!picture) width = sprite->size.x;
        picture = own;
        *LIST_PUSH(&placing->loader->arena, sheet->sprites) =
            (SheetSprite){.area = vec2_join(sprite->corner, sprite->size) / sprite->picture_size.xyxy,
                          .size = sprite->size / width,
                          .shift = (0.5f - sprite->pivot) * sprite->size / width};
    }
    if (flag_at(module, "mode", false)) sheet->columns = sheet->rows = 1;
    return picture;
}

// Static, which holds the texture still as the trail moves on, is drawn as Tile.
static StripTexture read_strip_texture(const Placing *placing, const Datum *fields) {
    enum { MODE_STATIC = 4 };
    if (datum_integer_at(fields, "textureMode", 0) != MODE_STATIC)
        return choice_at(fields, "textureMode", STRIP_STRETCH, STRIP_REPEAT);
    loader_warn(placing->loader, "%s: in its lines and trails, the Static texture mode is drawn as Tile",
                placing->prefab->file->name);
    return STRIP_TILE;
}

static bool ever_emits(const ParticleSystem *system) {
    const Emission *emission = &system->emission;
    return (!system->is_sub_emitter || system->triggers.count) &&
           (emission->bursts.count || !ranged_is(&emission->a_second, 0) || !ranged_is(&emission->a_unit, 0));
}

// The default particle then stands in, and is no sheet.
static bool lacks_material(const Placing *placing, const Element *renderer) {
    AssetLink link = element_link(renderer, datum_item(datum_find(&renderer->fields, "m_Materials"), 0));
    const MaterialFields *dress = renderer_dress(placing, link);
    return !(dress && (dress->mat || dress->effect || dress->shader)) &&
           !unity_reference_is_built_in(&link.reference) && !link_file(placing->loader, link, "material");
}

bool place_particle_renderer(Placing *placing, const Element *renderer) {
    const Element *component = entity_component(element_entity(renderer), CLASS_PARTICLE_SYSTEM);
    placing->emitter_count += component != NULL;
    if (!component || (placing->measures && !placing->wants_emitters)) return true;
    ParticleSystem *system = placed_system(placing, component);
    if (!system || !ever_emits(system)) return system;
    const Datum *sheet = module_of(&component->fields, "UVModule");
    system->look = read_look(placing, renderer, sheet);
    system->trail.look.to_linear = system->look.to_linear;
    system->trail.look.texture = read_strip_texture(placing, module_of(&component->fields, "TrailModule"));
    const File *picture = read_sprites(placing, component, sheet, &system->sheet);
    if (sheet && !picture && lacks_material(placing, renderer)) system->sheet.enabled = false;
    return !placing->loader->error->kind &&
           (system->look.kind == CARD_NONE ||
            place_emitter(placing, renderer, (Emitter){.kind = EMITTER_PARTICLES, .system = system}, 0, picture)) &&
           (!system->trail.enabled ||
            place_emitter(placing, renderer, (Emitter){.kind = EMITTER_TRAILS, .system = system}, 1, NULL));
}

// Before Unity 5.5 a line had only the widths and colours of its two ends.
static void read_old_strip(Arena *arena, const Datum *fields, const Datum *parameters, StripLook *look) {
    static const float TIMES[] = {0, 1};
    const Datum *colours = datum_find(fields, "m_Colors");
    float *widths = ARENA_NEW(arena, float, 2);
    widths[0] = datum_float_at(parameters, "startWidth", datum_float_at(fields, "m_StartWidth", 1));
    widths[1] = datum_float_at(parameters, "endWidth", datum_float_at(fields, "m_EndWidth", 1));
    Curve *curve = ARENA_NEW(arena, Curve, 1);
    *curve = (Curve){.kind = CURVE_LINEAR, .components = 1, .key_count = 2, .times = TIMES, .keys = widths};
    look->width = (Ranged){.low = 1, .high = 1, .high_curve = curve};
    look->colour.high = gradient_between(
        arena, datum_vector(colours ? datum_item(colours, 0) : datum_find(parameters, "m_StartColor"), 1),
        datum_vector(colours ? datum_item(colours, datum_count(colours) - 1) : datum_find(parameters, "m_EndColor"),
                     1));
}

static StripLook read_strip(const Placing *placing, const Datum *fields) {
    Loader *loader = placing->loader;
    const Datum *parameters = datum_find(fields, "m_Parameters");
    StripLook look = {.width = read_scaled_curve(&loader->arena, datum_find(parameters, "widthCurve"),
                                                 datum_float_at(parameters, "widthMultiplier", 1)),
                      .colour.high = read_gradient(&loader->arena, datum_find(parameters, "colorGradient")),
                      .texture = read_strip_texture(placing, parameters),
                      .texture_scale = datum_vector(datum_find(parameters, "textureScale"), 1).xy,
                      .corner_steps =
                          (uint32_t)number_within(parameters, "numCornerVertices", 0, 0, MOST_ROUNDING_STEPS),
                      .cap_steps = (uint32_t)number_within(parameters, "numCapVertices", 0, 0, MOST_ROUNDING_STEPS),
                      .loops = flag_at(fields, "m_Loop", false),
                      .to_linear = read_colour_table(loader, fields)};
    if (!datum_find(parameters, "widthMultiplier")) read_old_strip(&loader->arena, fields, parameters, &look);
    return look;
}

bool place_line_renderer(Placing *placing, const Element *renderer) {
    Loader *loader = placing->loader;
    const Datum *fields = &renderer->fields, *positions = datum_find(fields, "m_Positions");
    bool is_trail = renderer->class_id == CLASS_TRAIL_RENDERER;
    if (is_trail ? !flag_at(fields, "m_Emitting", true) : datum_count(positions) < 2) return true;
    placing->emitter_count += !is_trail;
    if (placing->measures) return true;
    Line *line = ARENA_NEW(&loader->arena, Line, 1);
    Vec3 *points = ARENA_NEW(&loader->arena, Vec3, datum_count(positions));
    *line = (Line){.anchor.node = placing_node(placing, element_entity(renderer)),
                   .points = points,
                   .seconds = is_trail ? number_within(fields, "m_Time", 5, 0, LONGEST_SHOW_SECONDS) : 0,
                   .spacing = datum_float_at(fields, "m_MinVertexDistance", 0.1f),
                   .in_world = flag_at(fields, "m_UseWorldSpace", true),
                   .faces_anchor = flag_at(fields, "m_Parameters.alignment", false),
                   .look = read_strip(placing, fields)};
    DATUM_EACH(position, is_trail ? NULL : positions) points[line->point_count++] = datum_vector(position, 0).xyz;
    return place_emitter(placing, renderer, (Emitter){.kind = EMITTER_LINE, .line = line}, 0, NULL);
}

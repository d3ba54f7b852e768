// Chooses a shader's passes as Unity does: the first SubShader that can run, with what its UsePass commands name, or
// else the Fallback's.
#include "renderer/assets/shader/roles.h"
#include "renderer/base/limits.h"
#include "renderer/formats/built_in.h"
#include "renderer/formats/compile_protocol.h"

#include <stdlib.h>
#include <string.h>

// Both are far beyond real use, and end circles of references.
enum { MAX_REFERENCE_DEPTH = 16, MAX_REFERENCES = 4096 };

typedef struct ShaderLoader {
    LoadedShader *loaded;
    const ShaderDialect *dialect;
    bool may_fall_back;
    Arena *arena;
    Helpers helpers;
    LIST(ShaderFile *) files;
    size_t references;
} ShaderLoader;

// A SubShader with its UsePass commands resolved, or why it cannot run.
typedef struct SubShaderChoice {
    const SubShader *subshader;
    FoundPassList passes;
    Refusal refusal;
    const ShaderFile *refused_file;
} SubShaderChoice;

static const ShaderFile *describe(ShaderLoader *loader, const File *file, bool built_in, Error *error) {
    for (size_t i = 0; i < loader->files.count; i++)
        if (loader->files.items[i]->file == file) return loader->files.items[i];
    if (!limit_check(&limits.source, file->size, ERROR_CONTENT, file->name, error)) return NULL;
    Buffer request = {};
    buffer_put_u32(&request, COMPILE_DESCRIBE);
    AnswerPart parts[STAGE_COUNT];
    CacheEntry *answer =
        answer_get(&(Question){&loader->loaded->sources, file, built_in, &request}, &loader->helpers, parts, error);
    buffer_destroy(&request);
    if (!answer || !shader_hold(loader->loaded, answer, error)) return NULL;

    ShaderFile *described = ARENA_NEW(loader->arena, ShaderFile, 1), **kept = NULL;
    if (described) *described = (ShaderFile){.file = file, .built_in = built_in, .words = parts[1]};
    Reader reader = {parts[0].bytes, parts[0].bytes + parts[0].size};
    if (described && !shaderlab_read(&reader, loader->arena, &described->description, error)) return NULL;
    if (described && (kept = LIST_PUSH(loader->arena, loader->files))) return *kept = described;
    error_out_of_memory(error);
    return NULL;
}

// NULL with no error when there is no such shader. A built-in shader names only other built-in ones.
static const ShaderFile *find_shader(ShaderLoader *loader, const char *name, const ShaderFile *from, Error *error) {
    if (!strcmp(from->description.name, name)) return from;
    FileFinder finder = loader->loaded->sources.finder;
    const File *file = NULL;
    if (finder.find && !from->built_in)
        file = finder.find(finder.context, FILE_BY_SHADER_NAME, name, from->file->name, error);
    if (file) return describe(loader, file, false, error);
    return !error->kind && (file = unity_shader_by_name(name)) ? describe(loader, file, true, error) : NULL;
}

static bool follow_reference(ShaderLoader *loader, const ShaderFile *from, uint32_t line, size_t depth, Error *error) {
    if (depth < MAX_REFERENCE_DEPTH && ++loader->references < MAX_REFERENCES) return true;
    error_set(error, ERROR_CONTENT, "UsePass and Fallback lead in a circle, or through too many shaders");
    return shader_locate(loader->loaded, from, line, error);
}

// One that is only about the platform gives way to any other.
static void note_refusal(SubShaderChoice *selection, Refusal refusal, const ShaderFile *file) {
    if (!refusal.feature[0] || (selection->refused_file && (refusal.platform || !selection->refusal.platform))) return;
    selection->refusal = refusal;
    selection->refused_file = file;
}

static const char *name_of(const ShaderPass *pass) {
    const char *slash = strrchr(pass->target, '/');
    return pass->kind == PASS_USE ? (slash ? slash + 1 : "") : pass->name;
}

static bool add_pass(ShaderLoader *loader, SubShaderChoice *selection, const ShaderFile *file, const ShaderPass *pass,
                     Error *error) {
    size_t keywords = 0;
    for (size_t i = 0; i < pass->keyword_sets.count; i++)
        for (size_t k = 0; k < pass->keyword_sets.items[i].count; k++)
            keywords += pass->keyword_sets.items[i].items[k][0] != 0;
    const char *name = file->file->name;
    if (!limit_check(&limits.passes, selection->passes.count + 1, ERROR_CONTENT, name, error) ||
        !limit_check(&limits.keywords, keywords, ERROR_CONTENT, name, error))
        return shader_locate(loader->loaded, file, pass->line, error);
    FoundPass *found = LIST_PUSH(loader->arena, selection->passes);
    if (!found) return error_out_of_memory(error);
    *found = (FoundPass){.pass = pass, .from = file};
    return true;
}

static bool add_used_passes(ShaderLoader *loader, SubShaderChoice *selection, const ShaderFile *from,
                            const ShaderPass *use, size_t depth, Error *error);

// Adds the SubShader's passes of this name, or all of them for NULL.
static bool add_passes(ShaderLoader *loader, SubShaderChoice *selection, const ShaderFile *file,
                       const SubShader *subshader, const char *name, size_t depth, Error *error) {
    for (size_t i = 0; i < subshader->passes.count; i++) {
        const ShaderPass *pass = &subshader->passes.items[i];
        if (dialect_omits(loader->dialect, pass) || (name && strcasecmp(name, name_of(pass)) != 0)) continue;
        bool added = pass->kind == PASS_USE ? add_used_passes(loader, selection, file, pass, depth, error)
                                            : add_pass(loader, selection, file, pass, error);
        if (!added) return false;
    }
    return true;
}

// The first SubShader that has a pass of this name and that can run, else the first that has one.
static const SubShader *find_named_pass(ShaderLoader *loader, const ShaderFile *file, const ShaderPass *use) {
    const SubShader *first = NULL;
    for (size_t s = 0; s < file->description.subshaders.count; s++) {
        const SubShader *subshader = &file->description.subshaders.items[s];
        for (size_t i = 0; i < subshader->passes.count; i++) {
            const ShaderPass *pass = &subshader->passes.items[i];
            if (pass == use || dialect_omits(loader->dialect, pass) || strcasecmp(name_of(use), name_of(pass)) != 0)
                continue;
            if (!dialect_subshader_refusal(loader->dialect, subshader).feature[0] &&
                !dialect_pass_refusal(loader->dialect, pass).feature[0])
                return subshader;
            if (!first) first = subshader;
        }
    }
    return first;
}

// A shader has its Fallback's SubShaders after its own, so the search goes on there.
static bool add_used_passes(ShaderLoader *loader, SubShaderChoice *selection, const ShaderFile *from,
                            const ShaderPass *use, size_t depth, Error *error) {
    const char *slash = strrchr(use->target, '/');
    const char *shader_name = arena_copy(loader->arena, use->target, slash ? (size_t)(slash - use->target) : 0);
    if (!shader_name) return error_out_of_memory(error);
    const ShaderFile *named = find_shader(loader, shader_name, from, error);
    for (const ShaderFile *file = named; file && follow_reference(loader, from, use->line, depth++, error);) {
        const SubShader *subshader = find_named_pass(loader, file, use);
        if (subshader) return add_passes(loader, selection, file, subshader, name_of(use), depth, error);
        file = file->description.fallback[0] ? find_shader(loader, file->description.fallback, file, error) : NULL;
    }
    if (named)
        error_set(error, ERROR_CONTENT, "UsePass: the shader \"%s\" has no pass named \"%s\"", shader_name,
                  name_of(use));
    error_set(error, ERROR_CONTENT, "UsePass: there is no shader named \"%s\"", shader_name);
    return shader_locate(loader->loaded, from, use->line, error);
}

static bool warn(ShaderLoader *loader, TextList *warnings, const SubShaderChoice *refused, const char *instead,
                 Error *error) {
    const char *text = instead ? arena_format(loader->arena, "%s:%u: %s is not supported, so %s is used",
                                              refused->refused_file->file->name, refused->refusal.line,
                                              refused->refusal.feature, instead)
                               : NULL;
    const char **kept = text ? LIST_PUSH(loader->arena, *warnings) : NULL;
    if (kept) *kept = text;
    return kept || error_out_of_memory(error);
}

static bool try_subshader(ShaderLoader *loader, const ShaderFile *file, const SubShader *subshader,
                          SubShaderChoice *selection, Error *error) {
    *selection = (SubShaderChoice){.subshader = subshader};
    note_refusal(selection, dialect_subshader_refusal(loader->dialect, subshader), file);
    if (selection->refused_file) return true;
    if (!add_passes(loader, selection, file, subshader, NULL, 0, error)) return false;
    const FoundPass *blamed;
    Refusal refusal = roles_assign(loader->dialect, subshader, &selection->passes, loader->arena, &blamed);
    note_refusal(selection, refusal, blamed ? blamed->from : file);
    EACH_ITEM(found, selection->passes)
        if (found->role != ROLE_NONE)
            note_refusal(selection, dialect_pass_refusal(loader->dialect, found->pass), found->from);
    return true;
}

static bool deserves_warning(const SubShaderChoice *refused) {
    return refused->refused_file && !refused->refusal.foreign;
}

// Leaves in `chosen` the SubShader to use, or else the first refusal, with no `subshader`.
// As in Unity, one meant for another pipeline or graphics API is passed over in silence. The latter is tried when there
// is no other.
static bool select_subshader(ShaderLoader *loader, const ShaderFile *file, SubShaderChoice *chosen, TextList *warnings,
                             Error *error) {
    SubShaderChoice refused = {}, other_api = {};
    for (size_t i = 0; i < file->description.subshaders.count; i++) {
        const SubShader *subshader = &file->description.subshaders.items[i];
        if (!try_subshader(loader, file, subshader, chosen, error)) return false;
        if (!chosen->refused_file)
            return !deserves_warning(&refused) ||
                   warn(loader, warnings, &refused,
                        arena_format(loader->arena, "the SubShader on line %u", subshader->line), error);
        SubShaderChoice *first = chosen->refusal.platform ? &other_api : &refused;
        if (!first->subshader || (first->refusal.foreign && !chosen->refusal.foreign)) *first = *chosen;
    }
    *chosen = other_api.subshader ? other_api : refused;
    if (!other_api.subshader) chosen->subshader = NULL;
    return !other_api.subshader || !deserves_warning(&refused) ||
           warn(loader, warnings, &refused, "another SubShader", error);
}

static const ShaderFile *find_fallback(ShaderLoader *loader, const ShaderFile *file, size_t depth, Error *error) {
    const ShaderDescription *description = &file->description;
    if (!description->fallback[0] || !follow_reference(loader, file, description->fallback_line, depth, error))
        return NULL;
    const ShaderFile *fallback = find_shader(loader, description->fallback, file, error);
    return fallback == file ? NULL : fallback;
}

// Goes down the chain of Fallbacks until something can run, and returns the file that it is in.
static const ShaderFile *select_or_fall_back(ShaderLoader *loader, const ShaderFile *root, SubShaderChoice *chosen,
                                             Error *error) {
    TextList *warnings = &loader->loaded->shader.warnings;
    SubShaderChoice first = {.refusal = {"a shader with no SubShader", 1}, .refused_file = root};
    const ShaderFile *file = root;
    size_t depth = 0;
    do {
        if (!select_subshader(loader, file, chosen, warnings, error)) return NULL;
        if (file == root && chosen->refused_file) first = *chosen;
        if (!chosen->subshader) continue;
        if (file == root) return file;
        const char *instead = arena_format(loader->arena, "the Fallback \"%s\"", file->description.name);
        return warn(loader, warnings, &first, instead, error) ? file : NULL;
    } while (loader->may_fall_back && !first.refusal.is_final && (file = find_fallback(loader, file, depth++, error)));
    error_set(error, ERROR_CONTENT, "%s is not supported", first.refusal.feature);
    shader_locate(loader->loaded, first.refused_file, first.refusal.line, error);
    return NULL;
}

static bool keep_pass(ShaderLoader *loader, FoundPass found, Error *error) {
    ShaderPass *pass = LIST_PUSH(loader->arena, loader->loaded->shader.passes);
    const ShaderFile **from = LIST_PUSH(loader->arena, loader->loaded->pass_files);
    if (!pass || !from) return error_out_of_memory(error);
    *pass = *found.pass;
    pass->role = found.role;
    pass->refusal = dialect_pass_refusal(loader->dialect, pass);
    *from = found.from;
    return true;
}

// As in Unity, a Fallback that is missing or broken only means that there is no shadow.
static bool keep_fallback_caster(ShaderLoader *loader, const ShaderFile *file, Error *error) {
    Error failure = {};
    for (size_t depth = 0; (file = find_fallback(loader, file, depth, &failure)); depth++) {
        SubShaderChoice selection = {};
        if (!select_subshader(loader, file, &selection, &(TextList){}, &failure)) break;
        // URP cannot light a built-in shader, but does draw its ShadowCaster.
        bool usable = selection.subshader || selection.refusal.foreign;
        const FoundPass *caster = usable ? roles_find(&selection.passes, ROLE_SHADOW_CASTER) : NULL;
        if (caster) return keep_pass(loader, *caster, error);
    }
    if (failure.kind <= ERROR_CONTENT) return true;
    *error = failure;
    return false;
}

static bool add_properties(ShaderLoader *loader, const ShaderFile *file, bool inherited, Error *error) {
    if (!limit_check(&limits.properties, file->description.properties.count, ERROR_CONTENT, file->file->name, error))
        return false;
    for (size_t i = 0; i < file->description.properties.count; i++) {
        ShaderProperty *property = LIST_PUSH(loader->arena, loader->loaded->shader.properties);
        if (!property) return error_out_of_memory(error);
        *property = file->description.properties.items[i];
        if (!inherited) continue;
        property->flags |= PROPERTY_INHERITED;
        property->drawer = DRAWER_NONE;
        property->keywords = (TextList){};
    }
    return true;
}

// A borrowed ShadowCaster brings no properties, or they would show in the shader's own passes.
static bool gather_properties(ShaderLoader *loader, const ShaderFile *root, const SubShaderChoice *chosen,
                              Error *error) {
    ShaderPropertyList *properties = &loader->loaded->shader.properties;
    if (!add_properties(loader, root, false, error)) return false;
    for (size_t f = 0; f < loader->files.count; f++) {
        const ShaderFile *file = loader->files.items[f];
        bool draws = false;
        for (size_t i = 0; i < chosen->passes.count && file != root; i++)
            draws |= chosen->passes.items[i].from == file && chosen->passes.items[i].role != ROLE_SHADOW_CASTER;
        if (draws && !add_properties(loader, file, true, error)) return false;
    }
    return properties->count == root->description.properties.count ||
           shaderlab_drop_repeats(properties, loader->arena) || error_out_of_memory(error);
}

// Once for each LightMode.
static bool warn_of_features(ShaderLoader *loader, const FoundPassList *passes, Error *error) {
    EACH_ITEM(found, *passes) {
        bool known = !found->is_feature;
        for (const FoundPass *earlier = passes->items; earlier < found && !known; earlier++)
            known = !strcasecmp(earlier->pass->light_mode, found->pass->light_mode);
        if (known) continue;
        const char *text =
            arena_format(loader->arena, "%s:%u: only a renderer feature draws LightMode \"%s\", so %s",
                         found->from->file->name, found->pass->line, found->pass->light_mode,
                         found->role == ROLE_NONE ? "that pass is left out" : "that pass is drawn as the surface");
        const char **kept = text ? LIST_PUSH(loader->arena, loader->loaded->shader.warnings) : NULL;
        if (!kept) return error_out_of_memory(error);
        *kept = text;
    }
    return true;
}

static bool add_graph_warnings(ShaderLoader *loader, Error *error) {
    const GeneratedShader *generated = loader->loaded->generated;
    for (size_t i = 0; generated && i < generated->warnings.count; i++) {
        const char **kept = LIST_PUSH(loader->arena, loader->loaded->shader.warnings);
        if (!kept) return error_out_of_memory(error);
        *kept = generated->warnings.items[i];
    }
    return true;
}

static bool resolve(ShaderLoader *loader, const ShaderFile *root, Error *error) {
    Shader *shader = &loader->loaded->shader;
    *shader = (Shader){.file = shader->file, .dialect = loader->dialect};
    loader->loaded->pass_files = (typeof(loader->loaded->pass_files)){};
    SubShaderChoice chosen = {};
    const ShaderFile *file = select_or_fall_back(loader, root, &chosen, error);
    if (!file || !gather_properties(loader, root, &chosen, error)) return false;
    if (!(shader->by_name = shaderlab_sort_properties(&shader->properties, loader->arena)))
        return error_out_of_memory(error);
    shader->name = root->description.name;
    loader->loaded->words = root->words;
    shader->tags = chosen.subshader->tags;
    shader->queue = chosen.subshader->queue;
    for (size_t i = 0; i < chosen.passes.count; i++)
        if (!keep_pass(loader, chosen.passes.items[i], error)) return false;
    return add_graph_warnings(loader, error) && warn_of_features(loader, &chosen.passes, error) &&
           (roles_find(&chosen.passes, ROLE_SHADOW_CASTER) || keep_fallback_caster(loader, file, error));
}

typedef enum Fit { FIT_FOREIGN, FIT_FAULTY, FIT_DRAWN } Fit;

// A failure here shows again if this pipeline is the one chosen.
static Fit judge_fit(ShaderLoader *loader, const ShaderFile *root) {
    SubShaderChoice chosen = {};
    if (!select_subshader(loader, root, &chosen, &(TextList){}, &(Error){})) return FIT_FAULTY;
    return chosen.subshader ? FIT_DRAWN : chosen.refusal.foreign ? FIT_FOREIGN : FIT_FAULTY;
}

static void choose_dialect(ShaderLoader *loader, const ShaderFile *root, const ShaderDialect *const *dialects,
                           size_t count) {
    const ShaderDialect *best = dialects[0];
    Fit best_fit = FIT_FOREIGN;
    for (size_t i = 0; count > 1 && i < count && best_fit != FIT_DRAWN; i++) {
        loader->dialect = dialects[i];
        Fit fit = judge_fit(loader, root);
        loader->references = 0;
        if (fit <= best_fit) continue;
        best = dialects[i];
        best_fit = fit;
    }
    loader->dialect = best;
}

static bool is_built_in(const File *file) { return file_list_find(unity_shader_files, file->name) == file; }

static const ShaderFile *describe_root(ShaderLoader *loader, Error *error) {
    LoadedShader *loaded = loader->loaded;
    const File *file = loaded->shader.file;
    if (is_graph_file(file->name))
        file = loaded->generated ? &loaded->generated->file : shader_generate(loaded, file, &loader->helpers, error);
    return file ? describe(loader, file, is_built_in(file), error) : NULL;
}

Shader *shader_load_for_any(const File *file, const ShaderDialect *const *dialects, size_t count, FileFinder finder,
                            const atomic_int *stop, Error *error) {
    LoadedShader *loaded = malloc(sizeof *loaded);
    if (!loaded) {
        error_out_of_memory(error);
        return NULL;
    }
    *loaded = (LoadedShader){.lock = PTHREAD_MUTEX_INITIALIZER, .arena.limit = 2 * limits.source + 16 * MEBI};
    loaded->shader.file = file;
    loaded->sources = (Sources){finder, stop};
    ShaderLoader loader = {.loaded = loaded, .may_fall_back = true, .arena = &loaded->arena};
    const ShaderFile *root = describe_root(&loader, error);
    if (root) choose_dialect(&loader, root, dialects, count);
    bool resolved = root && resolve(&loader, root, error);
    helpers_destroy(&loader.helpers);
    if (resolved) return &loaded->shader;
    shader_destroy(&loaded->shader);
    return NULL;
}

Shader *shader_load(const File *file, const ShaderDialect *dialect, FileFinder finder, const atomic_int *stop,
                    Error *error) {
    return shader_load_for_any(file, &dialect, 1, finder, stop, error);
}

bool shader_change_dialect(Shader *shader, const ShaderDialect *dialect, bool may_fall_back, Error *error) {
    LoadedShader *loaded = (LoadedShader *)shader;
    Shader before = *shader;
    typeof(loaded->pass_files) files_before = loaded->pass_files;
    ShaderLoader loader = {
        .loaded = loaded, .dialect = dialect, .may_fall_back = may_fall_back, .arena = &loaded->arena};
    const ShaderFile *root = describe_root(&loader, error);
    bool resolved = root && resolve(&loader, root, error);
    helpers_destroy(&loader.helpers);
    if (resolved) return true;
    *shader = before;
    loaded->pass_files = files_before;
    return false;
}

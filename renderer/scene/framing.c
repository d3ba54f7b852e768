// Framing asks one question: how far does the subject ever reach in a direction? A moving vertex stays within a level
// disc, thickened by a ball, and the reach of that shape has a closed form.
#include "renderer/scene/framing.h"

static const float FILL = 0.86f; // The share of the picture that the subject spans.

typedef struct Sweep {
    Vec3 centre;
    float disc, ball; // Radii.
} Sweep;

static float level_length(Vec3 v) { return sqrtf(v.x * v.x + v.z * v.z); }

// `pivot`, unless NULL, is a point whose vertical everything also turns about.
static Sweep sweep_of(const Node *top, Vec3 point, const Vec3 *pivot) {
    Sweep sweep = {point};
    Vec3 origin = top->position;
    if (top->spin.x != 0 || top->spin.z != 0)
        sweep = (Sweep){.centre = origin, .ball = vec3_length(point - origin)};
    else if (top->spin.y != 0)
        sweep = (Sweep){vec3(origin.x, point.y, origin.z), level_length(point - origin)};
    if (pivot) {
        sweep.disc += level_length(sweep.centre - *pivot);
        sweep.centre.xz = pivot->xz;
    }
    return sweep;
}

// The greatest dot product of each of four directions with any point of the subject; -infinity with no subject.
static Vec4 subject_reach(const Scene *scene, const Vec3 directions[4], const Vec3 *pivot) {
    Vec4 reach = -INFINITY, x = 0, y = 0, z = 0, level = 0, length = 0;
    for (int i = 0; i < 4; i++) {
        x[i] = directions[i].x;
        y[i] = directions[i].y;
        z[i] = directions[i].z;
        level[i] = level_length(directions[i]);
        length[i] = vec3_length(directions[i]);
    }
    for (size_t o = 0; o < scene->objects.count; o++) {
        const Object *object = &scene->objects.items[o];
        const Mesh *mesh = object->mesh;
        const Node *node = scene_node(scene, object->node), *top = scene_node(scene, node->top);
        if (node->prop || mesh->screen) continue;
        for (size_t i = 0; i < (object->outline.count ? object->outline.count : mesh->vertex_count); i++) {
            Vec3 point = object->outline.count ? object->outline.points[i] : vec3_load(mesh->positions + 3 * i);
            if (!object->outline.count && !bounds_contain(mesh->bounds, point)) continue; // No triangle uses it.
            Sweep s = sweep_of(top, object->outline.count ? point : mat4_point(object->start.to_world, point), pivot);
            Vec4 own = x * s.centre.x + y * s.centre.y + z * s.centre.z + level * s.disc + length * s.ball;
            reach = __builtin_elementwise_max(reach, own);
        }
    }
    return reach;
}

Bounds framing_bounds(const Scene *scene) {
    static const Vec3 UP[4] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, DOWN[4] = {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
    Bounds bounds = {-subject_reach(scene, DOWN, NULL).xyz, subject_reach(scene, UP, NULL).xyz};
    return isfinite(bounds_radius(bounds)) && bounds_radius(bounds) > 0 ? bounds : (Bounds){-0.5f, 0.5f};
}

// The radius about the pivot that holds the subject at every time.
static float subject_radius(const Scene *scene, Bounds bounds) {
    return bounds_radius(bounds) + vec3_length(bounds_centre(bounds) - scene->camera.pivot);
}

void framing_place_camera(Scene *scene, Bounds bounds) {
    Camera *camera = &scene->camera;
    Mat4 rotation = mat4_rotation(camera->rotation);
    Vec3 forward = mat4_column(rotation, 2);
    float radius = subject_radius(scene, bounds), distance = 0;
    if (camera->orthographic_size == 0) {
        // A point p from the pivot is inside the right edge when the distance is at least p . (right / slope -
        // forward).
        float slope = (float)maths_tan(camera->fov * MATHS_PI / 360) * FILL;
        Vec3 right = mat4_column(rotation, 0) / (slope * (float)scene->width / (float)scene->height);
        Vec3 up = mat4_column(rotation, 1) / slope;
        Vec3 edges[4] = {right - forward, -right - forward, up - forward, -up - forward};
        bool turns = camera->orbit != 0 || scene->turntable != 0;
        Vec4 reach = subject_reach(scene, edges, turns ? &camera->pivot : NULL);
        for (int i = 0; i < 4; i++) distance = fmaxf(distance, reach[i] - vec3_dot(edges[i], camera->pivot));
    }
    if (!(distance > 0 && isfinite(distance))) distance = 3 * radius;
    camera->position = camera->pivot - forward * distance;
}

void framing_fit_clip_planes(Scene *scene, Bounds bounds) {
    Camera *camera = &scene->camera;
    float distance = vec3_length(camera->position - bounds_centre(bounds));
    float gap = fmaxf(bounds_distance(bounds, camera->position), bounds_radius(bounds) / 10);
    camera->near = gap > CAMERA_DEFAULT.near * 1.25f ? CAMERA_DEFAULT.near : gap / 4;
    camera->far = fmaxf(CAMERA_DEFAULT.far, 2 * (distance + bounds_radius(bounds)));
}

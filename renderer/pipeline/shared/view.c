#include "renderer/pipeline/shared/view.h"

Lens camera_lens(const Scene *scene) {
    const Camera *camera = &scene->camera;
    bool orthographic = camera->orthographic_size != 0;
    float half_height = orthographic ? camera->orthographic_size : (float)maths_tan(camera->fov * MATHS_PI / 360);
    float half_width = half_height * (float)scene->width / (float)scene->height;
    return (Lens){orthographic, half_width, half_height, camera->near, camera->far};
}

static Mat4 projection_of(Lens lens) {
    float near = lens.near, far = lens.far, depth = far - near;
    Mat4 m = mat4_scaling(vec3(1 / lens.half_width, -1 / lens.half_height, 0));
    m.rows[2] = vec4(0, 0, 1 / depth, far / depth);
    if (!lens.orthographic) {
        m.rows[2] *= near;
        m.rows[3] = vec4(0, 0, -1, 0);
    }
    return m;
}

static View view_with(Mat4 pose, Mat4 projection) {
    Mat4 inverse = mat4_multiply(pose, mat4_scaling(vec3(1, 1, -1))), matrix = mat4_inverse(inverse);
    Mat4 inverse_projection = mat4_inverse(projection);
    return (View){.matrix = matrix,
                  .inverse = inverse,
                  .projection = projection,
                  .view_projection = mat4_multiply(projection, matrix),
                  .inverse_projection = inverse_projection,
                  .inverse_view_projection = mat4_multiply(inverse, inverse_projection),
                  .mirrored = mat4_mirrors(pose)};
}

View view_through(Mat4 pose, Lens lens) { return view_with(pose, projection_of(lens)); }

View view_of_sky(Mat4 pose, Lens lens) {
    if (lens.orthographic) { // It would show a single point of the sky, so the default 60 degrees stand in.
        float half_height = sqrtf(1.f / 3);
        lens = (Lens){false, half_height * lens.half_width / lens.half_height, half_height};
    }
    Mat4 projection = projection_of((Lens){false, lens.half_width, lens.half_height, 1, 2});
    projection.rows[2] = 0;
    return view_with(pose, projection);
}

View view_of_screen(void) {
    Mat4 projection =
        mat4_multiply(projection_of((Lens){true, 0.5f, 0.5f, -1, 100}), mat4_translation(vec3(-0.5f, -0.5f, 0)));
    Mat4 inverse = mat4_inverse(projection);
    return (View){.matrix = mat4_identity(),
                  .inverse = mat4_identity(),
                  .projection = projection,
                  .view_projection = projection,
                  .inverse_projection = inverse,
                  .inverse_view_projection = inverse};
}

static Vec3 face_direction(uint32_t face, float u, float v) {
    float direction[3];
    cube_direction(face, u, v, direction);
    return vec3_load(direction);
}

Mat4 cube_face_pose(uint32_t face, Vec3 position) {
    Vec3 forward = face_direction(face, 0.5f, 0.5f);
    Vec3 right = face_direction(face, 1, 0.5f) - forward, up = face_direction(face, 0.5f, 1) - forward;
    return mat4_transpose(
        (Mat4){{vec3_extend(right, 0), vec3_extend(up, 0), vec3_extend(forward, 0), vec3_extend(position, 1)}});
}

CameraValues camera_values(Mat4 pose, Lens lens, uint32_t width, uint32_t height) {
    View view = view_through(pose, lens);
    Vec2 size = {(float)width, (float)height};
    float ratio = lens.far / lens.near - 1;
    CameraValues values = {
        .position = vec3_extend(mat4_column(pose, 3), 0),
        .projection_params = {-1, lens.near, lens.far, 1 / lens.far},
        .screen_params = vec2_join(size, 1 + 1 / size),
        .z_buffer_params = {ratio, 1, ratio / lens.far, 1 / lens.far},
        .ortho_params = {lens.half_width, lens.half_height, 0, lens.orthographic},
        .projection = view.projection,
        .to_world = pose,
        .from_world = mat4_inverse(pose),
    };
    // Scripts and these names see OpenGL's convention, whatever the platform.
    Vec4 *rows = values.projection.rows;
    rows[1] = 0 - rows[1];
    rows[2] = rows[3] - 2 * rows[2];
    values.inverse_projection = mat4_inverse(values.projection);

    Mat4 clip = mat4_multiply(values.projection, view.matrix);
    for (int i = 0; i < 6; i++) {
        Vec4 plane = clip.rows[3] + clip.rows[i / 2] * (i % 2 ? -1.f : 1.f);
        values.clip_planes[i] = plane / fmaxf(vec3_length(plane.xyz), 1e-30f);
    }
    return values;
}

Frustum frustum_of(const View *view, bool has_near) {
    const Vec4 *rows = view->view_projection.rows;
    Vec4 w = rows[3];
    return (Frustum){.planes = {w + rows[0], w - rows[0], w + rows[1], w - rows[1], rows[2], w - rows[2]},
                     .count = has_near ? 6 : 5};
}

// The slack keeps what lies in a plane, whichever way the sums round.
bool frustum_meets(const Frustum *frustum, Bounds bounds) {
    for (size_t i = 0; i < frustum->count; i++) {
        Vec4 plane = frustum->planes[i];
        Vec4 terms = vec3_extend(vec3_max(plane.xyz * bounds.low, plane.xyz * bounds.high), plane.w);
        if (vec4_dot(terms, 1) < -1e-5f * vec4_dot(__builtin_elementwise_abs(terms), 1)) return false;
    }
    return true;
}

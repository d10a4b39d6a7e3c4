// A small editor view in immediate mode: a grid, a curve, a gizmo and a selection box.
// Drag with the left button to select the curve's points, move them with the arrow keys, and orbit with the right.
#include <limn/limn.h>

#include <math.h>

enum { POINT_COUNT = 7, CURVE_STEPS = 24 };

static const limn_color ORANGE = LIMN_RGB(255, 160, 40);

typedef struct editor {
    limn_vec3 points[POINT_COUNT];
    bool selected[POINT_COUNT];
    float yaw, pitch;
    limn_vec2 drag_start;
    limn_rect box; // the last selection box
    limn_format format;
    limn_attr pos, color;
} editor;

static limn_vec3 mix(limn_vec3 a, limn_vec3 b, float t) {
    return (limn_vec3){limn_lerp(a.x, b.x, t), limn_lerp(a.y, b.y, t), limn_lerp(a.z, b.z, t)};
}

static limn_vec3 bezier(const limn_vec3 *p, float t) {
    const limn_vec3 middle = mix(p[1], p[2], t);
    return mix(mix(mix(p[0], p[1], t), middle, t), mix(middle, mix(p[2], p[3], t), t), t);
}

static limn_camera camera_of(const editor *e) {
    const float reach = 9 * cosf(e->pitch);
    return (limn_camera){.eye = {reach * sinf(e->yaw), 9 * sinf(e->pitch), reach * cosf(e->yaw)},
                         .target = {0, 0.7f, 0}};
}

static void handle_input(editor *e, const limn_frame *frame) {
    const limn_input *input = frame->input;
    const limn_vec2 mouse = input->mouse.position;
    if (limn_mouse_down(input, SDL_BUTTON_RIGHT)) {
        e->yaw -= input->mouse.motion.x * 0.01f;
        e->pitch = SDL_clamp(e->pitch + input->mouse.motion.y * 0.01f, -1.5f, 1.5f);
    }
    if (limn_mouse_pressed(input, SDL_BUTTON_LEFT)) {
        e->drag_start = mouse;
    }
    const bool dragging = limn_mouse_down(input, SDL_BUTTON_LEFT);
    if (dragging) {
        e->box = (limn_rect){fminf(e->drag_start.x, mouse.x), fminf(e->drag_start.y, mouse.y),
                             fabsf(e->drag_start.x - mouse.x), fabsf(e->drag_start.y - mouse.y)};
    }
    const limn_camera camera = camera_of(e);
    for (int i = 0; i < POINT_COUNT; i++) {
        limn_vec3 at;
        if (dragging || frame->index == 0) {
            e->selected[i] = limn_project(&camera, (limn_rect){0, 0, frame->width, frame->height}, e->points[i], &at) &&
                             at.x >= e->box.x && at.x < e->box.x + e->box.width && at.y >= e->box.y &&
                             at.y < e->box.y + e->box.height;
        }
        const float step = e->selected[i] ? 2 * frame->dt : 0;
        e->points[i].x +=
            step * (float)(limn_key_down(input, SDL_SCANCODE_RIGHT) - limn_key_down(input, SDL_SCANCODE_LEFT));
        e->points[i].y +=
            step * (float)(limn_key_down(input, SDL_SCANCODE_UP) - limn_key_down(input, SDL_SCANCODE_DOWN));
    }
}

static void draw_curve(limn_context *ctx, const editor *e) {
    limn_imm *imm = limn_bind_program(ctx, limn_builtin_program(ctx, LIMN_3D_SMOOTH_COLOR), &e->format);
    limn_line_width(imm, 4);
    for (int first = 0; first + 3 < POINT_COUNT; first += 3) {
        limn_begin(imm, LIMN_LINE_STRIP, CURVE_STEPS + 1);
        for (int step = 0; step <= CURVE_STEPS; step++) {
            const float t = (float)step / CURVE_STEPS;
            const limn_vec3 point = bezier(&e->points[first], t);
            const float along = ((float)first + 3 * t) / (POINT_COUNT - 1);
            limn_attr_color(imm, e->color, limn_lerp_color(LIMN_RGB(70, 200, 255), LIMN_RGB(240, 90, 200), along));
            limn_vertex3f(imm, e->pos, point.x, point.y, point.z);
        }
        limn_end(imm);
    }
    limn_line_width(imm, 1);
}

// The control points, either joined by dashes or as dots.
static void draw_points(limn_context *ctx, const editor *e, limn_builtin program, limn_primitive primitive) {
    limn_imm *imm = limn_bind_program(ctx, limn_builtin_program(ctx, program), &e->format);
    limn_begin(imm, primitive, POINT_COUNT);
    for (int i = 0; i < POINT_COUNT; i++) {
        limn_attr_color(imm, e->color, e->selected[i] ? ORANGE : LIMN_RGB(200, 205, 215));
        limn_vertex3f(imm, e->pos, e->points[i].x, e->points[i].y, e->points[i].z);
    }
    limn_end(imm);
}

// At the middle of the selection, in front of everything.
static void draw_gizmo(limn_imm *imm, const editor *e) {
    limn_vec3 center = {0};
    float count = 0;
    for (int i = 0; i < POINT_COUNT; i++) {
        if (e->selected[i]) {
            center = mix(center, e->points[i], 1 / ++count);
        }
    }
    if (count == 0) {
        return;
    }
    limn_push_matrix(imm);
    limn_translate3f(imm, center.x, center.y, center.z);
    limn_line_width(imm, 3);
    limn_imm_axes(imm, 1);
    limn_line_width(imm, 1.5f);
    for (int axis = 0; axis < 3; axis++) {
        limn_imm_circle(imm, (limn_vec2){0, 0}, 0.6f, 0, LIMN_OUTLINED, LIMN_RGBA(255, 255, 255, 110));
        limn_rotate3f(imm, 2 * LIMN_PI / 3, 1, 1, 1);
    }
    limn_line_width(imm, 1);
    limn_pop_matrix(imm);
}

static void draw_selection_box(limn_context *ctx, const editor *e) {
    limn_imm *imm = limn_bind_program(ctx, limn_builtin_program(ctx, LIMN_2D_DASHED_LINES), &e->format);
    limn_imm_rect(imm, e->box, LIMN_FILLED, LIMN_RGBA(255, 160, 40, 20));
    limn_begin(imm, LIMN_LINE_LOOP, 4);
    limn_attr_color(imm, e->color, ORANGE);
    for (int corner = 0; corner < 4; corner++) {
        limn_vertex3f(imm, e->pos, e->box.x + (corner == 1 || corner == 2 ? e->box.width : 0) + 0.5f,
                      e->box.y + (corner >= 2 ? e->box.height : 0) + 0.5f, 0);
    }
    limn_end(imm);
}

static void draw(limn_context *ctx, const limn_frame *frame) {
    editor *e = frame->user;
    handle_input(e, frame);
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_RGB(32, 34, 40)});
    limn_imm *imm = limn_immediate(ctx);
    const limn_camera camera = camera_of(e);

    limn_push_matrix(imm);
    limn_perspective(imm, LIMN_PI / 4, frame->width / frame->height, 0.1f, 100);
    limn_look_at(imm, camera.eye, camera.target, (limn_vec3){0, 1, 0});
    limn_set_depth(imm, LIMN_LESS_EQUAL, true);
    limn_imm_box(imm, (limn_vec3){-0.6f, 0, -2.6f}, (limn_vec3){0.6f, 1.2f, -1.4f}, LIMN_OUTLINED,
                 LIMN_RGB(130, 135, 150));
    limn_imm_grid(imm, 12, 1, LIMN_RGB(62, 66, 76));
    draw_curve(ctx, e);
    limn_set_depth(imm, LIMN_NO_TEST, false);
    draw_points(ctx, e, LIMN_3D_DASHED_LINES, LIMN_LINE_STRIP);
    limn_point_size(imm, 11);
    draw_points(ctx, e, LIMN_3D_ROUND_POINTS, LIMN_POINTS);
    draw_gizmo(imm, e);
    limn_pop_matrix(imm);

    if (frame->index == 0 || limn_mouse_down(frame->input, SDL_BUTTON_LEFT)) {
        draw_selection_box(ctx, e);
    }
    limn_end_pass(ctx);
}

int main(void) {
    editor e = {
        .points =
            {{-4, 0, 1}, {-3.5f, 2.5f, 0}, {-1.5f, 2.5f, 0.5f}, {0, 1, 1}, {1.5f, -0.3f, 1.5f}, {3, 3, 0}, {4, 1, -1}},
        .yaw = 0.35f,
        .pitch = 0.4f,
        .box = {640, 60, 260, 260},
    };
    e.pos = limn_add_attr(&e.format, "pos", LIMN_F32, 3, LIMN_KEEP_FLOAT);
    e.color = limn_add_attr(&e.format, "color", LIMN_U8, 4, LIMN_NORMALIZE);
    return limn_run(
        &(limn_app_desc){.title = "Editor", .user = &e, .draw = draw, .width = 960, .height = 540, .samples = 4});
}

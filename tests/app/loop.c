// The loop with no display. window.sh drives it in a real window.
#include "support/test.h"

#include <limn/app.h>
#include <limn/canvas.h>
#include <limn/image.h>

typedef struct story {
    uint64_t frames, steps, presses, frame_presses, drops, seed, checksum;
    limn_frame last;
    bool typing, quit;
    int status; // to quit with, in the third frame
} story;

static bool init(limn_context *ctx, void *user) {
    ((story *)user)->seed = limn_seed(ctx);
    return limn_window(ctx) == NULL;
}

static void update(limn_context *ctx, const limn_step *step) {
    (void)ctx;
    story *s = step->user;
    assert_int_equal(step->index, s->steps++);
    s->presses += limn_key_pressed(step->input, SDL_SCANCODE_A);
    s->checksum = s->checksum * 31 + limn_key_state(step->input, SDL_SCANCODE_A);
}

static void draw(limn_context *ctx, const limn_frame *frame) {
    story *s = frame->user;
    assert_int_equal(frame->index, s->frames++);
    s->last = *frame;
    s->frame_presses += limn_key_pressed(frame->input, SDL_SCANCODE_A);
    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_RGB(frame->index, 2, 3)});
    limn_end_pass(ctx);
    if (s->typing && frame->index < 15 && frame->index % 3 == 0) {
        SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_EVENT_KEY_DOWN, .scancode = SDL_SCANCODE_A, .down = true}});
        SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_EVENT_KEY_UP, .scancode = SDL_SCANCODE_A}});
        SDL_PushEvent(&(SDL_Event){.drop = {.type = SDL_EVENT_DROP_FILE, .data = "fox.glb"}});
    }
    if (s->status && frame->index == 2) {
        limn_quit(ctx, s->status);
        limn_quit(ctx, 0);
    }
}

static void event(limn_context *ctx, const SDL_Event *e, void *user) {
    (void)ctx;
    ((story *)user)->drops += e->type == SDL_EVENT_DROP_FILE && SDL_strcmp(e->drop.data, "fox.glb") == 0;
}

static void quit(limn_context *ctx, void *user) {
    (void)ctx;
    ((story *)user)->quit = true;
}

static int run(story *s, limn_app_desc desc) {
    desc.user = s;
    desc.init = init;
    desc.update = update;
    desc.draw = draw;
    desc.event = event;
    desc.quit = quit;
    desc.width = 32;
    desc.height = 16;
    return limn_run(&desc);
}

static void assert_picture(const char *path, uint32_t width, limn_color color) {
    limn_image image;
    assert_ok(limn_load_image(path, NULL, &image));
    assert_int_equal(image.width, width);
    assert_int_equal(LIMN_RGBA(image.pixels[0], image.pixels[1], image.pixels[2], image.pixels[3]), color);
    limn_free_image(&image);
    SDL_RemovePath(path);
}

static void a_headless_run_follows_a_simulated_clock(void **state) {
    (void)state;
    story s = {0};
    assert_int_equal(run(&s, (limn_app_desc){.frames = 61, .picture = "last.png", .samples = 4, .seed = 9}), 0);
    assert_true(s.frames == 61 && s.steps == 62 && s.seed == 9 && s.quit);
    assert_true(s.last.width == 32 && s.last.height == 16 && s.last.scale == 1);
    assert_float_equal((float)s.last.time, 1, 1e-6f);
    assert_float_equal(s.last.dt, 1 / 60.0f, 1e-6f);
    assert_float_equal(s.last.alpha, 0.5f, 1e-4f);
    assert_picture("last.png", 32, LIMN_RGB(60, 2, 3));
}

static void a_press_is_seen_once_with_five_steps_to_a_frame_or_none(void **state) {
    (void)state;
    const uint32_t rates[] = {12, 1000};
    for (size_t i = 0; i < SDL_arraysize(rates); i++) {
        story s = {.typing = true};
        assert_int_equal(run(&s, (limn_app_desc){.frames = 20 + rates[i] / 12, .fps = rates[i]}), 0);
        assert_true(s.presses == 5 && s.frame_presses == 5 && s.drops == 5);
    }
}

static void a_replay_repeats_a_run_at_another_rate(void **state) {
    (void)state;
    story played = {.typing = true}, replayed = {0};
    assert_int_equal(
        run(&played, (limn_app_desc){.frames = 20, .fps = 23, .seed = 77, .step_ns = 10000000, .record = "run.replay"}),
        0);
    assert_int_equal(run(&replayed, (limn_app_desc){.frames = 9999, .fps = 144, .replay = "run.replay"}), 0);
    assert_true(replayed.seed == 77 && replayed.steps == played.steps && replayed.presses == 5);
    assert_int_equal(replayed.checksum, played.checksum);
}

static void follow_mouse(limn_context *ctx, const limn_step *step) {
    limn_vec2 *seen = step->user;
    seen[0] = step->input->screen;
    seen[1] = limn_screen_to_canvas(ctx, &(limn_resolution){.width = 8, .height = 8}, step->input->mouse.position);
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_EVENT_MOUSE_MOTION, .x = 14, .y = 10}});
}

static void a_replay_repeats_the_mouse_on_a_screen_of_another_size(void **state) {
    (void)state;
    limn_vec2 played[2] = {0}, replayed[2] = {0};
    const limn_vec2 expected[2] = {{32, 16}, {3, 5}};
    assert_int_equal(
        limn_run(&(limn_app_desc){
            .user = played, .update = follow_mouse, .width = 32, .height = 16, .frames = 5, .record = "mouse.replay"}),
        0);
    assert_int_equal(limn_run(&(limn_app_desc){.user = replayed,
                                               .update = follow_mouse,
                                               .width = 50,
                                               .height = 70,
                                               .frames = 99,
                                               .replay = "mouse.replay"}),
                     0);
    assert_memory_equal(played, expected, sizeof expected);
    assert_memory_equal(replayed, expected, sizeof expected);
}

static void the_first_failure_is_the_exit_status(void **state) {
    (void)state;
    story s = {.status = 3};
    assert_int_equal(run(&s, (limn_app_desc){.frames = 10, .picture = "failed.png"}), 3);
    assert_true(s.frames == 3 && s.quit && !SDL_GetPathInfo("failed.png", NULL));
    s = (story){0};
    assert_int_equal(run(&s, (limn_app_desc){.frames = 1, .step_ns = 16}), 1);
    assert_false(s.quit);
}

// `settings` is pairs of a name and a value, and ends with NULL.
static void expect(const char *mode, const char *const *settings, int status, const char *message) {
    for (const char *const *pair = settings; *pair; pair += 2) {
        SDL_SetEnvironmentVariable(SDL_GetEnvironment(), pair[0], pair[1], true);
    }
    test_run probe = test_run_program("test-app-probe", mode, NULL);
    for (const char *const *pair = settings; *pair; pair += 2) {
        SDL_UnsetEnvironmentVariable(SDL_GetEnvironment(), pair[0]);
    }
    assert_contains(probe.errors, message);
    assert_int_equal(probe.status, status);
    test_free_run(&probe);
}

static void the_environment_runs_any_program_headless(void **state) {
    (void)state;
    expect("demand", (const char *[]){"LIMN_FRAMES", "4", "LIMN_PICTURE", "probe.png", NULL}, 0, "");
    assert_picture("probe.png", 160, LIMN_RGB(10, 200, 3));
}

static void failures_are_explained(void **state) {
    (void)state;
    expect("", (const char *[]){NULL}, 1, "Probe: there is no display");
    expect("", (const char *[]){"LIMN_FRAMES", "-3", NULL}, 1, "LIMN_FRAMES is \"-3\"");
    expect("", (const char *[]){"LIMN_PICTURE", "no/folder.png", NULL}, 1, "no/folder.png");
    expect("", (const char *[]){"LIMN_FRAMES", "1", "LIMN_REPLAY", "missing.replay", NULL}, 1, "missing.replay");
    expect("fail", (const char *[]){"LIMN_FRAMES", "1", NULL}, 1, "Probe: the level is missing");
    expect("mute", (const char *[]){"LIMN_FRAMES", "1", NULL}, 1, "Probe: its init returned false");
    expect("mistake", (const char *[]){"LIMN_FRAMES", "2", NULL}, 1, "2 of its calls to Limn were mistakes");
    expect("mistake", (const char *[]){"LIMN_FRAMES", "1", NULL}, 1, "a load had failed: Couldn't open absent.png");
}

int main(void) {
    SDL_setenv_unsafe("SDL_VIDEO_DRIVER", "offscreen", true);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_headless_run_follows_a_simulated_clock),
        cmocka_unit_test(a_press_is_seen_once_with_five_steps_to_a_frame_or_none),
        cmocka_unit_test(a_replay_repeats_a_run_at_another_rate),
        cmocka_unit_test(a_replay_repeats_the_mouse_on_a_screen_of_another_size),
        cmocka_unit_test(the_first_failure_is_the_exit_status),
        cmocka_unit_test(the_environment_runs_any_program_headless),
        cmocka_unit_test(failures_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

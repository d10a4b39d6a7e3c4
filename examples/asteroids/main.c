// limn-asteroids: the command line, and the two ways to run the game. Start reading at sim/game.h.
#include "scores.h"
#include "sound.h"
#include "view/view.h"

#include "cli/cli.h"

#include <SDL3/SDL_main.h> // gives Windows its arguments in UTF-8
#include <inttypes.h>
#include <stdio.h>

#define NAME "limn-asteroids"

enum { EFFECT_TICKS = 3 * SECOND }; // no effect lasts longer

typedef struct options {
    bool bots, headless, fullscreen, seeded, limited;
    int64_t seed, ticks, fps, wave;
    uint32_t size[2];
    const char *picture, *record, *replay;
} options;

typedef struct program {
    options options;
    game game;
    view view;
    high_scores scores;
    sound *sound;
    limn_recorder *recorder;
    limn_replay *replay;
    int64_t ticks;
    bool keeps_scores, unfocused;
} program;

// ## Both ways

// The program keeps its own recorder, rather than the loop's, so that the bots' input is recorded too. The first wave
// travels in the top byte of the recorded seed.
static bool start(program *p, uint64_t seed) {
    options *o = &p->options;
    seed = (seed & UINT64_MAX >> 8) | (uint64_t)(o->wave - 1) << 56;
    if (o->replay) {
        p->replay = limn_load_replay(o->replay);
        if (!p->replay) {
            return false;
        }
        const limn_replay_info info = limn_describe_replay(p->replay);
        seed = info.seed;
        o->ticks = o->limited ? SDL_min(o->ticks, (int64_t)info.steps) : (int64_t)info.steps;
        o->limited = true;
    }
    start_game(&p->game, seed, (int32_t)(seed >> 56) + 1);
    p->recorder = o->record ? limn_create_recorder(o->record, seed, 0) : NULL;
    return !o->record || p->recorder;
}

static bool is_finished(const program *p) {
    return p->game.menu.screen == SCREEN_CLOSED || (p->options.limited && p->ticks >= p->options.ticks);
}

static bool tick(program *p, const limn_input *players) {
    const limn_input input = p->replay         ? *limn_replay_step(p->replay)
                             : p->options.bots ? bot_input(&p->game)
                                               : *players;
    if (p->recorder && !limn_record_step(p->recorder, &input)) {
        return false;
    }
    step_game(&p->game, &input);
    update_high_scores(&p->scores, &p->game);
    p->ticks++;
    return true;
}

// ## In a window

static bool init(limn_context *ctx, void *user) {
    program *p = user;
    p->keeps_scores = limn_window(ctx) && !p->options.bots && !p->options.replay && p->options.wave == 1;
    if (limn_window(ctx)) {
        load_high_scores(&p->scores);
        p->sound = open_sound();
        SDL_HideCursor();
    }
    return create_view(&p->view, ctx) && start(p, p->options.seeded ? (uint64_t)p->options.seed : limn_seed(ctx));
}

static void keep_scores(program *p) {
    if (p->keeps_scores && p->scores.beaten) {
        save_high_scores(&p->scores);
    }
}

static void notice(limn_context *ctx, const SDL_Event *e, void *user) {
    (void)ctx;
    ((program *)user)->unfocused |= e->type == SDL_EVENT_WINDOW_FOCUS_LOST;
}

static void update(limn_context *ctx, const limn_step *step) {
    program *p = step->user;
    const screen before = p->game.menu.screen;
    limn_input input = *step->input;
    if (p->unfocused && before == SCREEN_PLAYING) { // as a press of the pause key, so that a replay has it too
        input.keys[SDL_SCANCODE_P] = LIMN_DOWN | LIMN_PRESSED;
    }
    p->unfocused = false;
    if (is_finished(p)) {
        limn_quit(ctx, 0);
    } else if (!tick(p, &input)) {
        limn_fail(ctx);
    } else {
        step_view(&p->view, &p->game);
        play_sounds(p->sound, &p->game);
    }
    if (p->game.menu.screen != before) {
        keep_scores(p);
    }
}

static void draw(limn_context *ctx, const limn_frame *frame) {
    program *p = frame->user;
    if (limn_key_pressed(frame->input, SDL_SCANCODE_F11)) {
        limn_toggle_fullscreen(ctx);
    }
    if (limn_key_pressed(frame->input, SDL_SCANCODE_M)) {
        toggle_mute(p->sound);
    }
    draw_game(&p->view, &p->game, &p->scores, frame->alpha);
}

static void quit(limn_context *ctx, void *user) {
    (void)ctx;
    program *p = user;
    keep_scores(p);
    close_sound(p->sound);
}

static int play(program *p) {
    return limn_run(&(limn_app_desc){.title = "Limn Asteroids",
                                     .width = p->options.size[0],
                                     .height = p->options.size[1],
                                     .fullscreen = p->options.fullscreen,
                                     .user = p,
                                     .init = init,
                                     .update = update,
                                     .draw = draw,
                                     .event = notice,
                                     .quit = quit});
}

// ## With no display

// The loop's clock, on a display that is only imagined. It needs no GPU unless there is a picture to draw.
static bool simulate(program *p, limn_context *ctx) {
    const options *o = &p->options;
    const limn_input nobody = {0};
    limn_clock clock = {.max_frame_ns = SDL_NS_PER_SECOND};
    for (uint64_t frame = 0, fps = (uint64_t)o->fps; !is_finished(p); frame++) {
        uint32_t due =
            limn_advance_clock(&clock, frame / fps * SDL_NS_PER_SECOND + frame % fps * SDL_NS_PER_SECOND / fps);
        for (; due > 0 && !is_finished(p); due--) {
            if (!tick(p, &nobody)) {
                return false;
            }
            if (ctx && o->ticks - p->ticks < EFFECT_TICKS) {
                step_view(&p->view, &p->game);
            }
        }
    }
    return true;
}

static bool take_picture(program *p, limn_context *ctx) {
    draw_game(&p->view, &p->game, &p->scores, 1);
    return limn_end_frame(ctx) && (limn_get_stats(ctx).mistakes == 0 || SDL_SetError("the drawing had mistakes")) &&
           limn_save_texture(ctx, (limn_texture){0}, p->options.picture);
}

static int play_headless(program *p) {
    const options *o = &p->options;
    limn_context *ctx =
        o->picture ? limn_create_context(&(limn_context_desc){.width = o->size[0], .height = o->size[1]}) : NULL;
    const bool done = (!o->picture || (ctx && create_view(&p->view, ctx))) && start(p, (uint64_t)o->seed) &&
                      simulate(p, ctx) && (!ctx || take_picture(p, ctx));
    const cli_status status = done ? CLI_DONE : cli_failure(NAME);
    limn_destroy_context(ctx);
    SDL_Quit();
    return (int)status;
}

// ## The command line

static bool parse(options *o, int argc, char **argv, cli_status *status) {
    *o = (options){.fps = 60, .wave = 1, .size = {1280, 720}};
    const cli_option table[] = {
        {.name = "--fullscreen", .value = &o->fullscreen, .help = "start in full screen"},
        {.name = "--size",
         .kind = CLI_SIZE,
         .value = o->size,
         .argument = "WxH",
         .min = 16,
         .max = 8192,
         .help = "of the window or the picture; 1280x720"},
        {.name = "--seed",
         .kind = CLI_INTEGER,
         .value = &o->seed,
         .argument = "N",
         .max = 0x1p53,
         .given = &o->seeded,
         .help = "repeat a game; 0 with --headless"},
        {.name = "--wave",
         .kind = CLI_INTEGER,
         .value = &o->wave,
         .argument = "N",
         .min = 1,
         .max = 99,
         .help = "practise from this wave, with no high score"},
        {.name = "--bots", .value = &o->bots, .help = "let two bots play"},
        {.name = "--record", .kind = CLI_TEXT, .value = &o->record, .argument = "FILE", .help = "record the input"},
        {.name = "--replay", .kind = CLI_TEXT, .value = &o->replay, .argument = "FILE", .help = "play a recording"},
        {.name = "--ticks",
         .kind = CLI_INTEGER,
         .value = &o->ticks,
         .argument = "N",
         .max = 1e9,
         .given = &o->limited,
         .help = "stop after this many ticks of 16 ms"},
        {.name = "--headless", .value = &o->headless, .help = "run with no display, as fast as possible"},
        {.name = "--fps",
         .kind = CLI_INTEGER,
         .value = &o->fps,
         .argument = "N",
         .min = 1,
         .max = 100000,
         .help = "the display rate that --headless simulates; 60"},
        {.name = "-o",
         .kind = CLI_TEXT,
         .value = &o->picture,
         .argument = "OUT.png",
         .help = "with --headless, draw the last tick"},
        {0},
    };
    const cli_command command = {.name = NAME,
                                 .options = table,
                                 .summary = "A game for one or two players. It prints a hash of its state as it ends."};
    if (!cli_parse(&command, &argc, argv, status)) {
        return false;
    }
    const char *problem = o->headless && !o->limited && !o->replay ? "--headless needs --ticks or --replay"
                          : o->picture && !o->headless             ? "-o needs --headless"
                          : o->bots && o->replay                   ? "--bots and --replay cannot both play"
                                                                   : NULL;
    *status = problem ? cli_usage_error(NAME, "%s", problem) : CLI_DONE;
    return !problem;
}

int main(int argc, char **argv) {
    static program p;
    cli_status usage;
    if (!parse(&p.options, argc, argv, &usage)) {
        return (int)usage;
    }
    int status = p.options.headless ? play_headless(&p) : play(&p);
    limn_free_replay(p.replay);
    if (!limn_finish_recorder(p.recorder) && status == 0) {
        status = (int)cli_failure(NAME);
    }
    if (status == 0) {
        printf("%" PRId64 " ticks, high score %d\n%016" PRIx64 "\n", p.ticks, (int)p.scores.best[p.game.menu.mode],
               hash_game(&p.game));
    }
    return (int)cli_finish(NAME, (cli_status)status);
}

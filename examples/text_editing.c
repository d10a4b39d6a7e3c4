// A text field: type, click and drag, or move with the arrows and select with Shift.
#include <limn/limn.h>

static char text[1024] =
    "Click, drag and type. The caret steps inside the ligature of “office”, and over the accent of "
    "“cafe\xcc\x81”; a selection follows the lines as they wrap.";
static size_t caret = 98, anchor = 26; // the selection lies between them
static const limn_text_style style = {.size = 34, .wrap_width = 560, .line_spacing = 1.3f};

static void replace_selection(const char *with) {
    const size_t from = SDL_min(caret, anchor), to = SDL_max(caret, anchor), added = SDL_strlen(with);
    if (SDL_strlen(text) - (to - from) + added < sizeof text) {
        SDL_memmove(text + from + added, text + to, SDL_strlen(text + to) + 1);
        SDL_memcpy(text + from, with, added);
        caret = anchor = from + added;
    }
}

static void event(limn_context *ctx, const SDL_Event *e, void *user) {
    (void)user;
    const SDL_Keycode key = e->type == SDL_EVENT_KEY_DOWN ? e->key.key : SDLK_UNKNOWN;
    if (e->type == SDL_EVENT_TEXT_INPUT || key == SDLK_RETURN) {
        replace_selection(key ? "\n" : e->text.text);
    } else if (key == SDLK_LEFT || key == SDLK_RIGHT) {
        caret = limn_step_caret(ctx, text, LIMN_UNTIL_NUL, &style, caret, key == SDLK_LEFT ? -1 : 1);
        anchor = e->key.mod & SDL_KMOD_SHIFT ? anchor : caret;
    } else if (key == SDLK_BACKSPACE) {
        caret = limn_step_caret(ctx, text, LIMN_UNTIL_NUL, &style, caret, caret == anchor ? -1 : 0);
        replace_selection("");
    }
}

static void draw(limn_context *ctx, const limn_frame *frame) {
    const limn_vec2 corner = {40, 40}, mouse = frame->input->mouse.position;
    const bool pressed = limn_mouse_pressed(frame->input, SDL_BUTTON_LEFT);
    if (pressed || limn_mouse_down(frame->input, SDL_BUTTON_LEFT)) {
        caret = limn_text_offset_at(ctx, text, LIMN_UNTIL_NUL, &style, mouse.x - corner.x, mouse.y - corner.y);
        anchor = pressed ? caret : anchor;
    }

    limn_begin_pass(ctx, &(limn_pass_desc){.clear = LIMN_RGB(20, 20, 30)});
    limn_translate(ctx, corner.x, corner.y);
    limn_rect boxes[64];
    const size_t count = limn_text_selection(ctx, text, LIMN_UNTIL_NUL, &style, anchor, caret, boxes, 64);
    for (size_t i = 0; i < SDL_min(count, 64); i++) {
        limn_draw_rect(ctx, boxes[i], LIMN_RGB(45, 80, 150));
    }
    limn_draw_text(ctx, text, 0, 0, &style);
    const limn_rect bar = limn_text_caret(ctx, text, LIMN_UNTIL_NUL, &style, caret);
    limn_draw_rect(ctx, (limn_rect){bar.x - 1, bar.y, 2, bar.height}, LIMN_RGB(255, 200, 60));
    limn_end_pass(ctx);
}

static bool init(limn_context *ctx, void *user) {
    (void)user;
    return !limn_window(ctx) || SDL_StartTextInput(limn_window(ctx));
}

int main(void) {
    return limn_run(&(limn_app_desc){.title = "Editing",
                                     .width = 640,
                                     .height = 360,
                                     .on_demand = true,
                                     .init = init,
                                     .event = event,
                                     .draw = draw});
}

// Keys, the mouse and dropped files. Events are taken one by one, so that their order holds however slow a frame is.
#include "view/viewer.h"

#include <SDL3/SDL.h>
#include <math.h>

enum { CLICK_SLACK = 4 }; // logical pixels that a press may move and still be a click

const hot_spot *viewer_hot_spot(const viewer *self) {
    const limn_vec2 at = self->pointer.at;
    for (uint32_t i = self->hot_spot_count; i-- > 0;) {
        const limn_rect rect = self->hot_spots[i].rect;
        if (at.x >= rect.x && at.y >= rect.y && at.x < rect.x + rect.width && at.y < rect.y + rect.height) {
            return &self->hot_spots[i];
        }
    }
    return NULL;
}

static void toggle_playing(viewer *self) {
    if (!self->settings[SETTING_ANIMATION]) {
        setting_step(self, SETTING_ANIMATION, 1);
    } else {
        self->stage.playing = !self->stage.playing && self->stage.duration > 0;
    }
}

// ## Keys

static void step_time(viewer *self, float seconds) {
    self->stage.playing = false;
    stage_set_time(self, self->stage.time + seconds);
}

static void dismiss(viewer *self) {
    if (self->show_help) {
        self->show_help = false;
    } else if (*self->error) {
        self->error[0] = '\0';
    } else {
        self->stage.selection = (limn_hit){0};
    }
}

static void select_parent(viewer *self) {
    stage *shown = &self->stage;
    const limn_node parent = limn_describe_node(self->ctx, shown->selection.node).parent;
    if (parent.id && parent.id != shown->copy.id) {
        shown->selection = (limn_hit){.node = parent, .primitive = LIMN_GLTF_NONE};
        shown->selection_moved = true;
    }
}

// Keys that act again while they are held.
static bool press_repeating_key(viewer *self, SDL_Keycode key, bool shift) {
    switch (key) {
    case SDLK_LEFT:
    case SDLK_RIGHT:
        step_time(self, (key == SDLK_LEFT ? -1.0f : 1.0f) / (shift ? 1.0f : 30.0f));
        return true;
    case SDLK_UP:
    case SDLK_DOWN:
        camera_zoom(self, key == SDLK_UP ? 1.0f : -1.0f);
        return true;
    case SDLK_E:
        setting_step(self, SETTING_EXPOSURE, shift ? -1 : 1);
        return true;
    default:
        return false;
    }
}

static void press_command_key(viewer *self, SDL_Keycode key, bool shift) {
    switch (key) {
    case SDLK_F:
        camera_frame(self);
        break;
    case SDLK_HOME:
    case SDLK_0:
        camera_reset(self);
        break;
    case SDLK_1:
        camera_look_from(self, shift ? 180.0f : 0.0f, 90);
        break;
    case SDLK_2:
        camera_look_from(self, shift ? -90.0f : 90.0f, 90);
        break;
    case SDLK_3:
        camera_look_from(self, 0, shift ? 180.0f : 0.0f);
        break;
    case SDLK_SPACE:
        toggle_playing(self);
        break;
    case SDLK_N:
        self->settings[SETTING_CHANNEL] =
            self->settings[SETTING_CHANNEL] == LIMN_CHANNEL_NORMAL ? LIMN_CHANNEL_SHADED : LIMN_CHANNEL_NORMAL;
        break;
    case SDLK_BACKSPACE:
        select_parent(self);
        break;
    case SDLK_P:
    case SDLK_F12:
        self->screenshot = shift ? TRANSPARENT_SCREENSHOT : OPAQUE_SCREENSHOT;
        break;
    case SDLK_O:
        viewer_choose_file(self);
        break;
    case SDLK_R:
    case SDLK_F5:
        viewer_open(self, self->tried_files.files.count ? self->tried_files.files.items[0].path : self->stage.path);
        break;
    case SDLK_H:
    case SDLK_F1:
    case SDLK_SLASH:
        self->show_help = !self->show_help;
        break;
    case SDLK_TAB:
        self->hide_overlay = !self->hide_overlay;
        break;
    case SDLK_F11:
        limn_toggle_fullscreen(self->ctx);
        break;
    case SDLK_ESCAPE:
        dismiss(self);
        break;
    case SDLK_Q:
        limn_quit(self->ctx, 0);
        break;
    default:
        break;
    }
}

static void press_key(viewer *self, const SDL_KeyboardEvent *event) {
    const bool shift = (event->mod & SDL_KMOD_SHIFT) != 0;
    const bool for_desktop =
        (event->mod & (SDL_KMOD_CTRL | SDL_KMOD_ALT | SDL_KMOD_GUI)) && event->key != SDLK_Q && event->key != SDLK_O;
    if (for_desktop || press_repeating_key(self, event->key, shift) || event->repeat) {
        return;
    }
    for (int which = 0; which < SETTING_COUNT; which++) {
        if (setting_infos[which].key == event->key) {
            setting_step(self, (setting)which, shift ? -1 : 1);
        }
    }
    press_command_key(self, event->key, shift);
}

// ## The mouse

// Returns how far it moved.
static limn_vec2 move_pointer(viewer *self, float x, float y) {
    int width = 0;
    SDL_GetWindowSize(limn_window(self->ctx), &width, NULL);
    const float scale = width > 0 ? self->size.x / (float)width : 1;
    const limn_vec2 before = self->pointer.at;
    self->pointer.at = (limn_vec2){x * scale, y * scale};
    return (limn_vec2){x * scale - before.x, y * scale - before.y};
}

static void scrub(viewer *self) {
    const pointer *mouse = &self->pointer;
    stage_set_time(self, (mouse->at.x - mouse->track.x) / mouse->track.width * self->stage.duration);
}

static void press_control(viewer *self, const hot_spot *spot) {
    switch (spot->control) {
    case CONTROL_PREVIOUS:
    case CONTROL_NEXT:
        setting_step(self, spot->setting, spot->control == CONTROL_NEXT ? 1 : -1);
        break;
    case CONTROL_PLAY:
        toggle_playing(self);
        break;
    case CONTROL_TIMELINE:
        self->pointer.drag = DRAG_TIME;
        self->pointer.track = spot->rect;
        scrub(self);
        break;
    case CONTROL_HELP:
        self->show_help = !self->show_help;
        break;
    case CONTROL_DISMISS:
        dismiss(self);
        break;
    default:
        break;
    }
}

static void press_button(viewer *self, const SDL_MouseButtonEvent *event) {
    pointer *mouse = &self->pointer;
    if (mouse->drag != DRAG_NONE) {
        return;
    }
    move_pointer(self, event->x, event->y);
    mouse->button = event->button;
    mouse->pressed_at = mouse->at;
    const hot_spot *spot = viewer_hot_spot(self);
    const SDL_Keymod modifiers = mouse->modifiers;
    if (spot) {
        if (event->button == SDL_BUTTON_LEFT) {
            press_control(self, spot);
        }
    } else if (event->button != SDL_BUTTON_LEFT || modifiers & SDL_KMOD_SHIFT) {
        mouse->drag = DRAG_PAN;
    } else {
        mouse->drag = modifiers & SDL_KMOD_CTRL ? DRAG_LIGHT : DRAG_CLICK;
    }
}

static void release_button(viewer *self, const SDL_MouseButtonEvent *event) {
    pointer *mouse = &self->pointer;
    if (event->button != mouse->button) {
        return;
    }
    if (mouse->drag == DRAG_CLICK && stage_select(self, mouse->pressed_at) && event->clicks == 2) {
        camera_focus(self, self->stage.selection.position);
    }
    mouse->drag = DRAG_NONE;
}

static void move_mouse(viewer *self, const SDL_MouseMotionEvent *event) {
    pointer *mouse = &self->pointer;
    const hot_spot *hovered = viewer_hot_spot(self);
    limn_vec2 moved = move_pointer(self, event->x, event->y);
    const limn_vec2 from_press = {mouse->at.x - mouse->pressed_at.x, mouse->at.y - mouse->pressed_at.y};
    if (mouse->drag == DRAG_CLICK && hypotf(from_press.x, from_press.y) > CLICK_SLACK) {
        mouse->drag = DRAG_ORBIT;
        moved = from_press;
    }
    if (mouse->drag == DRAG_ORBIT) {
        camera_turn(self, moved.x, moved.y);
    } else if (mouse->drag == DRAG_PAN) {
        camera_pan(self, moved.x, moved.y);
    } else if (mouse->drag == DRAG_LIGHT) {
        self->light_angle += moved.x / 100;
    } else if (mouse->drag == DRAG_TIME) {
        scrub(self);
    } else if (viewer_hot_spot(self) != hovered) {
        limn_request_redraw(self->ctx);
    }
}

void viewer_handle_event(viewer *self, const SDL_Event *event) {
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN:
        self->pointer.modifiers = event->key.mod;
        press_key(self, &event->key);
        break;
    case SDL_EVENT_KEY_UP:
        self->pointer.modifiers = event->key.mod;
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
        press_button(self, &event->button);
        break;
    case SDL_EVENT_MOUSE_BUTTON_UP:
        release_button(self, &event->button);
        break;
    case SDL_EVENT_MOUSE_MOTION:
        move_mouse(self, &event->motion);
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        camera_zoom(self, event->wheel.y);
        break;
    case SDL_EVENT_PINCH_UPDATE:
        camera_zoom(self, (event->pinch.scale - 1) * 7);
        limn_request_redraw(self->ctx);
        break;
    case SDL_EVENT_DROP_FILE:
        viewer_open(self, event->drop.data);
        break;
    default:
        break;
    }
}

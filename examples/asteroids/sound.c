#include "sound.h"

#include <SDL3/SDL.h>

enum { RATE = 48000, MAX_VOICES = 32, BLOCK = 256, NOTE_SAMPLES = RATE / 8 };

typedef enum wave_shape { WAVE_SINE, WAVE_SQUARE, WAVE_SAW, WAVE_NOISE } wave_shape;

// A wave that glides between two pitches as it dies away.
typedef struct tone {
    wave_shape shape;
    float from_hz, to_hz, seconds, volume;
    float delay; // seconds
} tone;

typedef struct voice {
    tone tone;
    float pan; // from 0, the left, to 1
    float time, phase, noise, filtered;
} voice;

// The audio thread shares all but the stream with the main one, under the stream's lock.
struct sound {
    SDL_AudioStream *stream;
    voice voices[MAX_VOICES];
    limn_random random;
    int32_t intensity; // of the music: 0 in menus, 1 in play, 2 with the boss
    uint32_t notes, note_samples;
    bool muted;
};

static const tone event_tones[EVENT_KIND_COUNT][3] = {
    [EVENT_FIRED] = {{WAVE_SAW, 1300, 260, 0.11f, 0.10f, 0}},
    [EVENT_HURLED] = {{WAVE_NOISE, 900, 5000, 0.22f, 0.16f, 0}, {WAVE_SINE, 160, 420, 0.2f, 0.2f, 0}},
    [EVENT_CHARGED] = {{WAVE_SINE, 880, 1320, 0.14f, 0.14f, 0}},
    [EVENT_ENEMY_FIRED] = {{WAVE_SQUARE, 420, 190, 0.13f, 0.06f, 0}},
    [EVENT_HIT] = {{WAVE_NOISE, 5000, 1200, 0.06f, 0.14f, 0}},
    [EVENT_BLOCKED] = {{WAVE_SINE, 2100, 1900, 0.09f, 0.10f, 0}},
    [EVENT_BUMPED] = {{WAVE_SINE, 110, 60, 0.1f, 0.14f, 0}},
    [EVENT_DESTROYED] = {{WAVE_NOISE, 3600, 240, 0.45f, 0.34f, 0}, {WAVE_SINE, 170, 45, 0.3f, 0.34f, 0}},
    [EVENT_SHIP_LOST] = {{WAVE_NOISE, 3000, 90, 1.5f, 0.6f, 0}, {WAVE_SAW, 500, 35, 1.2f, 0.3f, 0}},
    [EVENT_SHIELD_LOST] = {{WAVE_SQUARE, 900, 140, 0.45f, 0.2f, 0}},
    [EVENT_NOVA] = {{WAVE_NOISE, 1400, 120, 0.9f, 0.4f, 0}, {WAVE_SINE, 110, 30, 0.8f, 0.5f, 0}},
    [EVENT_ARRIVED] = {{WAVE_SINE, 220, 760, 0.2f, 0.10f, 0}},
    [EVENT_PICKED_UP] = {{WAVE_SQUARE, 659, 659, 0.12f, 0.1f, 0},
                         {WAVE_SQUARE, 880, 880, 0.12f, 0.1f, 0.07f},
                         {WAVE_SQUARE, 1319, 1319, 0.3f, 0.1f, 0.14f}},
    [EVENT_WAVE] = {{WAVE_SAW, 110, 110, 0.9f, 0.2f, 0}, {WAVE_SAW, 165, 165, 0.9f, 0.16f, 0.25f}},
    [EVENT_CLEARED] = {{WAVE_SAW, 440, 440, 0.4f, 0.13f, 0},
                       {WAVE_SAW, 659, 659, 0.4f, 0.13f, 0.125f},
                       {WAVE_SAW, 880, 880, 0.9f, 0.13f, 0.25f}},
    [EVENT_MENU] = {{WAVE_SINE, 660, 990, 0.08f, 0.2f, 0}},
};

static float remaining(const voice *v) {
    return v->tone.delay + v->tone.seconds - v->time;
}

// It takes the place of the voice that is nearest its end.
static void start_voice(sound *s, tone t, float pan) {
    voice *chosen = s->voices;
    for (voice *v = s->voices; v < s->voices + MAX_VOICES; v++) {
        chosen = remaining(v) < remaining(chosen) ? v : chosen;
    }
    *chosen = (voice){.tone = t, .pan = pan};
}

// Four chords in A minor, a bar of sixteen notes each: an arpeggio, then bass and drums as the play heats up.
static void play_note(sound *s) {
    static const int8_t chords[4][4] = {{0, 3, 7, 12}, {-4, 0, 3, 8}, {3, 7, 10, 15}, {-2, 2, 5, 10}};
    static const uint8_t pattern[8] = {0, 2, 3, 1, 2, 3, 1, 2};
    const uint32_t note = s->notes++;
    const int8_t *chord = chords[note / 32 % 4];
    const float root = 55 * SDL_powf(2, (float)chord[0] / 12);
    const float lead = 220 * SDL_powf(2, (float)chord[pattern[note % 8]] / 12) * (s->intensity == 2 ? 2.0f : 1.0f);
    if (s->intensity == 2 || note % 2 == 0) {
        start_voice(s, (tone){WAVE_SINE, lead, lead, 0.5f, 0.07f, 0}, note % 4 ? 0.3f : 0.7f);
    }
    if (s->intensity > 0 && note % 4 == 0) {
        start_voice(s, (tone){WAVE_SINE, 140, 35, 0.16f, 0.32f, 0}, 0.5f);
    } else if (s->intensity > 0) {
        start_voice(s, (tone){WAVE_SAW, root, root, 0.16f, 0.15f, 0}, 0.5f);
    }
    if (s->intensity > 0 && note % 4 == 2) {
        start_voice(s, (tone){WAVE_NOISE, 16000, 12000, 0.05f, 0.05f, 0}, 0.6f);
    }
}

static float next_sample(sound *s, voice *v) {
    v->time += 1.0f / RATE;
    const float t = (v->time - v->tone.delay) / v->tone.seconds;
    if (t < 0 || t >= 1) {
        return 0;
    }
    const float hz = limn_lerp(v->tone.to_hz, v->tone.from_hz, (1 - t) * (1 - t));
    v->phase += hz / RATE;
    if (v->phase >= 1) {
        v->phase -= 1;
        v->noise = limn_random_between(&s->random, -1, 1);
    }
    const float shapes[] = {limn_sin(v->phase * LIMN_TAU), v->phase < 0.5f ? 0.7f : -0.7f, 2 * v->phase - 1, v->noise};
    // A low-pass filter that follows the pitch takes the edge off, and a short attack avoids a click.
    v->filtered += (shapes[v->tone.shape] - v->filtered) * clamp(hz * 30 / RATE, 0.04f, 0.7f);
    return v->filtered * v->tone.volume * (1 - t) * (1 - t) * clamp(t * v->tone.seconds * 400, 0, 1);
}

static void SDLCALL fill_stream(void *user, SDL_AudioStream *stream, int needed, int total) {
    (void)total;
    sound *s = user;
    while (needed > 0) {
        float block[BLOCK][2] = {{0}};
        s->note_samples += BLOCK;
        if (s->note_samples >= NOTE_SAMPLES) {
            s->note_samples -= NOTE_SAMPLES;
            play_note(s);
        }
        for (voice *v = s->voices; v < s->voices + MAX_VOICES; v++) {
            for (size_t i = 0; i < BLOCK && remaining(v) > 0; i++) {
                const float sample = 2 * next_sample(s, v);
                block[i][0] += sample * (1 - v->pan);
                block[i][1] += sample * v->pan;
            }
        }
        for (size_t i = 0; i < BLOCK; i++) { // many sounds at once are squeezed, not clipped
            block[i][0] *= s->muted ? 0 : 1 / (1 + fabsf(block[i][0]));
            block[i][1] *= s->muted ? 0 : 1 / (1 + fabsf(block[i][1]));
        }
        SDL_PutAudioStreamData(stream, block, sizeof block);
        needed -= (int)sizeof block;
    }
}

sound *open_sound(void) {
    const SDL_AudioSpec spec = {.format = SDL_AUDIO_F32, .channels = 2, .freq = RATE};
    sound *s = SDL_calloc(1, sizeof *s);
    if (s && SDL_InitSubSystem(SDL_INIT_AUDIO)) {
        s->stream = SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &spec, fill_stream, s);
    }
    if (!s || !s->stream || !SDL_ResumeAudioStreamDevice(s->stream)) {
        SDL_Log("Playing without sound: %s", SDL_GetError());
        close_sound(s);
        return NULL;
    }
    return s;
}

void close_sound(sound *s) {
    if (s) {
        SDL_DestroyAudioStream(s->stream);
        SDL_free(s);
    }
}

void toggle_mute(sound *s) {
    if (s && SDL_LockAudioStream(s->stream)) {
        s->muted = !s->muted;
        SDL_UnlockAudioStream(s->stream);
    }
}

static void play_event(sound *s, const event *e) {
    // Larger things break lower and longer.
    const float bulk = e->kind == EVENT_DESTROYED ? SDL_sqrtf(e->subject.radius / 28) : 1;
    const float detune = e->kind < EVENT_SHIP_LOST ? limn_random_between(&s->random, 0.93f, 1.07f) : 1;
    for (size_t i = 0; i < SDL_arraysize(*event_tones) && event_tones[e->kind][i].seconds > 0; i++) {
        tone t = event_tones[e->kind][i];
        t.from_hz *= detune / bulk;
        t.to_hz *= detune / bulk;
        t.seconds *= bulk * (e->subject.kind == KIND_BOSS && e->kind == EVENT_DESTROYED ? 4.0f : 1.0f);
        start_voice(s, t, 0.2f + 0.6f * e->subject.position.x / ARENA_WIDTH);
    }
}

void play_sounds(sound *s, const game *g) {
    if (!s || !SDL_LockAudioStream(s->stream)) {
        return;
    }
    s->intensity = g->menu.screen != SCREEN_PLAYING ? 0 : find_body(&g->world, g->world.now.boss) ? 2 : 1;
    bool played[EVENT_KIND_COUNT] = {0}; // several of a kind at once would only be louder
    for (const event *e = g->world.events; e < g->world.events + g->world.event_count; e++) {
        if (!played[e->kind] && (g->menu.screen != SCREEN_TITLE || e->kind == EVENT_MENU)) {
            played[e->kind] = true;
            play_event(s, e);
        }
    }
    SDL_UnlockAudioStream(s->stream);
}

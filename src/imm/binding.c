// Matching a format to a program. The result is kept, so that binding a pair again is only a search.
#include "imm/imm.h"

// Past this many, the bindings that are not in use are forgotten.
enum { MAX_BINDINGS = 128 };

static const char OTHER_PREFIX[] = "limn_other_";
static const char EXPANSION[] = "limn_expansion";

// Adds the two inputs of limn_expand, after the format's own words.
static bool link_expansion(limn_imm_state *imm, limn_imm_binding *binding, const limn_shader *shader,
                           const char *call) {
    const char *other = NULL;
    bool expands = false;
    for (uint32_t i = 0; i < shader->input_count; i++) {
        const char *name = shader->inputs[i].name;
        expands |= limn_same_name(name, EXPANSION);
        other = SDL_strncasecmp(name, OTHER_PREFIX, sizeof OTHER_PREFIX - 1) == 0 ? name : other;
    }
    if (!expands && !other) {
        return true;
    }
    const limn_format *format = &binding->format;
    const int32_t index = other ? limn_find_attr(format, other + sizeof OTHER_PREFIX - 1) : -1;
    if (!expands || index < 0) {
        return limn_report(imm->ctx, call,
                           "to expand lines and points, %s must read both LIMN_EXPANSION and LIMN_OTHER_ followed by "
                           "the name of its position",
                           shader->name);
    }
    binding->expanded = format->attrs[index].attr;
    limn_vertex_attribute *added = &binding->pipeline.attributes[format->count];
    added[0] = (limn_vertex_attribute){other, limn_attr_element(binding->expanded), binding->stride * 4, 0};
    binding->stride += limn_attr_words(binding->expanded);
    added[1] = (limn_vertex_attribute){EXPANSION, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, binding->stride * 4, 0};
    binding->stride += 4;
    return true;
}

static bool link_user_program(limn_imm_state *imm, limn_imm_binding *binding, const char *call) {
    const limn_format *format = &binding->format;
    binding->uniforms = limn_imm_get_uniforms(imm, binding->program);
    if (!binding->uniforms) {
        return limn_fail_frame(imm->ctx);
    }
    binding->stride = format->words;
    binding->expanded.bits = 0;
    binding->flat = false;
    binding->pipeline = (limn_pipeline_desc){.program = binding->program, .state = imm->render_state};
    for (uint32_t i = 0; i < format->count; i++) {
        const limn_attr attr = format->attrs[i].attr;
        binding->pipeline.attributes[i] =
            (limn_vertex_attribute){format->attrs[i].name, limn_attr_element(attr), LIMN_ATTR_OFFSET(attr) * 4, 0};
    }
    const limn_shader *vertex = limn_program_shader(imm->ctx, binding->program, LIMN_VERTEX);
    const limn_shader *fragment = limn_program_shader(imm->ctx, binding->program, LIMN_FRAGMENT);
    if (vertex && !link_expansion(imm, binding, vertex, call)) {
        return false;
    }
    for (uint32_t i = 0; fragment && i < fragment->input_count; i++) {
        binding->flat |= fragment->inputs[i].flat;
    }
    binding->pipeline.buffers[0].stride = binding->stride * 4;
    return limn_shared_pipeline(imm->ctx, call, &binding->pipeline).id != 0;
}

// Checked at the first bind only: a shader that is being edited may drop an input for a while.
static bool check_all_are_read(limn_imm_state *imm, const limn_imm_binding *binding, const char *call) {
    const limn_shader *shader = limn_program_shader(imm->ctx, binding->program, LIMN_VERTEX);
    for (uint32_t i = 0; shader && i < binding->format.count; i++) {
        const char *name = binding->format.attrs[i].name;
        bool read = false;
        for (uint32_t j = 0; j < shader->input_count; j++) {
            read |= limn_same_name(name, shader->inputs[j].name);
        }
        if (!read) {
            return limn_report(imm->ctx, call, "the format has '%s', which %s does not read", name, shader->name);
        }
    }
    return true;
}

bool limn_imm_relink(limn_imm_state *imm, limn_imm_binding *binding, const char *call) {
    const uint32_t revision = limn_program_revision(imm->ctx, binding->program);
    if (!revision) {
        return limn_report(imm->ctx, call, "the bound program's handle is stale: its object was destroyed");
    }
    if (revision != binding->revision && !binding->pulled && !link_user_program(imm, binding, call)) {
        return false;
    }
    binding->revision = revision;
    return true;
}

static bool check_format(limn_imm_state *imm, const limn_format *format, const char *call) {
    if (format->problem || format->count == 0) {
        return limn_report(imm->ctx, call, "the format is wrong: %s",
                           format->problem ? format->problem : "it has no attributes");
    }
    for (uint32_t i = 0; i < format->count; i++) {
        if (limn_find_attr(format, format->attrs[i].name) != (int32_t)i) {
            return limn_report(imm->ctx, call, "the format has two attributes named '%s'", format->attrs[i].name);
        }
    }
    return true;
}

static bool link_binding(limn_imm_state *imm, limn_imm_binding *binding, const char *call) {
    for (limn_builtin builtin = 0; builtin < LIMN_BUILTIN_COUNT; builtin++) {
        if (imm->builtins[builtin].id == binding->program.id) {
            return limn_imm_link_builtin(imm, binding, builtin, call);
        }
    }
    return limn_imm_relink(imm, binding, call) && check_all_are_read(imm, binding, call);
}

void limn_imm_forget_bindings(limn_imm_state *imm, bool all) {
    for (size_t i = imm->bindings.count; i-- > 0;) {
        limn_imm_binding *binding = imm->bindings.items[i];
        if (all || (binding != imm->binding && binding != imm->batch.binding && binding != imm->helper_binding)) {
            SDL_free(binding);
            imm->bindings.items[i] = imm->bindings.items[--imm->bindings.count];
        }
    }
}

limn_imm_binding *limn_imm_get_binding(limn_imm_state *imm, limn_program program, const limn_format *format,
                                       const char *call) {
    if (!format || format->count > LIMN_MAX_FORMAT_ATTRS) {
        limn_report(imm->ctx, call, "the format is NULL, or did not start from zero");
        return NULL;
    }
    if (!limn_program_revision(imm->ctx, program)) {
        limn_report(imm->ctx, call, "the program handle is %s",
                    program.id ? "stale: its object was destroyed" : "zero");
        return NULL;
    }
    const size_t used = offsetof(limn_format, attrs) + format->count * sizeof format->attrs[0];
    for (size_t i = 0; i < imm->bindings.count; i++) {
        limn_imm_binding *binding = imm->bindings.items[i];
        if (binding->program.id == program.id && memcmp(&binding->format, format, used) == 0) {
            return limn_imm_relink(imm, binding, call) ? binding : NULL;
        }
    }
    if (!check_format(imm, format, call)) {
        return NULL;
    }
    if (imm->bindings.count >= MAX_BINDINGS) {
        limn_imm_forget_bindings(imm, false);
    }
    limn_imm_binding *binding =
        LIMN_ARRAY_RESERVE(&imm->bindings, imm->bindings.count + 1) ? SDL_calloc(1, sizeof *binding) : NULL;
    if (!binding) {
        limn_fail_frame(imm->ctx);
        return NULL;
    }
    binding->format = *format;
    binding->program = program;
    if (!link_binding(imm, binding, call)) {
        SDL_free(binding);
        return NULL;
    }
    imm->bindings.items[imm->bindings.count++] = binding;
    return binding;
}

void limn_imm_select(limn_imm_state *imm, limn_imm_binding *binding) {
    limn_imm *head = &imm->head;
    if (imm->binding == binding) {
        return;
    }
    const uint32_t count = binding ? binding->format.count : 0;
    for (uint32_t i = 0; i < count || head->accepted[i]; i++) {
        head->accepted[i] = i < count ? binding->format.attrs[i].attr.bits : 0;
    }
    head->all_attrs = ((size_t)1 << count) - 1;
    head->ready = 0;
    head->color_word = imm->sink;
    imm->binding = binding;
}

limn_imm *limn_bind_program(limn_context *ctx, limn_program program, const limn_format *format, const char *call) {
    limn_imm_state *imm = limn_imm_state_of(limn_immediate(ctx));
    if (limn_imm_may_change(imm, call)) {
        limn_imm_select(imm, limn_imm_get_binding(imm, program, format, call));
        imm->bind_failed = !imm->binding;
    }
    return &imm->head;
}

void limn_unbind_program(limn_imm *imm, const char *call) {
    limn_imm_state *state = limn_imm_state_of(imm);
    if (limn_imm_may_change(state, call)) {
        limn_imm_select(state, NULL);
        state->bind_failed = false;
    }
}

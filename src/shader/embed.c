// Writes shaders as tables that compile as C and as C++.
#include "shader/manifest.h"

#include <SDL3/SDL.h>
#include <string.h>

static const char *const stages[] = {"LIMN_VERTEX", "LIMN_FRAGMENT", "LIMN_COMPUTE"};
static const char *const scalars[] = {"LIMN_SHADER_FLOAT", "LIMN_SHADER_INT", "LIMN_SHADER_UINT"};
static const char *const kinds[] = {"LIMN_TEXTURE_2D", "LIMN_TEXTURE_2D_ARRAY", "LIMN_TEXTURE_3D", "LIMN_TEXTURE_CUBE",
                                    "LIMN_TEXTURE_CUBE_ARRAY"};

typedef struct table {
    limn_string out;
    const char *symbol;
} table;

// Each run of characters that C does not allow in a name becomes one underscore.
static char *symbol_of(limn_arena *arena, const char *prefix, const char *name) {
    char *symbol = limn_arena_printf(arena, "%s%s", prefix, name);
    if (!symbol) {
        return NULL;
    }
    char *end = symbol;
    bool replaced = false;
    for (const char *c = symbol; *c; c++) {
        const bool allowed = (uint8_t)*c < 128 && (SDL_isalpha(*c) || *c == '_' || (SDL_isdigit(*c) && end > symbol));
        if (allowed || !replaced) {
            *end++ = allowed ? *c : '_';
        }
        replaced = !allowed;
    }
    *end = '\0';
    return symbol;
}

static void add_literal(table *t, const char *before, const char *text) {
    limn_string_printf(&t->out, "%s\"", before);
    for (const char *c = text; *c; c++) {
        const uint8_t byte = (uint8_t)*c;
        limn_string_printf(&t->out, byte < ' ' || byte > '~' || strchr("\"\\?", byte) ? "\\%03o" : "%c", byte);
    }
    limn_string_add(&t->out, "\"", 1);
}

static void open_array(table *t, const char *type, const char *suffix) {
    limn_string_printf(&t->out, "static const %s %s_%s[] = {\n", type, t->symbol, suffix);
}

// Little-endian words align the bytes as SPIR-V needs, and compile several times faster than bytes do. String
// literals would be faster still, but MSVC limits their length.
static void add_bytecode(table *t, const limn_bytecode *code, const char *suffix) {
    enum { WORDS_IN_LINE = 16 };
    open_array(t, "uint32_t", suffix);
    for (size_t offset = 0; offset <= code->size; offset += sizeof(uint32_t)) { // so a zero byte always follows
        uint32_t word = 0;
        memcpy(&word, code->data + offset, SDL_min(sizeof word, code->size - offset));
        char digits[16];
        limn_string_add(&t->out, digits, strlen(SDL_uitoa(SDL_Swap32LE(word), digits, 10)));
        limn_string_add(&t->out, ",\n", (offset / sizeof word + 1) % WORDS_IN_LINE ? 1 : 2);
    }
    limn_string_printf(&t->out, "};\n");
}

static void add_resources(table *t, const limn_shader_resources *resources, const char *suffix) {
    open_array(t, "limn_shader_resource", suffix);
    for (uint32_t i = 0; i < resources->count; i++) {
        add_literal(t, "    {", resources->slots[i].name);
        limn_string_printf(&t->out, ", %s},\n", kinds[resources->slots[i].kind]);
    }
    limn_string_printf(&t->out, "};\n");
}

static void add_blocks(table *t, const limn_shader *shader) {
    open_array(t, "limn_shader_field", "fields");
    for (const limn_shader_block *block = shader->blocks; block < shader->blocks + shader->block_count; block++) {
        for (uint32_t i = 0; i < block->field_count; i++) {
            add_literal(t, "    {", block->fields[i].name);
            limn_string_printf(&t->out, ", %u, %u},\n", block->fields[i].offset, block->fields[i].size);
        }
    }
    limn_string_printf(&t->out, "    {NULL, 0, 0},\n};\n");
    open_array(t, "limn_shader_block", "blocks");
    uint32_t first = 0;
    for (const limn_shader_block *block = shader->blocks; block < shader->blocks + shader->block_count; block++) {
        add_literal(t, "    {", block->name);
        limn_string_printf(&t->out, ", %u, %u, &%s_fields[%u]},\n", block->size, block->field_count, t->symbol, first);
        first += block->field_count;
    }
    limn_string_printf(&t->out, "};\n");
}

static void add_variables(table *t, const limn_shader_variable *list, uint32_t count, const char *suffix) {
    if (count == 0) {
        return;
    }
    open_array(t, "limn_shader_variable", suffix);
    for (uint32_t i = 0; i < count; i++) {
        add_literal(t, "    {", list[i].name);
        limn_string_printf(&t->out, ", %u, %s, %u, %s},\n", list[i].location, scalars[list[i].scalar],
                           list[i].components, list[i].flat ? "true" : "false");
    }
    limn_string_printf(&t->out, "};\n");
}

static void add_arrays(table *t, const limn_shader *shader) {
    for (int format = 0; format < LIMN_BYTECODE_FORMAT_COUNT; format++) {
        if (shader->code[format].data) {
            add_bytecode(t, &shader->code[format], limn_format_extensions[format]);
        }
    }
    for (int group = 0; group < LIMN_RESOURCE_CLASS_COUNT; group++) {
        if (shader->resources[group].count) {
            add_resources(t, &shader->resources[group], limn_resource_class_words[group]);
        }
    }
    if (shader->block_count) {
        add_blocks(t, shader);
    }
    add_variables(t, shader->inputs, shader->input_count, "inputs");
    add_variables(t, shader->outputs, shader->output_count, "outputs");
}

static void add_pointer(table *t, uint32_t count, const char *suffix, const char *after) {
    limn_string_printf(&t->out, "%s%s%s%s", count ? t->symbol : "NULL", count ? "_" : "", count ? suffix : "", after);
}

static void add_shader(table *t, const limn_shader *shader) {
    add_literal(t, " = {\n    ", shader->name);
    limn_string_printf(&t->out, ",\n    %s,\n    {\n", stages[shader->stage]);
    for (int format = 0; format < LIMN_BYTECODE_FORMAT_COUNT; format++) {
        const limn_bytecode *code = &shader->code[format];
        if (code->data) {
            limn_string_printf(&t->out, "        {(const uint8_t *)%s_%s, %zu, \"%s\"},\n", t->symbol,
                               limn_format_extensions[format], code->size, code->entry);
        } else {
            limn_string_printf(&t->out, "        {NULL, 0, NULL},\n");
        }
    }
    limn_string_printf(&t->out, "    },\n    {\n");
    for (int group = 0; group < LIMN_RESOURCE_CLASS_COUNT; group++) {
        limn_string_printf(&t->out, "        {%u, ", shader->resources[group].count);
        add_pointer(t, shader->resources[group].count, limn_resource_class_words[group], "},\n");
    }
    limn_string_printf(&t->out, "    },\n    %u, %u, %u,\n    ", shader->block_count, shader->input_count,
                       shader->output_count);
    add_pointer(t, shader->block_count, "blocks", ", ");
    add_pointer(t, shader->input_count, "inputs", ", ");
    add_pointer(t, shader->output_count, "outputs", ",\n");
    limn_string_printf(&t->out, "    {%u, %u, %u},\n};\n", shader->threads[0], shader->threads[1], shader->threads[2]);
}

const char *limn_write_table(limn_arena *arena, const limn_embedding *embedding, const limn_shader *shader) {
    table t = {.symbol = symbol_of(arena, embedding->prefix, shader->name)};
    if (!t.symbol) {
        return NULL;
    }
    add_arrays(&t, shader);
    limn_string_printf(&t.out, "%sconst limn_shader %s", embedding->source ? "" : "static ", t.symbol);
    add_shader(&t, shader);
    return limn_string_finish(&t.out, arena);
}

static void add_tables(limn_string *out, const limn_manifest *manifest) {
    for (uint32_t i = 0; i < manifest->count; i++) {
        limn_arena arena = {0};
        const char *text = limn_write_table(&arena, &manifest->embedding, &manifest->entries[i].shader);
        out->failed = out->failed || !text;
        limn_string_add(out, "\n", 1);
        limn_string_add(out, text, text ? strlen(text) : 0);
        limn_arena_free(&arena);
    }
}

static const char **list_symbols(limn_arena *arena, const limn_manifest *manifest) {
    const char **symbols = (const char **)limn_arena_alloc(arena, manifest->count, sizeof *symbols);
    for (uint32_t i = 0; symbols && i < manifest->count; i++) {
        symbols[i] = symbol_of(arena, manifest->embedding.prefix, manifest->entries[i].shader.name);
        if (!symbols[i]) {
            return NULL;
        }
        for (uint32_t other = 0; other < i; other++) {
            if (strcmp(symbols[other], symbols[i]) == 0) {
                SDL_SetError("%s and %s would both be %s in C; rename one", manifest->entries[other].shader.name,
                             manifest->entries[i].shader.name, symbols[i]);
                return NULL;
            }
        }
    }
    return symbols;
}

static void add_declarations(limn_string *out, const char *const *symbols, uint32_t count) {
    limn_string_printf(out, "\nLIMN_BEGIN_DECLS\n\n");
    for (uint32_t i = 0; i < count; i++) {
        limn_string_printf(out, "extern const limn_shader %s;\n", symbols[i]);
    }
    limn_string_printf(out, "\nLIMN_END_DECLS\n");
}

const char *limn_write_header(limn_arena *arena, const limn_manifest *manifest) {
    const char **symbols = list_symbols(arena, manifest);
    char *guard =
        symbols ? symbol_of(arena, manifest->embedding.prefix, limn_file_name(manifest->embedding.header)) : NULL;
    if (!guard) {
        return NULL;
    }
    SDL_strupr(guard);
    limn_string out = {0};
    limn_string_printf(
        &out, LIMN_EMBEDDING_BANNER "// clang-format off\n#ifndef %s\n#define %s\n\n#include <limn/shader.h>\n", guard,
        guard);
    if (manifest->embedding.source) {
        add_declarations(&out, symbols, manifest->count);
    } else {
        add_tables(&out, manifest);
    }
    limn_string_printf(&out, "\n#endif\n");
    return limn_string_finish(&out, arena);
}

const char *limn_write_source(limn_arena *arena, const limn_manifest *manifest) {
    const char **symbols = list_symbols(arena, manifest);
    if (!symbols) {
        return NULL;
    }
    limn_string out = {0};
    limn_string_printf(&out, LIMN_EMBEDDING_BANNER "// clang-format off\n#include <limn/shader.h>\n");
    add_declarations(&out, symbols, manifest->count);
    add_tables(&out, manifest);
    return limn_string_finish(&out, arena);
}

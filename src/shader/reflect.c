// Reflects the fields of uniform blocks, and a stage's inputs and outputs.
#include "shader/cross.h"

#include <SDL3/SDL.h>
#include <string.h>

enum { MAX_COLOR_TARGETS = 8 };

static spvc_type type_of(const limn_cross *cross, spvc_type_id id) {
    return spvc_compiler_get_type_handle(cross->reflector, id);
}

static bool is_struct(spvc_type type) {
    return spvc_type_get_basetype(type) == SPVC_BASETYPE_STRUCT;
}

// One for what is not an array. Saturates far above every limit.
static uint64_t element_count(const limn_cross *cross, spvc_type type) {
    uint64_t count = 1;
    for (unsigned i = 0; i < spvc_type_get_num_array_dimensions(type); i++) {
        uint32_t length = spvc_type_get_array_dimension(type, i);
        if (!spvc_type_array_dimension_is_literal(type, i)) {
            const spvc_constant constant = spvc_compiler_get_constant_handle(cross->reflector, length);
            length = constant ? spvc_constant_get_scalar_u32(constant, 0, 0) : 1;
        }
        count = SDL_min(count * length, UINT32_MAX);
    }
    return count;
}

static uint32_t member_offset(const limn_cross *cross, spvc_type_id parent, unsigned index) {
    return spvc_compiler_get_member_decoration(cross->reflector, parent, index, SpvDecorationOffset);
}

static uint64_t struct_extent(const limn_cross *cross, spvc_type_id id);

// From a member's first byte to its last. SPIRV-Cross's own sizes count the padding after that.
static uint64_t member_extent(const limn_cross *cross, spvc_type_id parent, unsigned index) {
    const spvc_type type = type_of(cross, spvc_type_get_member_type(type_of(cross, parent), index));
    uint64_t extent;
    if (is_struct(type)) {
        extent = struct_extent(cross, spvc_type_get_base_type_id(type));
    } else {
        const bool by_rows =
            spvc_compiler_has_member_decoration(cross->reflector, parent, index, SpvDecorationRowMajor);
        const unsigned rows = spvc_type_get_vector_size(type), columns = spvc_type_get_columns(type);
        unsigned stride = 0;
        if (columns > 1) {
            spvc_compiler_type_struct_member_matrix_stride(cross->reflector, type_of(cross, parent), index, &stride);
        }
        const unsigned vectors = by_rows ? rows : columns, length = by_rows ? columns : rows;
        extent = (uint64_t)stride * (vectors - 1) + length * spvc_type_get_bit_width(type) / 8;
    }
    const uint64_t count = element_count(cross, type);
    size_t padded = 0;
    if (count > 1) {
        spvc_compiler_get_declared_struct_member_size(cross->reflector, type_of(cross, parent), index, &padded);
        extent += padded - padded / count;
    }
    return extent;
}

static uint64_t struct_extent(const limn_cross *cross, spvc_type_id id) {
    uint64_t extent = 0;
    for (unsigned i = 0; i < spvc_type_get_num_member_types(type_of(cross, id)); i++) {
        const uint64_t end = member_offset(cross, id, i) + member_extent(cross, id, i);
        extent = SDL_max(extent, end);
    }
    return extent;
}

typedef LIMN_ARRAY(limn_shader_field) field_list;

static bool add_fields(const limn_cross *cross, spvc_type_id id, const char *outer, uint32_t base, field_list *fields) {
    for (unsigned i = 0; i < spvc_type_get_num_member_types(type_of(cross, id)); i++) {
        const spvc_type type = type_of(cross, spvc_type_get_member_type(type_of(cross, id), i));
        const uint32_t offset = base + member_offset(cross, id, i);
        const char *name = limn_arena_printf(cross->arena, "%s%s%s", outer, *outer ? "." : "",
                                             spvc_compiler_get_member_name(cross->reflector, id, i));
        if (!name || !LIMN_ARRAY_RESERVE(fields, fields->count + 1)) {
            return false;
        }
        if (!is_struct(type) || spvc_type_get_num_array_dimensions(type) > 0) {
            fields->items[fields->count++] = (limn_shader_field){name, offset, (uint32_t)member_extent(cross, id, i)};
        } else if (!add_fields(cross, spvc_type_get_base_type_id(type), name, offset, fields)) {
            return false;
        }
    }
    return true;
}

bool limn_reflect_block(limn_cross *cross, spvc_type_id type, limn_shader_block *block) {
    const uint64_t size = struct_extent(cross, type);
    if (size > LIMN_MAX_UNIFORM_SIZE) {
        return limn_cross_refuse(cross, block->name,
                                 "uniform block '%s' has %" SDL_PRIu64
                                 " bytes, and SDL_GPU's limit is %d; use a storage buffer",
                                 block->name, size, LIMN_MAX_UNIFORM_SIZE);
    }
    field_list fields = {0};
    if (add_fields(cross, type, "", 0, &fields)) {
        block->size = (uint32_t)size;
        block->field_count = (uint32_t)fields.count;
        block->fields = limn_arena_copy(cross->arena, fields.items, fields.count, sizeof *fields.items);
    }
    LIMN_ARRAY_FREE(&fields);
    return block->fields != NULL;
}

// A stage's inputs or its outputs, by location.
typedef struct variable_table {
    const char *noun;
    uint32_t limit;
    limn_shader_variable at[LIMN_MAX_VARYINGS];
} variable_table;

static bool add_variable(limn_cross *cross, variable_table *table, spvc_type type, limn_shader_variable *next);

static bool add_members(limn_cross *cross, variable_table *table, spvc_type type, limn_shader_variable *next) {
    const spvc_compiler reflector = cross->reflector;
    const spvc_type_id id = spvc_type_get_base_type_id(type);
    for (unsigned i = 0; i < spvc_type_get_num_member_types(type); i++) {
        limn_shader_variable member = *next;
        member.name = limn_arena_string(cross->arena, spvc_compiler_get_member_name(reflector, id, i));
        member.flat = next->flat || spvc_compiler_has_member_decoration(reflector, id, i, SpvDecorationFlat);
        if (spvc_compiler_has_member_decoration(reflector, id, i, SpvDecorationLocation)) {
            member.location = spvc_compiler_get_member_decoration(reflector, id, i, SpvDecorationLocation);
        }
        if (!member.name || !add_variable(cross, table, type_of(cross, spvc_type_get_member_type(type, i)), &member)) {
            return false;
        }
        next->location = member.location;
    }
    return true;
}

static bool add_vector(limn_cross *cross, variable_table *table, spvc_type type, limn_shader_variable *next) {
    const spvc_basetype scalar = spvc_type_get_basetype(type);
    if (scalar != SPVC_BASETYPE_FP32 && scalar != SPVC_BASETYPE_INT32 && scalar != SPVC_BASETYPE_UINT32) {
        return limn_cross_refuse(cross, next->name, "%s '%s' must be made of 32-bit floats or integers", table->noun,
                                 next->name);
    }
    if (next->location >= table->limit) {
        return limn_cross_refuse(cross, next->name, "%s '%s' is at location %u, past the limit of %u (0 to %u)",
                                 table->noun, next->name, next->location, table->limit, table->limit - 1);
    }
    if (table->at[next->location].name) {
        return limn_cross_refuse(cross, next->name, "%s '%s' shares location %u with '%s'; give each its own",
                                 table->noun, next->name, next->location, table->at[next->location].name);
    }
    next->scalar = scalar == SPVC_BASETYPE_FP32    ? LIMN_SHADER_FLOAT
                   : scalar == SPVC_BASETYPE_INT32 ? LIMN_SHADER_INT
                                                   : LIMN_SHADER_UINT;
    next->components = spvc_type_get_vector_size(type);
    table->at[next->location] = *next;
    next->location++;
    return true;
}

// Each element of an array and each column of a matrix takes a location. Leaves `next` at the first free one.
static bool add_variable(limn_cross *cross, variable_table *table, spvc_type type, limn_shader_variable *next) {
    const uint64_t count = element_count(cross, type) * (is_struct(type) ? 1 : spvc_type_get_columns(type));
    for (uint64_t i = 0; i < count; i++) {
        if (!(is_struct(type) ? add_members : add_vector)(cross, table, type, next)) {
            return false;
        }
    }
    return true;
}

// DXC calls them "in.var.SEMANTIC" and "out.var.SEMANTIC".
static const char *variable_name(const spvc_reflected_resource *variable) {
    const char *marker = strstr(variable->name, ".var.");
    return marker ? marker + strlen(".var.") : variable->name;
}

static const limn_shader_variable *reflect_variables(limn_cross *cross, spvc_resource_type direction,
                                                     variable_table *table, uint32_t *count) {
    const limn_cross_list list = limn_cross_resources(cross, direction);
    for (size_t i = 0; i < list.count; i++) {
        const spvc_reflected_resource *variable = &list.items[i];
        limn_shader_variable next = {
            .name = limn_arena_string(cross->arena, variable_name(variable)),
            .location = spvc_compiler_get_decoration(cross->reflector, variable->id, SpvDecorationLocation),
            .flat = spvc_compiler_has_decoration(cross->reflector, variable->id, SpvDecorationFlat),
        };
        if (!next.name || !add_variable(cross, table, type_of(cross, variable->type_id), &next)) {
            return NULL;
        }
    }
    const bool interpolated = cross->shader->stage == LIMN_FRAGMENT && direction == SPVC_RESOURCE_TYPE_STAGE_INPUT;
    *count = 0;
    for (uint32_t location = 0; location < table->limit; location++) {
        table->at[location].flat = table->at[location].flat && interpolated;
        if (table->at[location].name) {
            table->at[(*count)++] = table->at[location];
        }
    }
    return limn_arena_copy(cross->arena, table->at, *count, sizeof *table->at);
}

bool limn_reflect_interface(limn_cross *cross) {
    limn_shader *shader = cross->shader;
    if (shader->stage == LIMN_COMPUTE) {
        for (unsigned axis = 0; axis < 3; axis++) {
            shader->threads[axis] =
                spvc_compiler_get_execution_mode_argument_by_index(cross->reflector, SpvExecutionModeLocalSize, axis);
        }
        return true;
    }
    const bool vertex = shader->stage == LIMN_VERTEX;
    variable_table inputs = {.noun = vertex ? "vertex attribute" : "varying",
                             .limit = vertex ? LIMN_MAX_ATTRIBUTES : LIMN_MAX_VARYINGS};
    variable_table outputs = {.noun = vertex ? "varying" : "colour output",
                              .limit = vertex ? LIMN_MAX_VARYINGS : MAX_COLOR_TARGETS};
    shader->inputs = reflect_variables(cross, SPVC_RESOURCE_TYPE_STAGE_INPUT, &inputs, &shader->input_count);
    if (shader->inputs) {
        shader->outputs = reflect_variables(cross, SPVC_RESOURCE_TYPE_STAGE_OUTPUT, &outputs, &shader->output_count);
    }
    return shader->outputs != NULL;
}

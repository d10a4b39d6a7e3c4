#include "gpu/commands.h"

#include <string.h>

bool limn_grow_commands(limn_command_list *list) {
    if (list->truncated || !LIMN_ARRAY_RESERVE(&list->commands, list->commands.count + 1)) {
        list->truncated = true;
        return SDL_OutOfMemory();
    }
    return true;
}

void *limn_add_extra_command(limn_command_list *list, limn_command command, const void *extra, size_t size) {
    const size_t words = (size + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    command.extra.offset = list->extras.count;
    command.extra.size = size;
    list->truncated |= !LIMN_ARRAY_RESERVE(&list->extras, list->extras.count + words);
    if (!limn_add_command(list, command)) {
        return NULL;
    }
    void *stored = list->extras.items + list->extras.count;
    list->extras.count += words;
    return extra ? memcpy(stored, extra, size) : stored;
}

void limn_clear_commands(limn_command_list *list) {
    list->commands.count = 0;
    list->extras.count = 0;
    list->truncated = false;
}

void limn_free_commands(limn_command_list *list) {
    LIMN_ARRAY_FREE(&list->commands);
    LIMN_ARRAY_FREE(&list->extras);
}

/* memory.c: the allocator hook. */
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <weir/base/memory.h>

static weir_allocator *user_allocator;
static void *user_arg;

void weir_set_allocator(weir_allocator *allocator, void *arg)
{
    user_allocator = allocator;
    user_arg = arg;
}

bool memory_has_user_allocator(void)
{
    return user_allocator != NULL;
}

void *weir_realloc(void *memory, size_t size)
{
    size = size ? size : 1;
    return user_allocator ? user_allocator(user_arg, memory, size) : realloc(memory, size);
}

void *weir_malloc(size_t size)
{
    return user_allocator || !size ? weir_realloc(NULL, size) : malloc(size);
}

void *weir_calloc(size_t count, size_t size)
{
    size_t total;
    if (__builtin_mul_overflow(count, size, &total))
        return NULL;
    void *memory = weir_malloc(total);
    return memory ? memset(memory, 0, total) : NULL;
}

char *weir_strdup(const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = weir_malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

void weir_free(void *memory)
{
    if (!user_allocator)
        free(memory);
    else if (memory)
        user_allocator(user_arg, memory, 0);
}

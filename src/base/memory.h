/* memory.h: what the core may ask about the allocator hook. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stdbool.h>

bool memory_has_user_allocator(void);

#endif

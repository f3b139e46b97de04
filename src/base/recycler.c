/* recycler.c: a stack of idle objects for each thread. An object belongs to no thread: it joins the stack of
 * whoever puts it. A full stack is handed over whole, through `spare`, to a thread that has run out. */
#include "base/slot.h"
#include "support/tsan.h"
#include "support/util.h"

#include <string.h>
#include <weir/base/memory.h>
#include <weir/base/recycler.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define WITH_ASAN
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define WITH_ASAN
#endif

#ifdef WITH_ASAN
#include <sanitizer/asan_interface.h>
#endif

enum { DEFAULT_MAX_IDLE = 256 };

struct idle {
    struct idle *next;
};

struct stack {
    struct idle *top;
    size_t space;
};

static size_t max_idle(const weir_recycler *recycler)
{
    return recycler->max_idle ? recycler->max_idle : DEFAULT_MAX_IDLE;
}

/* Lets ASan catch the use of an idle object, and a second put. The link stays visible to its leak checker. */
static void set_idle(const weir_recycler *recycler, struct idle *object, bool idle)
{
#ifdef WITH_ASAN
    size_t size = MAX(recycler->object_bytes, sizeof *object) - sizeof *object;
    if (idle) {
        memset(object + 1, 0xdd, size);
        __asan_poison_memory_region(object + 1, size);
    } else {
        __asan_unpoison_memory_region(object + 1, size);
    }
#else
    (void)recycler, (void)object, (void)idle;
#endif
}

static void free_objects(struct idle *object)
{
    while (object) {
        struct idle *next = object->next;
        weir_free(object);
        object = next;
    }
}

static void free_stack(void *stack)
{
    free_objects(((struct stack *)stack)->top);
    weir_free(stack);
}

static struct stack *new_stack(weir_recycler *recycler)
{
    struct stack *stack = weir_malloc(sizeof *stack);
    if (!stack || slot_set(&recycler->slot, stack, free_stack) != 0) {
        weir_free(stack);
        return NULL;
    }
    *stack = (struct stack){NULL, max_idle(recycler)};
    return stack;
}

static void *pop(const weir_recycler *recycler, struct stack *stack)
{
    struct idle *object = stack->top;
    stack->top = object->next;
    stack->space++;
    set_idle(recycler, object, false);
    return object;
}

static void push(const weir_recycler *recycler, struct stack *stack, struct idle *object)
{
    set_idle(recycler, object, true);
    object->next = stack->top;
    stack->top = object;
    stack->space--;
}

static NOINLINE void *get_when_empty(weir_recycler *recycler, struct stack *stack)
{
    /* The stack is made here, so that a put on the same thread never allocates. */
    if (!stack)
        stack = new_stack(recycler);
    if (stack && __atomic_load_n(&recycler->spare, __ATOMIC_RELAXED)) {
        stack->top = __atomic_exchange_n(&recycler->spare, NULL, __ATOMIC_ACQUIRE);
        if (stack->top) {
            tsan_acquire(&recycler->spare);
            stack->space = 0;
            return pop(recycler, stack);
        }
    }
    return weir_malloc(MAX(recycler->object_bytes, sizeof(struct idle)));
}

void *weir_recycler_get(weir_recycler *recycler)
{
    struct stack *stack = slot_get(&recycler->slot);
    return LIKELY(stack && stack->top) ? pop(recycler, stack) : get_when_empty(recycler, stack);
}

static NOINLINE void put_when_full(weir_recycler *recycler, struct stack *stack, void *object)
{
    void *none = NULL;
    tsan_release(&recycler->spare);
    if (!stack)
        stack = new_stack(recycler);
    else if (!__atomic_load_n(&recycler->spare, __ATOMIC_RELAXED) &&
             __atomic_compare_exchange_n(&recycler->spare, &none, stack->top, false, __ATOMIC_RELEASE,
                                         __ATOMIC_RELAXED))
        *stack = (struct stack){NULL, max_idle(recycler)};
    if (stack && stack->space)
        push(recycler, stack, object);
    else
        weir_free(object);
}

void weir_recycler_put(weir_recycler *recycler, void *object)
{
    if (!object)
        return;
    struct stack *stack = slot_get(&recycler->slot);
    if (LIKELY(stack && stack->space))
        push(recycler, stack, object);
    else
        put_when_full(recycler, stack, object);
}

void weir_recycler_clear(weir_recycler *recycler)
{
    weir_slot_clear(&recycler->slot);
    struct idle *spare = __atomic_exchange_n(&recycler->spare, NULL, __ATOMIC_ACQUIRE);
    tsan_acquire(&recycler->spare);
    free_objects(spare);
}

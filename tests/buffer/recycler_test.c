/* recycler_test.c: the recycler and thread-local slots, over a heap that counts. transports: none */
#include "support/counter.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <weir/base/memory.h>
#include <weir/base/recycler.h>

static atomic_long live, allocations;
static atomic_bool heap_is_full;

static void *counting_heap(void *arg, void *memory, size_t size)
{
    (void)arg;
    if (size == 0) {
        live--;
        free(memory);
        return NULL;
    }
    if (heap_is_full)
        return NULL;
    live += !memory;
    allocations++;
    return realloc(memory, size);
}

static int nothing_is_left(void **unused)
{
    (void)unused;
    weir_slots_clear_thread();
    return live == 0 ? 0 : -1;
}

static pthread_t start(void *(*run)(void *), void *arg)
{
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, run, arg), 0);
    return thread;
}

static void objects_are_reused_up_to_the_bound(void **unused)
{
    (void)unused;
    weir_recycler recycler = WEIR_RECYCLER(40, 8);
    void *objects[100];
    for (size_t i = 0; i < 100; i++)
        objects[i] = weir_recycler_get(&recycler);
    long before = live;
    for (size_t i = 0; i < 100; i++)
        weir_recycler_put(&recycler, objects[i]);
    assert_int_equal(before - live, 100 - 2 * 8);

    heap_is_full = true;
    for (size_t i = 0; i < 16; i++)
        assert_non_null(objects[i] = weir_recycler_get(&recycler));
    assert_null(weir_recycler_get(&recycler));
    for (size_t i = 0; i < 16; i++)
        weir_recycler_put(&recycler, objects[i]);
    heap_is_full = false;
    weir_recycler_clear(&recycler);
}

static void *get_one(void *recycler)
{
    return weir_recycler_get(recycler);
}

static void an_object_may_return_after_its_maker_has_ended(void **unused)
{
    (void)unused;
    weir_recycler recycler = WEIR_RECYCLER(1, 0);
    void *object;
    pthread_join(start(get_one, &recycler), &object);
    weir_recycler_put(&recycler, object);
    assert_ptr_equal(weir_recycler_get(&recycler), object);
    weir_recycler_put(&recycler, object);
    weir_recycler_clear(&recycler);
}

enum { ROUNDS = 100, BATCH = 32 };

struct relay {
    weir_recycler recycler;
    long *objects[BATCH];
    struct counter made, returned;
    long faults;
};

static void *return_batches(void *arg)
{
    struct relay *relay = arg;
    for (long round = 0; round < ROUNDS && counter_try_wait(&relay->made, round + 1, TEST_PATIENCE_MS);
         round++) {
        for (long i = 0; i < BATCH; i++) {
            relay->faults += relay->objects[i][1] != i;
            weir_recycler_put(&relay->recycler, relay->objects[i]);
        }
        counter_add(&relay->returned, 1);
    }
    return NULL;
}

static void objects_flow_back_from_a_consumer_to_a_producer(void **unused)
{
    (void)unused;
    struct relay relay = {.recycler = WEIR_RECYCLER(2 * sizeof(long), BATCH)};
    long before = allocations;
    pthread_t consumer = start(return_batches, &relay);
    for (long round = 0; round < ROUNDS; round++) {
        for (long i = 0; i < BATCH; i++) {
            relay.objects[i] = weir_recycler_get(&relay.recycler);
            relay.objects[i][1] = i;
        }
        counter_add(&relay.made, 1);
        counter_wait(&relay.returned, round + 1);
    }
    pthread_join(consumer, NULL);
    assert_int_equal(relay.faults, 0);
    assert_in_range(allocations - before, BATCH, 3 * BATCH);
    weir_recycler_clear(&relay.recycler);
}

static void count_destruction(void *counter)
{
    counter_add(counter, 1);
}

enum { SLOTS = 2000 };

struct user {
    weir_slot *slots;
    struct counter ready, *may_end, destroyed;
    long faults;
};

static void *use_slots(void *arg)
{
    struct user *user = arg;
    for (size_t i = 0; i < SLOTS; i++)
        user->faults += weir_slot_get(&user->slots[i]) || weir_slot_set(&user->slots[i], &user->destroyed);
    for (size_t i = 0; i < SLOTS; i++)
        user->faults += weir_slot_get(&user->slots[i]) != &user->destroyed;
    counter_add(&user->ready, 1);
    counter_try_wait(user->may_end, 1, TEST_PATIENCE_MS);
    return NULL;
}

static void each_value_is_destroyed_once_by_its_threads_end_or_by_clearing(void **unused)
{
    (void)unused;
    static weir_slot slots[SLOTS];
    struct counter may_end = {0};
    struct user users[3];
    pthread_t threads[3];
    for (size_t i = 0; i < SLOTS; i++)
        slots[i] = (weir_slot)WEIR_SLOT(count_destruction);
    for (size_t i = 0; i < 3; i++) {
        users[i] = (struct user){.slots = slots, .may_end = &may_end};
        threads[i] = start(use_slots, &users[i]);
    }
    for (size_t i = 0; i < 3; i++)
        counter_wait(&users[i].ready, 1);
    weir_slot_clear(&slots[0]);
    assert_int_equal(counter_get(&users[2].destroyed), 1);

    counter_add(&may_end, 1);
    for (size_t i = 1; i < SLOTS / 2; i++)
        weir_slot_clear(&slots[i]);
    for (size_t i = 0; i < 3; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(users[i].faults, 0);
        assert_int_equal(counter_get(&users[i].destroyed), SLOTS);
    }
}

static void set_again(void *counter);
static weir_slot first = WEIR_SLOT(count_destruction), second = WEIR_SLOT(set_again);

static void set_again(void *counter)
{
    weir_slot_set(&first, counter);
}

static void a_destructor_may_set_a_slot(void **unused)
{
    (void)unused;
    struct counter destroyed = {0};
    heap_is_full = true;
    assert_int_equal(weir_slot_set(&first, &destroyed), WEIR_ENOMEM);
    heap_is_full = false;
    assert_int_equal(weir_slot_set(&first, &destroyed), 0);
    assert_int_equal(weir_slot_set(&second, &destroyed), 0);
    weir_slots_clear_thread();
    assert_int_equal(counter_get(&destroyed), 2);
    assert_null(weir_slot_get(&first));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(objects_are_reused_up_to_the_bound, nothing_is_left),
        cmocka_unit_test_teardown(an_object_may_return_after_its_maker_has_ended, nothing_is_left),
        cmocka_unit_test_teardown(objects_flow_back_from_a_consumer_to_a_producer, nothing_is_left),
        cmocka_unit_test_teardown(each_value_is_destroyed_once_by_its_threads_end_or_by_clearing,
                                  nothing_is_left),
        cmocka_unit_test_teardown(a_destructor_may_set_a_slot, nothing_is_left),
    };
    weir_set_allocator(counting_heap, NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}

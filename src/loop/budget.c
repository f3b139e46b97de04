/* budget.c: a budget is one atomic sum, and a ledger on each loop that sorts that loop's holders by size.
 *
 * A loop touches only its own holders. If the largest one is on another loop, it wakes that loop. */
#include "loop/budget.h"
#include "loop/state.h"
#include "support/util.h"

#include <pthread.h>
#include <weir/base/memory.h>

enum {
    RANKS_PER_DOUBLING = 4,
    RANKS = 40 * RANKS_PER_DOUBLING,
    NO_RANK = -1,
    NEVER_PAUSED_BYTES = 16 << 10, /* about what a request's head or a TLS record needs */
    GRACE_MS = 1000,
    RECHECK_MS = 10,
    TRIM_DELAY_MS = 1, /* by then the shed have been settled, and have let go of their memory */
    LEDGER_IDLE_MS = 1000
};

struct budget {
    size_t limit_bytes;
    atomic_size_t held_bytes, references;
    atomic_bool shedding;
    pthread_mutex_t lock; /* guards `ledgers` */
    struct list ledgers;
};

/* Its timer runs while the budget is exceeded, and while it has no holders: that is how it comes to be freed.
 */
struct ledger {
    struct budget *budget; /* retained */
    weir_loop *loop;
    struct ledger *next_of_loop;
    struct list in_budget;
    atomic_int top_rank;
    atomic_bool wake_queued;
    struct loop_task wake;
    weir_timer timer;
    bool timer_runs;
    bool owes_trim;             /* it has shed holders, whose memory the pool may still keep */
    uint64_t exceeded_since_ns; /* or NEVER */
    size_t holders;
    struct list paused;
    struct list
        ranks[RANKS]; /* in each, the holder that came first is first: it is the likeliest to be stuck */
};

struct budget *budget_new(size_t limit_bytes)
{
    struct budget *budget = weir_malloc(sizeof *budget);
    if (budget) {
        *budget = (struct budget){.limit_bytes = limit_bytes, .references = 1};
        pthread_mutex_init(&budget->lock, NULL);
        list_init(&budget->ledgers);
    }
    return budget;
}

struct budget *budget_retain(struct budget *budget)
{
    if (budget)
        budget->references++;
    return budget;
}

void budget_release(struct budget *budget)
{
    if (!budget || atomic_fetch_sub(&budget->references, 1) > 1)
        return;
    pthread_mutex_destroy(&budget->lock);
    weir_free(budget);
}

static size_t excess_bytes(const struct budget *budget)
{
    size_t held_bytes = budget->held_bytes;
    return held_bytes - MIN(held_bytes, budget->limit_bytes);
}

static bool is_far_exceeded(const struct budget *budget)
{
    return excess_bytes(budget) > budget->limit_bytes / 4;
}

static void start_timer(struct ledger *ledger, uint64_t delay_ms)
{
    ledger->timer_runs = true;
    weir_timer_start(&ledger->timer, delay_ms, 0);
}

static int rank_of(size_t bytes)
{
    bytes = MAX(bytes, RANKS_PER_DOUBLING);
    int doublings = 63 - __builtin_clzll(bytes);
    return MIN(doublings * RANKS_PER_DOUBLING + (int)(bytes >> (doublings - 2)) % RANKS_PER_DOUBLING,
               RANKS - 1);
}

/* Needs the lock. It prefers `own` to another that is as high. */
static struct ledger *ledger_of_largest(struct ledger *own)
{
    struct ledger *highest = own;
    LIST_FOR_EACH (node, &own->budget->ledgers) {
        struct ledger *ledger = CONTAINER_OF(node, struct ledger, in_budget);
        if (ledger->top_rank > highest->top_rank)
            highest = ledger;
    }
    return highest;
}

/* Returns whether the largest holder is on another loop, which then carries on with the shedding. */
static bool hand_over(struct ledger *own)
{
    pthread_mutex_lock(&own->budget->lock);
    struct ledger *ledger = ledger_of_largest(own);
    if (ledger != own && !atomic_exchange(&ledger->wake_queued, true) &&
        loop_submit(ledger->loop, &ledger->wake) != 0)
        ledger->wake_queued = false;
    pthread_mutex_unlock(&own->budget->lock);
    return ledger != own;
}

/* Each loop takes pages from an arena of its own. If those kept what was shed for the usual few seconds, each
 * could come to the size of the whole budget. */
static void trim_after_shedding(struct ledger *ledger)
{
    if (ledger->owes_trim && ledger->loop->driver != DRIVEN_BY_HOST)
        weir_pool_trim(ledger->loop->pool, WEIR_UNLIMITED);
    ledger->owes_trim = false;
}

static void shed(struct ledger *ledger)
{
    struct budget *budget = ledger->budget;
    while (budget->held_bytes > budget->limit_bytes - budget->limit_bytes / 8) {
        if (hand_over(ledger) || !ledger->holders)
            return;
        struct holder *largest = CONTAINER_OF(ledger->ranks[ledger->top_rank].next, struct holder, in_rank);
        largest->ops->shed(largest);
        if (!ledger->owes_trim)
            start_timer(ledger, TRIM_DELAY_MS);
        ledger->owes_trim = true;
    }
    budget->shedding = false;
}

/* Does whatever the sum calls for on this loop. */
static void enforce(struct ledger *ledger)
{
    struct budget *budget = ledger->budget;
    uint64_t now_ns = weir_loop_now_ns(ledger->loop);
    if (excess_bytes(budget)) {
        ledger->exceeded_since_ns = MIN(ledger->exceeded_since_ns, now_ns);
        if (is_far_exceeded(budget) || now_ns >= deadline_after(ledger->exceeded_since_ns, GRACE_MS))
            budget->shedding = true;
    }
    if (budget->shedding)
        shed(ledger);
    if (excess_bytes(budget)) {
        if (!ledger->owes_trim)
            start_timer(ledger, RECHECK_MS);
        return;
    }
    ledger->exceeded_since_ns = NEVER;
    LIST_FOR_EACH (node, &ledger->paused) {
        struct holder *holder = CONTAINER_OF(node, struct holder, in_paused);
        list_remove(node);
        holder->ops->resume(holder);
    }
}

static void on_wake(struct loop_task *task, int status)
{
    struct ledger *ledger = CONTAINER_OF(task, struct ledger, wake);
    ledger->wake_queued = false;
    if (!status)
        enforce(ledger);
}

/* A loop that ends runs its tasks before its timers, so no wake can hold the ledger back then. */
static void try_to_free(struct ledger *ledger)
{
    struct budget *budget = ledger->budget;
    pthread_mutex_lock(&budget->lock);
    bool awaits_wake = ledger->wake_queued;
    if (!awaits_wake)
        list_remove(&ledger->in_budget);
    pthread_mutex_unlock(&budget->lock);
    if (awaits_wake) {
        start_timer(ledger, LEDGER_IDLE_MS);
        return;
    }
    struct ledger **link = &loop_core(ledger->loop)->ledgers;
    while (*link != ledger)
        link = &(*link)->next_of_loop;
    *link = ledger->next_of_loop;
    timer_destroy(&ledger->timer);
    weir_free(ledger);
    budget_release(budget);
}

static void on_timer(void *arg, int status)
{
    struct ledger *ledger = arg;
    ledger->timer_runs = false;
    trim_after_shedding(ledger);
    if (!status)
        enforce(ledger);
    if (!ledger->holders && !ledger->timer_runs)
        try_to_free(ledger);
}

/* NULL means no memory. */
static struct ledger *ledger_for(struct budget *budget, weir_loop *loop)
{
    struct ledger **first = &loop_core(loop)->ledgers, *ledger = *first;
    while (ledger && ledger->budget != budget)
        ledger = ledger->next_of_loop;
    if (ledger || !(ledger = weir_malloc(sizeof *ledger)))
        return ledger;
    *ledger = (struct ledger){.loop = loop,
                              .next_of_loop = *first,
                              .top_rank = NO_RANK,
                              .wake.run = on_wake,
                              .exceeded_since_ns = NEVER};
    if (timer_init(&ledger->timer, loop, on_timer, ledger)) {
        weir_free(ledger);
        return NULL;
    }
    ledger->budget = budget_retain(budget);
    list_init(&ledger->paused);
    for (size_t i = 0; i < RANKS; i++)
        list_init(&ledger->ranks[i]);
    pthread_mutex_lock(&budget->lock);
    list_append(&budget->ledgers, &ledger->in_budget);
    pthread_mutex_unlock(&budget->lock);
    return *first = ledger;
}

static void move_to_rank(struct holder *holder, int rank)
{
    struct ledger *ledger = holder->ledger;
    list_remove(&holder->in_rank);
    if (rank != NO_RANK)
        list_append(&ledger->ranks[rank], &holder->in_rank);
    int top_rank = ledger->holders ? MAX(ledger->top_rank, rank) : NO_RANK;
    while (top_rank != NO_RANK && list_is_empty(&ledger->ranks[top_rank]))
        top_rank--;
    atomic_store_explicit(&ledger->top_rank, top_rank, memory_order_relaxed);
}

/* Far over the budget, a larger holder on another loop is no excuse: that loop may be blocked. */
static bool is_among_largest(const struct holder *holder)
{
    struct ledger *ledger = holder->ledger;
    pthread_mutex_lock(&ledger->budget->lock);
    int top_rank = (is_far_exceeded(ledger->budget) ? ledger : ledger_of_largest(ledger))->top_rank;
    pthread_mutex_unlock(&ledger->budget->lock);
    return holder->bytes > NEVER_PAUSED_BYTES && rank_of(holder->bytes) + RANKS_PER_DOUBLING >= top_rank;
}

int holder_set(struct holder *holder, struct budget *budget, weir_loop *loop, size_t bytes)
{
    size_t before = holder->bytes;
    if (!holder->ledger) {
        if (!(holder->ledger = ledger_for(budget, loop)))
            return WEIR_ENOMEM;
        holder->ledger->holders++;
        list_init(&holder->in_rank);
        list_init(&holder->in_paused);
    }
    struct ledger *ledger = holder->ledger;
    holder->bytes = bytes;
    budget->held_bytes += bytes - before;
    if (!before || rank_of(bytes) != rank_of(before))
        move_to_rank(holder, rank_of(bytes));
    if (bytes <= before || !excess_bytes(budget))
        return 0;
    enforce(ledger);
    if (!holder->ledger || ledger->exceeded_since_ns == NEVER || !is_among_largest(holder))
        return 0;
    if (list_is_empty(&holder->in_paused))
        list_append(&ledger->paused, &holder->in_paused);
    return HOLDER_MUST_PAUSE;
}

void holder_leave(struct holder *holder)
{
    struct ledger *ledger = holder->ledger;
    if (!ledger)
        return;
    ledger->holders--;
    ledger->budget->held_bytes -= holder->bytes;
    move_to_rank(holder, NO_RANK);
    list_remove(&holder->in_paused);
    holder->ledger = NULL;
    holder->bytes = 0;
    if (!ledger->holders && !ledger->timer_runs)
        start_timer(ledger, LEDGER_IDLE_MS);
}

/* processes.c: shares seeds out among children of fork. They take them in order and finish what they have
 * begun, so the lowest seed that fails is the one that a single process would have found. */
#include "sim/exploration.h"
#include "sim/last_words.h"

#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

struct worker {
    pid_t pid;
    size_t index; /* of the seed that it took last */
    bool is_in_a_run;
    weir_error failure;
    struct sim_goals goals;
};

/* In memory that all the processes share. */
struct board {
    atomic_size_t next;
    atomic_bool stops;
    struct worker workers[];
};

static _Noreturn void work(struct exploration own, struct board *board, struct worker *self, pid_t parent)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    last_words_be_final();
    own.goals = &self->goals;
    while (getppid() == parent && !board->stops && (self->index = board->next++) < own.options.seeds) {
        self->is_in_a_run = true;
        if (exploration_try_seed(&own, own.options.first_seed + self->index, &self->failure))
            board->stops = true;
        self->is_in_a_run = false;
    }
    fflush(NULL);
    _exit(0);
}

static void collect(const struct exploration *exploration, struct board *board, struct worker *worker,
                    struct verdict *verdict)
{
    /* The status is not needed, so it does no harm if the program reaps its children itself. */
    while (waitpid(worker->pid, NULL, 0) < 0 && errno == EINTR)
        continue;
    if (worker->is_in_a_run) {
        board->stops = true;
        worker->failure = (weir_error){.code = WEIR_EPROTO, .message = "its process died"};
    }
    bool is_lowest = !verdict->has_seed || worker->index < verdict->seed - exploration->options.first_seed;
    if (worker->failure.code && is_lowest)
        *verdict = (struct verdict){.failure = worker->failure,
                                    .seed = exploration->options.first_seed + worker->index,
                                    .has_seed = true,
                                    .was_fatal = worker->is_in_a_run};
    for (size_t i = 0; i < worker->goals.count; i++) {
        const struct sim_goal *goal = &worker->goals.list[i];
        if (!sim_goals_note(exploration->goals, goal->name, goal->is_met) && !verdict->failure.code)
            weir_error_set(&verdict->failure, WEIR_EINVAL, "weir_sim_sometimes takes %d names",
                           SIM_MAX_GOALS);
    }
}

void exploration_share_out(const struct exploration *exploration, struct verdict *verdict)
{
    size_t count = MIN(exploration->options.processes, exploration->options.seeds), begun = 0;
    size_t size = sizeof(struct board) + count * sizeof(struct worker);
    struct board *board = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (board == MAP_FAILED) {
        weir_error_set(&verdict->failure, WEIR_ENOMEM, "share seeds among %zu processes", count);
        return;
    }
    /* Or each child would write again what the parent has buffered. */
    fflush(NULL);
    for (pid_t parent = getpid(); begun < count; begun++) {
        pid_t pid = fork();
        if (pid == 0)
            work(*exploration, board, &board->workers[begun], parent);
        if (pid < 0) {
            weir_error_set(&verdict->failure, -errno, "start process %zu of %zu", begun + 1, count);
            board->stops = true;
            break;
        }
        board->workers[begun].pid = pid;
    }
    for (size_t i = 0; i < begun; i++)
        collect(exploration, board, &board->workers[i], verdict);
    munmap(board, size);
}

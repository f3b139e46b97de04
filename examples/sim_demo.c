/* sim_demo.c: a bank and two customers on the simulated network. Each deposit must count exactly once.
 *
 * A customer sends "ACCOUNT SERIAL" and waits for "SERIAL". After a second of silence it connects again and
 * repeats itself. docs/simulator.md tells how the simulator finds the bug that --buggy puts back. */
#include "common/flags.h"

#include <stdio.h>
#include <stdlib.h>
#include <weir/weir.h>

enum { CUSTOMERS = 2, DEPOSITS = 5, REPLY_TIMEOUT_MS = 1000 };

static bool buggy;

struct bank {
    weir_sim *sim;
    weir_server *server;
    struct account {
        unsigned long balance, last_serial;
    } accounts[CUSTOMERS]; /* as if on disk: a crash does not lose them */
};

struct customer {
    unsigned long account, confirmed;
    weir_attempt *attempt;
};

struct world {
    struct bank bank;
    struct customer customers[CUSTOMERS];
};

/* Reads numbers with spaces between them. */
static int parse(weir_ctx *ctx, weir_msg msg, unsigned long *numbers, size_t count)
{
    const weir_bytes *line = weir_msg_bytes(msg);
    char text[64], *at = text;
    snprintf(text, sizeof text, "%.*s", (int)line->len, (const char *)line->data);
    for (size_t i = 0; i < count; i++)
        numbers[i] = strtoul(at, &at, 10);
    return *at ? weir_ctx_fail(ctx, WEIR_EPROTO, "read '%s'", text) : 0;
}

static int add_lines(weir_channel *channel, void *arg)
{
    (void)arg;
    return weir_pipeline_add(channel, weir_line_decoder(&WEIR_LINE(.max_bytes = 60)));
}

/* The bank */

static bool is_repeat(const struct account *account, unsigned long serial)
{
    if (buggy)
        return serial == account->last_serial;
    return serial <= account->last_serial;
}

static int take_deposit(weir_ctx *ctx, weir_msg line)
{
    struct bank *bank = weir_ctx_arg(ctx);
    unsigned long request[2];
    int err = parse(ctx, line, request, 2);
    if (err || request[0] >= CUSTOMERS)
        return err ? err : weir_ctx_fail(ctx, WEIR_ENOENT, "find account %lu", request[0]);
    struct account *account = &bank->accounts[request[0]];
    if (!is_repeat(account, request[1])) {
        account->last_serial = request[1];
        account->balance++;
        weir_sim_note(bank->sim, "credits deposit %lu to account %lu", request[1], request[0]);
    }
    return weir_ctx_printf(ctx, "%lu\n", request[1]);
}

static int open_bank(weir_group *group, void *arg, weir_error *error)
{
    static const weir_handler teller = WEIR_HANDLER(.name = "teller", .read = take_deposit);
    struct bank *bank = arg;
    bank->server = NULL;
    return weir_server_start(&WEIR_SERVER(.address = ":7000", .workers = group, .setup = add_lines,
                                          .handler = &teller, .arg = bank),
                             &bank->server, error);
}

static void close_bank(void *arg)
{
    weir_server_free(((struct bank *)arg)->server);
}

/* A customer */

static int send_deposit(weir_ctx *ctx)
{
    struct customer *customer = weir_ctx_arg(ctx);
    if (customer->confirmed == DEPOSITS) {
        weir_attempt_cancel(customer->attempt);
        return 0;
    }
    weir_ctx_start_timer(ctx, REPLY_TIMEOUT_MS);
    return weir_ctx_printf(ctx, "%lu %lu\n", customer->account, customer->confirmed + 1);
}

static int take_receipt(weir_ctx *ctx, weir_msg line)
{
    struct customer *customer = weir_ctx_arg(ctx);
    int err = parse(ctx, line, &customer->confirmed, 1);
    return err ? err : send_deposit(ctx);
}

static int visit_bank(weir_group *group, void *arg, weir_error *error)
{
    static const weir_handler depositor = WEIR_HANDLER(.name = "depositor", .active = send_deposit,
                                                       .read = take_receipt, .timer = weir_ctx_close);
    struct customer *customer = arg;
    return weir_reconnect(&WEIR_CLIENT(.address = "bank:7000", .group = group, .setup = add_lines,
                                       .handler = &depositor, .arg = customer,
                                       .channel = &WEIR_CHANNEL(.stall_timeout_ms = 2 * REPLY_TIMEOUT_MS)),
                          NULL, &customer->attempt, error);
}

static void go_home(void *arg)
{
    weir_attempt_release(((struct customer *)arg)->attempt);
}

/* The test */

static void each_deposit_counts_once(weir_sim *sim, void *arg)
{
    static const char *const names[CUSTOMERS] = {"alice", "bob"};
    struct world *world = weir_sim_state(sim);
    (void)arg;
    world->bank.sim = sim;
    weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = "bank", .loops = 2, .boot = open_bank, .halt = close_bank,
                                          .arg = &world->bank));
    for (unsigned long i = 0; i < CUSTOMERS; i++) {
        world->customers[i].account = i;
        weir_sim_add_host(sim, &WEIR_SIM_HOST(.name = names[i], .boot = visit_bank, .halt = go_home,
                                              .arg = &world->customers[i], .never_crashes = true));
    }

    weir_sim_set_faults(sim, WEIR_SIM_ALL_FAULTS);
    weir_sim_run(sim, 60000);
    weir_sim_set_faults(sim, 0);
    weir_sim_run(sim, 3600000);

    for (size_t i = 0; i < CUSTOMERS; i++) {
        unsigned long balance = world->bank.accounts[i].balance;
        if (weir_sim_check(sim, balance == DEPOSITS, "%s made %d deposits, but has %lu", names[i], DEPOSITS,
                           balance))
            weir_sim_note(sim, "%s has %lu, as it should be", names[i], balance);
    }
}

static void print_line(void *arg, const char *line)
{
    (void)arg;
    puts(line);
}

int main(int argc, char **argv)
{
    size_t seed = 0, seeds = 0;
    const struct flag flags[] = {
        {"seed", "N", "The seed to run, or to start from (default: 0)", .number = &seed},
        {"seeds", "COUNT", "Run so many seeds, and print a trace only if one fails", .number = &seeds,
         .least = 1},
        {"buggy", NULL, "Let the bank recognise only the latest deposit as a repeat", .on = &buggy},
        {0},
    };
    flags_parse(argc, argv,
                &(struct command){.summary = "Runs a bank and its customers on a faulty simulated network.",
                                  .flags = flags});
    weir_error error;
    const weir_sim_options options =
        WEIR_SIM(.first_seed = seed, .seeds = seeds ? seeds : 1, .state_size = sizeof(struct world),
                 .trace = seeds ? NULL : print_line, .shows_payloads = true);
    if (weir_sim_explore(&options, each_deposit_counts_once, &error)) {
        fprintf(stderr, "sim_demo: %s\n", error.message);
        return EXIT_FAILURE;
    }
    if (seeds)
        printf("every seed passed\n");
    return EXIT_SUCCESS;
}

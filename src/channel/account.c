/* account.c: counts the memory that a connection holds, with all its children, against its limit and budgets.
 *
 * Only channels that have a limit or a budget are counted, and only those that hold something have an
 * account. */
#include "channel/channel.h"
#include "channel/misuse.h"
#include "channel/output.h"
#include "loop/budget.h"

#include <weir/base/recycler.h>
#include <weir/channel/carrier.h>
#include <weir/channel/fairness.h>

enum { SERVER_BUDGET, GROUP_BUDGET, BUDGETS };

/* What one handler has given to weir_ctx_set_memory, while that is above 0. */
struct holding {
    struct holding *next;
    const weir_ctx *ctx;
    size_t bytes;
};

struct account {
    weir_channel *channel;
    struct account *root; /* the connection's, which may be this one */
    struct list family;   /* a ring of the accounts that have that root */
    struct holding *holdings;
    size_t own_bytes;
    /* Of a root. */
    size_t total_bytes, published_bytes;
    struct holder holders[BUDGETS];
};

static weir_recycler spare_accounts = WEIR_RECYCLER(sizeof(struct account), 1024);
static weir_recycler spare_holdings = WEIR_RECYCLER(sizeof(struct holding), 1024);

static struct account *account_of(const weir_channel *channel)
{
    return channel->extras ? channel->extras->account : NULL;
}

static struct account *next_in_family(const struct account *account)
{
    return CONTAINER_OF(account->family.next, struct account, family);
}

static void end_pause(weir_channel *channel)
{
    if (channel_take(channel, PAUSED_BY_BUDGET))
        channel_schedule(channel, RESUME_DUE);
}

static void publish_gauge(struct account *root, size_t bytes)
{
    counter_add(&loop_core(root->channel->loop)->counters.held_bytes, bytes - root->published_bytes);
    root->published_bytes = bytes;
}

static void withdraw(struct account *root)
{
    publish_gauge(root, 0);
    for (size_t i = 0; i < BUDGETS; i++)
        holder_leave(&root->holders[i]);
}

/* The memory goes when the loop settles the channels, but it stops counting now, or others would be shed for
 * it too. */
static void shed(struct account *root, _Atomic uint64_t *counter)
{
    if (!channel_is_closed(root->channel))
        counter_add(counter, 1);
    withdraw(root);
    channel_fail(root->channel, WEIR_ESHED);
    for (struct account *child = next_in_family(root); child != root; child = next_in_family(child))
        channel_abort(child->channel, WEIR_ESHED);
}

static void shed_at_budget(struct holder *holder)
{
    struct account *root = holder->owner;
    shed(root, &loop_core(root->channel->loop)->counters.shed_at_budget);
}

static void resume_family(struct holder *holder)
{
    struct account *root = holder->owner, *account = root;
    do
        end_pause(account->channel);
    while ((account = next_in_family(account)) != root);
}

/* `root` is NULL for the connection's own. A NULL result means no memory. */
static struct account *open_account(weir_channel *channel, struct account *root)
{
    static const struct holder_ops ops = {.resume = resume_family, .shed = shed_at_budget};
    struct account *account = account_of(channel);
    if (account || !channel_extras(channel) || !(account = weir_recycler_get(&spare_accounts)))
        return account;
    *account =
        (struct account){.channel = channel,
                         .root = root ? root : account,
                         .holders = {{.ops = &ops, .owner = account}, {.ops = &ops, .owner = account}}};
    list_init(&account->family);
    if (root)
        list_append(&root->family, &account->family);
    return channel->extras->account = account;
}

static struct account *need_account(weir_channel *channel)
{
    weir_channel *connection = channel;
    for (weir_channel *parent; (parent = weir_channel_parent(connection)) && !channel_is_closed(parent);)
        connection = parent;
    struct account *account = account_of(channel);
    if (!account && (account = open_account(connection, NULL)) && connection != channel)
        account = open_account(channel, account->root);
    if (!account)
        channel_fail(channel, WEIR_ENOMEM);
    return account;
}

static void free_account(struct account *account)
{
    list_remove(&account->family);
    end_pause(account->channel);
    account->channel->extras->account = NULL;
    weir_recycler_put(&spare_accounts, account);
}

static bool is_needed(const struct account *account)
{
    return account->own_bytes || account->holdings ||
           (account->root == account && !list_is_empty(&account->family));
}

static void free_if_unneeded(struct account *account)
{
    struct account *root = account->root;
    if (account != root && !is_needed(account))
        free_account(account);
    if (!is_needed(root))
        free_account(root);
}

static void pause_for_budget(struct account *account)
{
    weir_channel *connection = account->root->channel;
    if (!(connection->flags & PAUSED_BY_BUDGET))
        counter_add(&loop_core(connection->loop)->counters.budget_pauses, 1);
    channel_schedule(connection, PAUSED_BY_BUDGET);
    /* A child may have input of its own in hand, which a handler would go on to inflate. */
    channel_schedule(account->channel, PAUSED_BY_BUDGET);
}

static void set_own_bytes(struct account *account, size_t bytes)
{
    struct account *root = account->root;
    weir_channel *connection = root->channel;
    struct loop_core *core = loop_core(connection->loop);
    const struct channel_settings *settings = connection->settings;
    bool grows = bytes > account->own_bytes;
    root->total_bytes += bytes - account->own_bytes;
    account->own_bytes = bytes;
    if (!root->total_bytes || channel_is_closed(connection)) {
        withdraw(root);
        return;
    }
    if (grows && settings->max_memory && root->total_bytes > settings->max_memory) {
        shed(root, &core->counters.shed_at_limit);
        return;
    }
    publish_gauge(root, root->total_bytes);
    struct budget *budgets[BUDGETS] = {[SERVER_BUDGET] = settings->budget, [GROUP_BUDGET] = core->budget};
    for (size_t i = 0; i < BUDGETS && !channel_is_closed(connection); i++) {
        int result =
            budgets[i] ? holder_set(&root->holders[i], budgets[i], connection->loop, root->total_bytes) : 0;
        if (result == HOLDER_MUST_PAUSE)
            pause_for_budget(account);
        else if (result < 0)
            channel_fail(connection, result);
    }
}

/* What an idle connection costs is not held against it. But it is the peer that decides on its children. */
static size_t cost_of_child(const weir_channel *child)
{
    size_t bytes = sizeof *child + sizeof *child->extras + sizeof(struct account);
    for (const weir_ctx *ctx = child->first; ctx; ctx = ctx->next)
        bytes += sizeof *ctx + ctx->handler->state_size;
    return bytes;
}

static size_t measure(weir_channel *channel)
{
    size_t bytes =
        output_footprint(channel->output) + (channel->flags & IS_CHILD ? cost_of_child(channel) : 0);
    for (weir_ctx *ctx = channel->first; ctx; ctx = ctx->next) {
        if (!(ctx->flags & CTX_SETS_MEMORY))
            bytes += ctx->held;
        if (ctx->handler->decode)
            bytes += decoder_footprint(ctx);
    }
    if (pause_keeps_input(channel))
        bytes += channel->extras->kept_input.size_bytes +
                 weir_msg_queue_overhead_bytes(&channel->extras->kept_input);
    const struct account *account = account_of(channel);
    for (const struct holding *holding = account ? account->holdings : NULL; holding; holding = holding->next)
        bytes += holding->bytes;
    return bytes;
}

void account_recount(weir_channel *channel)
{
    /* A listener or a datagram socket serves many peers, so it must never be shed. */
    if (channel_is_closed(channel) || channel_survives_errors(channel))
        return;
    size_t bytes = measure(channel);
    struct account *account = bytes ? need_account(channel) : account_of(channel);
    if (account && bytes != account->own_bytes)
        set_own_bytes(account, bytes);
    if (account)
        free_if_unneeded(account);
}

static struct holding **find_holding(struct account *account, const weir_ctx *ctx)
{
    struct holding **link = &account->holdings;
    while (*link && (*link)->ctx != ctx)
        link = &(*link)->next;
    return link;
}

void account_forget(weir_ctx *ctx)
{
    struct account *account = account_of(ctx->channel);
    struct holding **link = account ? find_holding(account, ctx) : NULL, *holding = link ? *link : NULL;
    if (holding) {
        *link = holding->next;
        weir_recycler_put(&spare_holdings, holding);
    }
}

static void set_holding(weir_ctx *ctx, size_t bytes)
{
    struct account *account = need_account(ctx->channel);
    if (!account)
        return;
    struct holding **link = find_holding(account, ctx);
    if (!*link && (*link = weir_recycler_get(&spare_holdings)))
        **link = (struct holding){.ctx = ctx};
    if (*link)
        (*link)->bytes = MIN(bytes, PTRDIFF_MAX / 1024); /* so that no sum overflows */
    else
        channel_fail(ctx->channel, WEIR_ENOMEM);
}

int weir_ctx_set_memory(weir_ctx *ctx, size_t bytes)
{
    weir_channel *channel = ctx->channel;
    if (LIKELY(!channel->counts_memory) || channel_is_closed(channel))
        return 0;
    REFUSE_MISUSE(ctx);
    ctx->flags |= CTX_SETS_MEMORY;
    if (bytes)
        set_holding(ctx, bytes);
    else
        account_forget(ctx);
    account_recount(channel);
    return channel_is_closed(channel) ? channel->reason : 0;
}

void account_close(weir_channel *channel)
{
    struct account *account = account_of(channel), *root = account->root;
    set_own_bytes(account, 0);
    if (account != root) {
        free_account(account);
        free_if_unneeded(root);
        return;
    }
    /* Children that outlast their connection each count by themselves. */
    for (struct account *child; (child = next_in_family(root)) != root;) {
        list_remove(&child->family);
        child->root = child;
        child->total_bytes = child->own_bytes;
        end_pause(child->channel);
        set_own_bytes(child, child->own_bytes);
    }
    free_account(root);
}

/* chance.c: all that a seed decides is drawn here, with integers alone, so every machine draws the same. */
#include "base/random.h"
#include "sim/world.h"

uint64_t weir_sim_random(weir_sim *sim, uint64_t bound)
{
    uint64_t bits = random_step(&sim->random_state);
    return bound ? bits % bound : 0;
}

bool sim_one_in(weir_sim *sim, unsigned odds)
{
    return odds && weir_sim_random(sim, odds) == 0;
}

uint64_t sim_between(weir_sim *sim, uint64_t least, uint64_t most)
{
    if (most <= least)
        return most;
    uint64_t doublings = (uint64_t)(64 - __builtin_clzll(most / least));
    uint64_t low = least << weir_sim_random(sim, doublings);
    return low + weir_sim_random(sim, MIN(low, most - low + 1));
}

size_t sim_part_of(weir_sim *sim, size_t len, unsigned odds)
{
    if (len < 2 || !sim_one_in(sim, odds))
        return len;
    /* Parsers go wrong at the ends of a message more than in its middle. */
    size_t edge = sim_between(sim, 1, len - 1);
    return sim_one_in(sim, 4) ? len - edge : edge;
}

uint64_t sim_delay_ns(const weir_sim_host *from, const weir_sim_host *to)
{
    weir_sim *sim = from->sim;
    if (from == to)
        return sim_between(sim, NS_PER_US, 50 * NS_PER_US);
    return sim->weather.delay_ns - weir_sim_random(sim, sim->weather.jitter_ns);
}

struct sim_lag sim_draw_lag(weir_sim *sim)
{
    /* Most races are against a message or two on the network, so the lag is often on their scale. */
    const uint64_t longest_ns = SIM_LONGEST_LAG_MS * NS_PER_MS;
    struct sim_lag lag = {.odds = sim_one_in(sim, 4) ? 0 : (unsigned)sim_between(sim, 1, 3)};
    lag.most_ns = sim_one_in(sim, 2) ? longest_ns : MIN(8 * sim->weather.delay_ns, longest_ns);
    return lag;
}

/* Each lag is repaid by as long a calm, with credit for a few. So they take half of a busy spell at most. */
uint64_t sim_lag_ns(weir_sim *sim, struct sim_lag *lag)
{
    if (lag->repaid_at_ns > sim->now_ns + 2 * lag->most_ns || !sim_one_in(sim, lag->odds))
        return 0;
    uint64_t lag_ns = weir_sim_random(sim, lag->most_ns);
    lag->repaid_at_ns = MAX(lag->repaid_at_ns, sim->now_ns) + 2 * lag_ns;
    return lag_ns;
}

static unsigned draw_odds(weir_sim *sim, unsigned least, unsigned most)
{
    return sim_one_in(sim, 4) ? 0 : (unsigned)sim_between(sim, least, most);
}

void sim_draw_weather(weir_sim *sim)
{
    const uint64_t fastest_bytes_per_second = UINT64_C(1) << 30;
    const weir_sim_options *options = &sim->options;
    struct sim_weather *weather = &sim->weather;
    weather->delay_ns = sim_between(sim, 50 * NS_PER_US, options->max_delay_ms * NS_PER_MS);
    weather->jitter_ns = weir_sim_random(sim, weather->delay_ns);
    weather->bytes_per_second = sim_between(sim, options->min_bytes_per_second,
                                            MAX(options->min_bytes_per_second, fastest_bytes_per_second));
    weather->turn_ns = sim_between(sim, 2 * NS_PER_US, 500 * NS_PER_US);
    weather->buffer_bytes = sim_between(sim, 4 << 10, 1 << 20);
    weather->split_odds = draw_odds(sim, 1, 15);
    weather->short_send_odds = draw_odds(sim, 2, 31);
    weather->late_send_odds = draw_odds(sim, 1, 15);
    weather->overrun_odds = draw_odds(sim, 1, 7);
    weather->pause_odds = draw_odds(sim, 8, 255);
    weather->fault_odds = (unsigned)sim_between(sim, 16, 1023);
    weather->datagram_odds = (unsigned)sim_between(sim, 4, 63);
    weather->favoured_faults = (unsigned)weir_sim_random(sim, SIM_KNOWN_FAULTS + 1);
    sim->job_lag = sim_draw_lag(sim);
}

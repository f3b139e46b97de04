// embedding.cpp: a C++ program that hosts weir in its own epoll loop, with its own logger and allocator.
// A server and its client both run in that loop. docs/embedding.md quotes it.
#include <weir/weir.h>

#include <sys/epoll.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <memory>
#include <new>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

static void require(bool condition, const char *what)
{
    if (!condition)
        throw std::runtime_error(what);
}

// Its pointers are not malloc's, so memory that is freed to the wrong heap ends the program.
static struct Heap {
    static constexpr std::size_t offset = alignof(std::max_align_t);
    std::atomic<long> live, largest;

    void *reallocate(void *memory, std::size_t size) noexcept
    {
        char *old = memory ? static_cast<char *>(memory) - offset : nullptr;
        if (size == 0) {
            live--;
            std::free(old);
            return nullptr;
        }
        auto *block = static_cast<char *>(std::realloc(old, offset + size));
        live += block && !old;
        largest = std::max<long>(largest, static_cast<long>(size));
        return block ? block + offset : nullptr;
    }
} heap;

static std::vector<std::string> warnings;

static void adopt_weir()
{
    auto allocate = [](void *arg, void *memory, size_t size) {
        return static_cast<Heap *>(arg)->reallocate(memory, size);
    };
    auto log = [](void *, weir_log_level, const char *line) { warnings.emplace_back(line); };
    weir_set_allocator(allocate, &heap);
    weir_set_logger(WEIR_LOG_WARNING, log, nullptr);
}

static std::string text_of(weir_msg msg)
{
    const weir_bytes *bytes = weir_msg_bytes(msg);
    return {bytes->data, bytes->data + bytes->len};
}

// Answers each number with the sum so far.
struct Adder {
    std::vector<long> numbers;

    static Adder *of(weir_ctx *ctx)
    {
        return static_cast<Adder *>(weir_ctx_state(ctx));
    }

    static int added(weir_ctx *ctx) noexcept
    {
        new (weir_ctx_state(ctx)) Adder;
        return 0;
    }

    static int read(weir_ctx *ctx, weir_msg msg) noexcept
    {
        try {
            auto &numbers = of(ctx)->numbers;
            numbers.push_back(std::stol(text_of(msg)));
            return weir_ctx_printf(ctx, "%ld", std::reduce(numbers.begin(), numbers.end()));
        } catch (const std::exception &thrown) {
            return weir_ctx_fail(ctx, WEIR_EPROTO, "add a number: %s", thrown.what());
        }
    }
};

constexpr weir_handler adder = WEIR_HANDLER(
        .name = "adder", .state_size = sizeof(Adder), .added = Adder::added,
        .removed = [](weir_ctx *ctx) { std::destroy_at(Adder::of(ctx)); }, .read = Adder::read);

struct Client {
    std::unique_ptr<weir_channel, decltype(&weir_channel_release)> channel{nullptr, weir_channel_release};
    std::vector<std::string> replies;
    bool has_ticked = false, has_closed = false;

    static Client *of(weir_ctx *ctx)
    {
        return static_cast<Client *>(weir_ctx_arg(ctx));
    }

    static int active(weir_ctx *ctx)
    {
        of(ctx)->channel.reset(weir_channel_retain(weir_ctx_channel(ctx)));
        weir_ctx_start_timer(ctx, 20);
        return 0;
    }

    static int timer(weir_ctx *ctx)
    {
        of(ctx)->has_ticked = true;
        return 0;
    }

    static int read(weir_ctx *ctx, weir_msg msg)
    {
        of(ctx)->replies.push_back(text_of(msg));
        return 0;
    }
};

constexpr weir_handler asker = WEIR_HANDLER(
        .active = Client::active, .timer = Client::timer,
        .inactive = [](weir_ctx *ctx) { Client::of(ctx)->has_closed = true; }, .read = Client::read);

static int speak_lines(weir_channel *channel, void *)
{
    return weir_pipeline_add(channel, weir_line_decoder(&WEIR_LINE(.max_bytes = 1 << 20)),
                             weir_line_encoder(nullptr));
}

class MainLoop
{
    weir_loop *loop;
    int poller = epoll_create1(EPOLL_CLOEXEC);

  public:
    explicit MainLoop(weir_loop *guest) : loop(guest)
    {
        epoll_event wanted{EPOLLIN, {}};
        require(epoll_ctl(poller, EPOLL_CTL_ADD, weir_loop_descriptor(loop), &wanted) == 0, "watch the loop");
    }

    ~MainLoop()
    {
        close(poller);
    }

    // Preparing may run handlers, so the condition is tested after it.
    void run_until(const bool &condition)
    {
        for (int timeout_ms; weir_loop_prepare(loop, &timeout_ms) == 0 && !condition;) {
            epoll_event event;
            epoll_wait(poller, &event, 1, timeout_ms);
            weir_loop_run_once(loop, 0);
        }
    }
};

static void converse()
{
    constexpr int long_line_bytes = 300000;
    Client client; // Hooks use it until the group is freed.
    weir_error error{};
    weir_pool *pool;
    weir_group *group;
    weir_server *server;
    require(weir_pool_new(&WEIR_POOL(.unpooled = true), &pool, &error) == 0, error.message);
    std::unique_ptr<weir_pool, decltype(&weir_pool_release)> own_pool(pool, weir_pool_release);
    require(weir_group_new(&WEIR_GROUP(.pool = pool, .no_thread = true), &group, &error) == 0, error.message);
    std::unique_ptr<weir_group, decltype(&weir_group_free)> own_group(group, weir_group_free);
    require(weir_server_start(&WEIR_SERVER(.address = "127.0.0.1:0", .handler = &adder, .setup = speak_lines,
                                           .workers = group),
                              &server, &error) == 0,
            error.message);
    std::unique_ptr<weir_server, decltype(&weir_server_free)> own_server(server, weir_server_free);
    weir_address_string address = weir_address_text(weir_server_address(server));
    require(weir_connect(&WEIR_CLIENT(.address = address.text, .handler = &asker, .setup = speak_lines,
                                      .arg = &client, .group = group),
                         nullptr, &error) == 0,
            error.message);

    MainLoop main_loop(weir_group_loop(group, 0));
    main_loop.run_until(client.has_ticked);
    weir_channel_write_text(client.channel.get(), "40");
    weir_channel_write_text(client.channel.get(), (std::string(long_line_bytes, ' ') + "2").c_str());
    weir_channel_write_text(client.channel.get(), "many");
    warnings.clear();
    main_loop.run_until(client.has_closed);

    require(client.replies == std::vector<std::string>{"40", "42"}, "the sums are wrong");
    require(warnings.size() == 1 && warnings[0].find("add a number") != std::string::npos,
            "the log is wrong");
    require(heap.largest >= long_line_bytes, "buffers came from another heap");
    for (const auto &task : std::filesystem::directory_iterator("/proc/self/task"))
        require(task.path().filename() == std::to_string(getpid()), "a thread was started");
}

int main()
{
    try {
        adopt_weir();
        converse();
        long cached = heap.live;
        converse();
        require(heap.live == cached, "the heap grows with each use");
        return 0;
    } catch (const std::exception &thrown) {
        std::cerr << thrown.what() << '\n';
        return 1;
    }
}

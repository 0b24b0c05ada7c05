// SPDX-License-Identifier: GPL-2.0
// Churn of the kinds that the kernel doesn't list. It can stop and say what it holds, which is then
// the only other account of them.

#include "handles.h"
#include "path.h"

#include <fcntl.h>

#include <future>
#include <random>
#include <thread>

namespace verbs_shell {
namespace {

constexpr std::size_t most_held = 40;

struct Pool {
    const char* kind;
    /// Makes an object, and returns what destroys it.
    std::function<std::function<int()>()> create;
    std::vector<std::function<int()>> held;
};

template <typename Create, typename Destroy>
Pool pool(const char* kind, Create create, Destroy destroy) {
    return {kind, [=] { return std::bind_front(destroy, check(create())); }, {}};
}

std::future<Reply> outcome;
std::jthread churner;

Reply churn(const std::stop_token& stop, std::vector<Pool> pools) {
    std::minstd_rand random;
    std::uint64_t calls = 0;
    for (; !stop.stop_requested(); ++calls) {
        auto& [kind, create, held] = pools[random() % pools.size()];
        // The fuller the pool, the likelier a destroy, so it stays about half full.
        const std::size_t at = random() % most_held;
        if (at < held.size()) {
            check(held[at]());
            held.erase(held.begin() + static_cast<std::ptrdiff_t>(at));
        } else {
            held.push_back(create());
        }
    }
    Reply reply{{"calls", calls}};
    for (const Pool& each : pools) {
        reply.emplace_back(each.kind, each.held.size());
    }
    return reply;
}

ibv_xrcd* open_xrcd(ibv_context* context) {
    ibv_xrcd_init_attr init{.comp_mask = IBV_XRCD_INIT_ATTR_FD | IBV_XRCD_INIT_ATTR_OFLAGS,
                            .fd = -1,
                            .oflags = O_CREAT};
    return ibv_open_xrcd(context, &init);
}

ibv_dm* allocate_dm(ibv_context* context) {
    ibv_alloc_dm_attr attr{.length = 64, .log_align_req = 0, .comp_mask = 0};
    return ibv_alloc_dm(context, &attr);
}

// churn pd= [xrcd=1] [dm=1], with a path
// Makes and destroys AHs, MWs and the kinds named, in a thread, until "settle".
Reply start_churn(Request& request) {
    auto* pd = get<ibv_pd>(request, "pd");
    const auto create_ah = [pd, to = path(request)] {
        ibv_ah_attr attr = to;
        return ibv_create_ah(pd, &attr);
    };
    std::vector<Pool> pools{
        pool("ah", create_ah, ibv_destroy_ah),
        pool("mw", std::bind_front(ibv_alloc_mw, pd, IBV_MW_TYPE_1), ibv_dealloc_mw)};
    if (request.number("xrcd", false)) {
        pools.push_back(pool("xrcd", std::bind_front(open_xrcd, pd->context), ibv_close_xrcd));
    }
    if (request.number("dm", false)) {
        pools.push_back(pool("dm", std::bind_front(allocate_dm, pd->context), ibv_free_dm));
    }
    std::packaged_task task(churn);
    outcome = task.get_future();
    churner = std::jthread(std::move(task), std::move(pools));
    return {};
}

// settle
// Answers with how many calls the churn made, and how many of each kind it has left.
Reply settle(Request& /*request*/) {
    churner.request_stop();
    return outcome.get();
}

const Commands churn_commands{{"churn", start_churn}, {"settle", settle}};

} // namespace
} // namespace verbs_shell

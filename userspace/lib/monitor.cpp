// SPDX-License-Identifier: GPL-2.0

#include "doorbell.hpp"
#include "event_batch.hpp"
#include "request.hpp"
#include "socket.hpp"

#include <restrack.h>
#include <restrack/error.hpp>
#include <restrack/monitor.hpp>

#include <cerrno>

namespace restrack {
namespace {

using detail::EventBatch;
using detail::Request;

EventBatch fetch(const Request& request, const detail::Naming& naming = {}) {
    return EventBatch::read(detail::send(request.encode()), EventBatch::usual_limit, naming);
}

/// Lists no event, since none has seq 0. Unlike the status, this works in any pid namespace.
std::uint64_t ask_next_seq(Request request) {
    request.filters = {{.field = field::seq, .ranges = {{0, 0}}}};
    return fetch(request).next_seq;
}

[[noreturn]] void unloaded() {
    throw Error(ENOENT, "the restrack module was unloaded");
}

} // namespace

struct Monitor::State {
    Request request;
    detail::Naming naming;
    std::uint64_t next_seq = 0;
    detail::Doorbell doorbell;
};

Monitor::Monitor(const Query& query, std::optional<std::uint64_t> from_seq) {
    if (query.kind().kind != Kind::event)
        throw Error(EINVAL, "a monitor needs a query of events");

    const Request& request = Request::of(query);
    const std::uint64_t present = ask_next_seq(request);
    if (from_seq > present)
        throw Error(EINVAL, "seq " + std::to_string(*from_seq) + " is in the future: the next is " +
                                std::to_string(present));
    state_ = std::make_unique<State>();
    state_->request = request;
    state_->naming = detail::Naming::of(request);
    state_->next_seq = from_seq.value_or(present);
    state_->doorbell.ring();
}

Monitor Monitor::after(const Query& query, std::string_view cursor) {
    if (cursor.size() >= RESTRACK_MAX_TEXT || cursor.find('\0') != std::string_view::npos)
        throw Error(EINVAL, "that is not the cursor of an event");
    Monitor monitor(query, 0);
    monitor.state_->request.after = cursor;
    return monitor;
}

Monitor::Monitor(Monitor&& other) noexcept = default;
Monitor& Monitor::operator=(Monitor&& other) noexcept = default;
Monitor::~Monitor() = default;

int Monitor::descriptor() const noexcept {
    return state_->doorbell.descriptor();
}

std::uint64_t Monitor::next_seq() const noexcept {
    return state_->next_seq;
}

Listing Monitor::read() {
    detail::Doorbell& doorbell = state_->doorbell;
    doorbell.silence();
    if (!state_->request.after)
        state_->request.from_seq = state_->next_seq;
    try {
        EventBatch batch = fetch(state_->request, state_->naming);
        if (!doorbell.is_same_module())
            unloaded();
        if (!batch.is_whole)
            doorbell.ring();
        else if (!batch.is_announced)
            doorbell.ring_soon();
        state_->request.after.reset();
        state_->next_seq = batch.next_seq;
        return std::move(batch.events);
    } catch (const Error& error) {
        doorbell.ring();
        // Netlink answers EPROTONOSUPPORT for a module that is on its way out.
        if (error.code() == EPROTONOSUPPORT || !doorbell.is_same_module())
            unloaded();
        throw;
    }
}

} // namespace restrack

// SPDX-License-Identifier: GPL-2.0

#include "phrases.hpp"

#include "amounts.hpp"
#include "escape.hpp"
#include "views/object_kinds.hpp"

namespace restrack::cli {
namespace {

/// Nothing if the event lacks the field.
std::string with(std::string_view before, const Row& event, FieldId field) {
    return event.has(field) ? std::string(before) + name_text(event, field) : "";
}

std::string peer_phrase(const Row& event) {
    const std::string destination = destination_phrase(event);
    if (destination.empty())
        return {};
    return " to " + destination +
           (event.number(field::rqpn) != 0 ? with(" qp ", event, field::rqpn) : "");
}

std::string limit_phrase(const Row& failed) {
    const auto limit = failed.get(field::limit);
    if (!limit)
        return {};
    const auto amount = [&](FieldId field) {
        return limit == Limit::memlock ? size_text(failed.number(field)) : name_text(failed, field);
    };
    std::string text = with(
        ", ", failed, failed.has(field::maximum) ? FieldId(field::maximum) : FieldId(field::limit));
    if (!failed.has(field::allowed))
        return text + " limit";
    if (failed.has(field::used))
        return text + ' ' + amount(field::used) + " of " + amount(field::allowed);
    return text + " is " + amount(field::allowed);
}

std::string error_phrase(const Row& error) {
    const auto object = error.get(field::object);
    if (object == ObjectType::cm_id)
        return connection_error_phrase(error);
    const std::string fault = error.has(field::fault) ? with(" (", error, field::fault) +
                                                            with(", mr ", error, field::mrn) + ')'
                                                      : peer_phrase(error);
    return object_phrase(error) + with(": ", error, field::cause) + fault;
}

std::string state_phrase(const Row& event) {
    if (event.has(field::cm_event))
        return object_phrase(event) + with(": ", event, field::cm_event) + peer_phrase(event);
    return object_phrase(event) + ':' + with(" ", event, field::from_state) +
           with(" -> ", event, field::to_state) +
           (event.get(field::to_state) == AnyState::rtr ? ',' + peer_phrase(event) : "");
}

std::string details_phrase(const Row& event) {
    return with(", ", event, field::qp_type) +
           (event.has(field::mrlen) ? ", " + size_text(event.number(field::mrlen)) : "");
}

} // namespace

std::string name_text(const Row& event, FieldId field) {
    const Column* column = event.kind().find(field);
    const std::string_view name =
        column && column->names ? column->names->name_of(event.number(field)) : "";
    return name.empty() ? std::to_string(event.number(field)) : std::string(name);
}

std::string short_address(const Address& address) {
    constexpr std::string_view mapped = "::ffff:";
    const std::string text = address.to_string();
    const bool is_ipv4 = text.starts_with(mapped) && text.find('.') != std::string::npos;
    return is_ipv4 ? text.substr(mapped.size()) : text;
}

std::string destination_phrase(const Row& event) {
    if (event.number(field::dst_port) != 0)
        return short_address(event.address(field::dst_addr)) + with(":", event, field::dst_port);
    if (event.has(field::dst_gid))
        return short_address(event.address(field::dst_gid));
    return event.number(field::dlid) != 0 ? with("lid ", event, field::dlid) : "";
}

std::string object_phrase(const Row& event) {
    const auto object = event.get(field::object);
    if (object == ObjectType::dev)
        return event.has(field::port) ? with("port ", event, field::port) : "device";
    if (object == ObjectType::gid)
        return "address " + short_address(event.address(field::src_gid));
    // An object's type in an event has the value of its kind.
    const ObjectKind* kind = find_object_kind(static_cast<Kind>(event.number(field::object)));
    return with("", event, field::object) + (kind ? with(" ", event, kind->id->field) : "");
}

std::string exit_phrase(const Row& exit) {
    if (exit.has(field::oom))
        return "killed by the OOM killer";
    if (!exit.has(field::signal))
        return "exited" + with(" with ", exit, field::exit_code);
    const bool has_name = !name_of(field::signal, exit.number(field::signal)).empty();
    return with(has_name ? "killed by SIG" : "killed by signal ", exit, field::signal);
}

std::string refusal_phrase(const Row& failed) {
    return with("", failed, field::verb) + with(" to ", failed, field::to_state) +
           with(": ", failed, field::errno_) + limit_phrase(failed);
}

std::string connection_error_phrase(const Row& error) {
    const std::string peer = destination_phrase(error);
    if (error.get(field::cause) != Cause::rejected)
        return name_text(error, field::cause) + (peer.empty() ? "" : " to " + peer) +
               with(": ", error, field::errno_);
    const auto status = static_cast<StatusName>(error.number(field::status));
    if (status == StatusName::invalid_service_id)
        return "refused by " + peer + ": nobody listens";
    if (status == StatusName::consumer_defined)
        return "refused by " + peer + ": the listener said no";
    return "refused by " + peer + with(": ", error, field::status_name);
}

std::string event_phrase(const Row& event) {
    switch (static_cast<EventType>(event.number(field::event))) {
    case EventType::create:
        return object_phrase(event) + " created" + details_phrase(event);
    case EventType::destroy:
        return object_phrase(event) + " destroyed" +
               (event.get(field::reason) == Reason::program ? ""
                                                            : with(" by ", event, field::reason));
    case EventType::state:
        return state_phrase(event);
    case EventType::error:
        return error_phrase(event);
    case EventType::failed:
        return refusal_phrase(event);
    case EventType::exit:
        return exit_phrase(event) + (event.number(field::qp_count) != 0
                                         ? with(", holding ", event, field::qp_count) + " qp"
                                         : "");
    case EventType::lost:
        return (event.has(field::count) ? name_text(event, field::count) : "some") + " events lost";
    case EventType::missed:
        return "some calls went unwatched";
    }
    return with("event ", event, field::event);
}

std::string workload_phrase(const Row& event) {
    const auto text = [&](FieldId field) { return for_terminal(event.text(field)); };
    if (event.has(field::job))
        return "job " + text(field::job);
    if (event.has(field::pod))
        return "pod " + (event.has(field::namespace_) ? text(field::namespace_) + '/' : "") +
               text(field::pod);
    return event.has(field::container) ? "container " + text(field::container) : text(field::unit);
}

} // namespace restrack::cli

// SPDX-License-Identifier: GPL-2.0
// rdma_cm. Each id has an event channel of its own, so one program can be both ends.

#include "handles.h"

#include <netdb.h>
#include <rdma/rdma_cma.h>

#include <cstdlib>
#include <memory>
#include <stdexcept>

namespace verbs_shell {
namespace {

constexpr int resolve_limit_ms = 30'000;

// address= [port=]
auto socket_address(Request& request) {
    addrinfo hints{};
    addrinfo* found = nullptr;
    hints.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV;
    if (getaddrinfo(request.text("address").c_str(),
                    std::to_string(request.number("port", 0U)).c_str(), &hints, &found) != 0) {
        throw std::invalid_argument("address is not an IP address");
    }
    return std::unique_ptr<addrinfo, void (*)(addrinfo*)>(found, freeaddrinfo);
}

rdma_cm_id* id_of(Request& request) {
    return get<rdma_cm_id>(request, "id");
}

int destroy_id(rdma_cm_id* id) {
    rdma_event_channel* channel = id->channel;
    if (id->qp != nullptr) {
        rdma_destroy_qp(id);
    }
    check(rdma_destroy_id(id));
    rdma_destroy_event_channel(channel);
    return 0;
}

// cm_id [ps=]
Reply create_id(Request& request) {
    rdma_cm_id* id = nullptr;
    check(rdma_create_id(check(rdma_create_event_channel()), &id, nullptr,
                         request.number("ps", RDMA_PS_TCP)));
    return {{"handle", keep(id, destroy_id)}};
}

// cm_bind id=, with an address
Reply bind_address(Request& request) {
    check(rdma_bind_addr(id_of(request), socket_address(request)->ai_addr));
    return {{"port", be16toh(rdma_get_src_port(id_of(request)))}};
}

// cm_listen id=
Reply listen_on(Request& request) {
    check(rdma_listen(id_of(request), 16));
    return {};
}

// cm_resolve_addr id= [timeout=], with an address
Reply resolve_address(Request& request) {
    check(rdma_resolve_addr(id_of(request), nullptr, socket_address(request)->ai_addr,
                            request.number("timeout", resolve_limit_ms)));
    return {};
}

// cm_resolve_route id=
Reply resolve_route(Request& request) {
    check(rdma_resolve_route(id_of(request), resolve_limit_ms));
    return {};
}

// cm_qp id=
// librdmacm supplies the context, the PD and the CQs.
Reply create_cm_qp(Request& request) {
    rdma_cm_id* id = id_of(request);
    ibv_qp_init_attr init{};
    init.qp_type = id->qp_type;
    init.cap.max_send_wr = init.cap.max_recv_wr = 1;
    init.cap.max_send_sge = init.cap.max_recv_sge = 1;
    check(rdma_create_qp(id, nullptr, &init));
    return {{"lqpn", id->qp->qp_num}};
}

// cm_connect|cm_accept id=
template <int (*call)(rdma_cm_id*, rdma_conn_param*)>
Reply join(Request& request) {
    check(call(id_of(request), nullptr));
    return {};
}

// cm_reject id=
Reply reject(Request& request) {
    check(rdma_reject(id_of(request), nullptr, 0));
    return {};
}

// cm_disconnect id=
Reply disconnect(Request& request) {
    check(rdma_disconnect(id_of(request)));
    return {};
}

// cm_event id=
// Waits for the id's next event. The answer to a connection request has the new id's handle.
Reply next_event(Request& request) {
    rdma_cm_event* event = nullptr;
    check(rdma_get_cm_event(id_of(request)->channel, &event));
    Reply reply{{"event", event->event}, {"status", std::abs(event->status)}};
    rdma_cm_id* child = event->event == RDMA_CM_EVENT_CONNECT_REQUEST ? event->id : nullptr;
    check(rdma_ack_cm_event(event));
    if (child != nullptr) {
        check(rdma_migrate_id(child, check(rdma_create_event_channel())));
        reply.emplace_back("handle", keep(child, destroy_id));
    }
    return reply;
}

const Commands cm_commands{{"cm_id", create_id},
                           {"cm_bind", bind_address},
                           {"cm_listen", listen_on},
                           {"cm_resolve_addr", resolve_address},
                           {"cm_resolve_route", resolve_route},
                           {"cm_qp", create_cm_qp},
                           {"cm_connect", join<rdma_connect>},
                           {"cm_accept", join<rdma_accept>},
                           {"cm_reject", reject},
                           {"cm_disconnect", disconnect},
                           {"cm_event", next_event}};

} // namespace
} // namespace verbs_shell

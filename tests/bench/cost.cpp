// SPDX-License-Identifier: GPL-2.0
// Counts the instructions in creating and destroying one object, or in one 64-byte RDMA write.
// Each line of its input is a number of calls, and is answered with their mean.
#include "program.hpp"
#include "verbs.hpp"

#include <sched.h>

#include <iostream>

namespace {

constexpr std::uint32_t write_bytes = 64;

void serve(const std::function<void()>& call) {
    for (std::uint64_t calls = 0; std::cin >> calls;)
        std::cout << bench::instructions_per_call(calls, call) << std::endl;
}

void wait_for_completion(ibv_cq* cq) {
    ibv_wc completion{};
    // Soft-RoCE's workers need the one CPU, and spinning would be counted.
    while (ibv_poll_cq(cq, 1, &completion) == 0)
        sched_yield();
    if (completion.status != IBV_WC_SUCCESS)
        throw std::runtime_error(ibv_wc_status_str(completion.status));
}

void serve_writes(bench::Device& device) {
    const auto mr = device.create_mr();
    const auto requester = device.create_qp();
    const auto responder = device.create_qp();
    device.connect(requester.get(), responder.get());

    ibv_sge source{reinterpret_cast<std::uintptr_t>(mr->addr), write_bytes, mr->lkey};
    ibv_send_wr request{};
    request.sg_list = &source;
    request.num_sge = 1;
    request.opcode = IBV_WR_RDMA_WRITE;
    request.send_flags = IBV_SEND_SIGNALED;
    request.wr.rdma.remote_addr = source.addr + write_bytes;
    request.wr.rdma.rkey = mr->rkey;

    serve([&] {
        ibv_send_wr* refused = nullptr;
        bench::check(ibv_post_send(requester.get(), &request, &refused), "ibv_post_send");
        wait_for_completion(device.cq());
    });
}

void cost(const bench::Arguments& arguments) {
    const std::string& what = arguments[0];
    bench::Device device;

    if (what == "write")
        serve_writes(device);
    else
        serve([&] { device.create(what); });
}

} // namespace

int main(int argc, char** argv) {
    return bench::run_program(argc, argv, 1, "KIND|write", cost);
}

// SPDX-License-Identifier: GPL-2.0

// Any bytes as the module's reply. It is refused with an Error, or printed as one safe line for
// each row and as JSON that parses.

#include "../unit/fake_kernel.hpp"
#include "../unit/output_checks.hpp"
#include "commands/status.hpp"
#include "status_reader.hpp"

#include <fuzzer/FuzzedDataProvider.h>

using namespace restrack;

namespace {

void require(bool condition) {
    if (!condition)
        std::abort();
}

fake::Attributes attributes(FuzzedDataProvider& input, bool may_nest) {
    fake::Attributes result;
    for (int count = input.ConsumeIntegralInRange(0, 12); count > 0; --count) {
        const FieldId id{input.ConsumeIntegral<std::uint8_t>()};
        const int form = input.ConsumeIntegralInRange(0, 4);
        if (form == 0)
            result.u32(id, input.ConsumeIntegral<std::uint32_t>());
        else if (form == 1)
            result.u64(id, input.ConsumeIntegral<std::uint64_t>());
        else if (form == 2)
            result.text(id, input.ConsumeRandomLengthString(64));
        else if (form == 3 && may_nest)
            result.nest(id, attributes(input, false));
        else
            result.raw(id, input.ConsumeRandomLengthString(20));
    }
    return result;
}

/// Random bytes seldom get past a length check, so the input also chooses how much is well formed.
std::string datagram(FuzzedDataProvider& input) {
    switch (input.ConsumeIntegralInRange(0, 3)) {
    case 0:
        return input.ConsumeRandomLengthString(256);
    case 1: {
        const auto type = input.ConsumeIntegralInRange<std::uint16_t>(0, NLMSG_MIN_TYPE);
        const auto flags = input.ConsumeIntegral<std::uint16_t>();
        return fake::frame(type, flags, input.ConsumeRandomLengthString(256));
    }
    default:
        return fake::message(attributes(input, true));
    }
}

void check_rows(Kind kind, const std::vector<std::string>& reply, bool pretty) {
    std::size_t rows = 0;
    try {
        for ([[maybe_unused]] const Row& row : fake::listing(kind, reply))
            ++rows;
    } catch (const Error&) {
        return;
    }
    const std::string text = fake::printed(kind, reply);
    require(is_safe_text(text) && count_lines(text) == rows);

    const std::string json = fake::printed(kind, reply, fake::json_options(pretty));
    const rapidjson::Document document = parse_json(json);
    require(is_safe_text(json) && !document.HasParseError() && document.Size() == rows);
}

void check_status(const std::vector<std::string>& reply, bool pretty) try {
    const Status status = detail::read_status(std::make_unique<fake::Datagrams>(reply));
    fake::Capture text;
    print_status(text.out, {}, status);
    require(is_safe_text(text.text()));

    fake::Capture json;
    print_status(json.out, fake::json_options(pretty), status);
    require(is_safe_text(json.text()) && !parse_json(json.text()).HasParseError());
} catch (const Error&) {
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    FuzzedDataProvider input(data, size);
    const auto choice = input.ConsumeIntegralInRange<std::size_t>(0, kinds().size());
    const bool pretty = input.ConsumeBool();

    std::vector<std::string> reply;
    while (input.remaining_bytes() > 0)
        reply.push_back(datagram(input));
    reply.push_back(fake::done());

    if (choice == kinds().size())
        check_status(reply, pretty);
    else
        check_rows(kinds()[choice].kind, reply, pretty);
    return 0;
}

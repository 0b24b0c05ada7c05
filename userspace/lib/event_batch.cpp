// SPDX-License-Identifier: GPL-2.0

#include "event_batch.hpp"

#include "datagram.hpp"

namespace restrack::detail {
namespace {

/// A reply held in memory, as one datagram.
struct Recording final : Source {
    Bytes receive() override { return datagram.bytes(); }

    Datagram datagram;
};

} // namespace

EventBatch EventBatch::read(std::unique_ptr<Source> source, std::size_t limit,
                            const Naming& naming) {
    constexpr FieldId resume_at{RESTRACK_A_NEXT_SEQ};
    constexpr FieldId unannounced{RESTRACK_A_UNANNOUNCED};
    Decoder decoder({});
    decoder.expect(unannounced, Type::flag);
    decoder.expect(resume_at, Type::u64);
    decoder.expect(field::seq, Type::u64);
    decoder.expect(field::event, Type::u32);

    auto recording = std::make_unique<Recording>();
    const auto finish = [&](std::uint64_t next_seq, bool is_whole, bool is_announced = true) {
        recording->datagram.add_end();
        return EventBatch{Listing(std::make_unique<RowReader>(describe(Kind::event),
                                                              std::move(recording), naming)),
                          next_seq, is_whole, is_announced};
    };

    Reply reply(std::move(source));
    Row row(describe(Kind::event));
    while (const auto message = reply.next()) {
        decoder.decode(*message, row);
        if (row.has(resume_at))
            return finish(row.number(resume_at), true, !row.has(unannounced));
        recording->datagram.add_row(*message);
        // A lost event stands for many seqs, so the one after its own is no place to go on from.
        if (recording->datagram.bytes().size() >= limit && row.get(field::event) != EventType::lost)
            return finish(row.number(field::seq) + 1, false);
    }
    malformed("the events end without the next seq");
}

} // namespace restrack::detail

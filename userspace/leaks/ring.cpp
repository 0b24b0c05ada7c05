// SPDX-License-Identifier: GPL-2.0

#include "ring.hpp"

#include "failure.hpp"
#include "record/file.hpp"

#include <restrack/schema.hpp>

#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <filesystem>

namespace restrack::leaks {
namespace {

/// Enough for the large frames of communication libraries, and those of their callers.
constexpr std::uint32_t stack_bytes = 40 * 1024;

/// Takes a record's values one after another.
class Fields {
public:
    explicit Fields(std::span<const char> bytes) : rest_(bytes) {}

    std::span<const char> take_bytes(std::size_t size) {
        const std::span<const char> taken = rest_.first(std::min(size, rest_.size()));
        rest_ = rest_.subspan(taken.size());
        return taken;
    }

    template <class T>
    T take() {
        T value{};
        const std::span<const char> bytes = take_bytes(sizeof(T));
        std::memcpy(&value, bytes.data(), bytes.size());
        return value;
    }

    [[nodiscard]] Fields at(std::size_t offset) const {
        return Fields(rest_.subspan(std::min(offset, rest_.size())));
    }

    [[nodiscard]] std::string_view text() const {
        return {rest_.data(), strnlen(rest_.data(), rest_.size())};
    }

private:
    std::span<const char> rest_;
};

int open_event(perf_event_attr attr, const Tracepoint& tracepoint, int cpu) {
    attr.size = sizeof(attr);
    attr.type = PERF_TYPE_TRACEPOINT;
    attr.config = tracepoint.type;
    attr.sample_period = 1;
    attr.sample_type |= PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_RAW;
    attr.disabled = attr.use_clockid = attr.sample_id_all = 1;
    attr.clockid = CLOCK_MONOTONIC;
    const auto event = syscall(SYS_perf_event_open, &attr, -1, cpu, -1, PERF_FLAG_FD_CLOEXEC);
    if (event < 0 && (errno == EACCES || errno == EPERM))
        cli::fail("leaks needs CAP_PERFMON, and a kernel that isn't locked down: run it as root");
    cli::check(event >= 0, "watch", "a tracepoint");
    return static_cast<int>(event);
}

perf_event_attr with_stacks(std::size_t ring_size) {
    perf_event_attr attr{};
    attr.sample_type = PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER;
    for (const Register& one : registers)
        attr.sample_regs_user |= std::uint64_t{1} << one.in_sample;
    attr.sample_stack_user = stack_bytes;
    attr.mmap = attr.mmap2 = attr.comm = attr.comm_exec = attr.task = attr.watermark = 1;
    attr.wakeup_watermark = static_cast<std::uint32_t>(ring_size / 16);
    return attr;
}

Snapshot take_snapshot(Fields& fields) {
    Snapshot snapshot;
    if (fields.take<std::uint64_t>() != PERF_SAMPLE_REGS_ABI_64)
        return snapshot;
    snapshot.values = fields.take<decltype(snapshot.values)>();
    const std::span<const char> room = fields.take_bytes(fields.take<std::uint64_t>());
    const std::size_t size = std::min(fields.take<std::uint64_t>(), room.size());
    snapshot.stack.resize(size / sizeof(std::uint64_t));
    std::memcpy(snapshot.stack.data(), room.data(), std::span(snapshot.stack).size_bytes());
    return snapshot;
}

/// The tracepoints name an owner by its pid there.
bool is_in_first_pid_namespace() {
    std::error_code unknown;
    static const bool answer =
        std::filesystem::read_symlink("/proc/self/ns/pid", unknown) == "pid:[4026531836]";
    return answer;
}

std::optional<Sample> decode_object(Fields fields, const Tracepoint& create) {
    int pid = fields.take<std::int32_t>();
    fields.take<std::int32_t>();
    const auto time = fields.take<Time>();
    const Fields raw(fields.take_bytes(fields.take<std::uint32_t>()));
    const auto kind = std::ranges::find(kinds(), raw.at(create.object).text(), &KindInfo::name);
    const auto owner = raw.at(create.owner).take<std::int32_t>();
    if (kind == kinds().end() || owner == 0)
        return std::nullopt;

    const ObjectKey object{kind->kind, raw.at(create.dev_index).take<std::uint32_t>(),
                           raw.at(create.id).take<std::uint32_t>()};
    if (raw.at(0).take<std::uint16_t>() != create.type)
        return Sample{time, pid, Gone{object, Reason{raw.at(create.reason).take<std::uint8_t>()}}};
    // The kernel makes some for a program, such as the cm_id of a connection that comes in.
    const bool in_owner = raw.at(create.in_owner).take<std::uint8_t>() != 0;
    if (!in_owner)
        pid = is_in_first_pid_namespace() ? owner : 0;
    return Sample{time, pid,
                  Made{object, std::string(raw.at(create.dev).text()),
                       raw.at(create.bytes).take<std::uint64_t>(),
                       in_owner ? take_snapshot(fields) : Snapshot()}};
}

std::optional<Sample> decode_process(const perf_event_header& header, Fields fields, Time time) {
    const int pid = fields.take<std::int32_t>();
    const int second = fields.take<std::int32_t>();
    if (header.type == PERF_RECORD_COMM && (header.misc & PERF_RECORD_MISC_COMM_EXEC) != 0)
        return Sample{time, pid, Executed{std::string(fields.text())}};
    if (header.type == PERF_RECORD_FORK && pid != second)
        return Sample{time, pid, Forked{second}};
    if (header.type == PERF_RECORD_EXIT && pid == fields.take<std::int32_t>())
        return Sample{time, pid, Exited{}};
    if (header.type != PERF_RECORD_MMAP2)
        return std::nullopt;

    const auto [start, size, file_offset, device, inode, generation, rights] =
        fields.take<std::array<std::uint64_t, 7>>();
    return Sample{time, pid,
                  Mapping{start, start + size, file_offset, inode, std::string(fields.text())}};
}

} // namespace

Ring::Ring(int cpu, std::size_t size, const Tracepoint& create, const Tracepoint& destroy)
    : create_(create), create_event_(open_event(with_stacks(size), create, cpu)),
      destroy_event_(open_event({}, destroy, cpu)), size_(size) {
    void* const memory =
        mmap(nullptr, size + getpagesize(), PROT_READ | PROT_WRITE, MAP_SHARED, create_event_, 0);
    cli::check(memory != MAP_FAILED, "lock the memory for", "the samples");
    page_ = static_cast<perf_event_mmap_page*>(memory);
    cli::check(ioctl(destroy_event_, PERF_EVENT_IOC_SET_OUTPUT, create_event_) == 0 &&
                   ioctl(destroy_event_, PERF_EVENT_IOC_ENABLE, 0) == 0,
               "watch", "a tracepoint");
}

void Ring::start() const {
    cli::check(ioctl(create_event_, PERF_EVENT_IOC_ENABLE, 0) == 0, "watch", "a tracepoint");
}

Ring::~Ring() {
    munmap(page_, size_ + getpagesize());
    close(destroy_event_);
    close(create_event_);
}

void Ring::decode(std::span<const char> record, std::vector<Sample>& samples) {
    Fields fields(record);
    const auto header = fields.take<perf_event_header>();
    sampled_ += header.type == PERF_RECORD_SAMPLE ? 1 : 0;
    std::optional<Sample> sample =
        header.type == PERF_RECORD_SAMPLE
            ? decode_object(fields, create_)
            : decode_process(header, fields, Fields(record.last(sizeof(Time))).take<Time>());
    if (sample && (sample->pid != 0 || std::holds_alternative<Gone>(sample->what)))
        samples.push_back(std::move(*sample));
}

void Ring::drain(std::vector<Sample>& samples) {
    const char* const data = reinterpret_cast<const char*>(page_) + page_->data_offset;
    const std::uint64_t head = std::atomic_ref(page_->data_head).load(std::memory_order_acquire);
    for (std::uint64_t tail = page_->data_tail; tail != head;) {
        const std::size_t at = tail % size_;
        const std::size_t size = Fields({data + at, size_ - at}).take<perf_event_header>().size;
        if (at + size <= size_) {
            decode({data + at, size}, samples);
        } else {
            wrapped_.assign(data + at, data + size_);
            wrapped_.insert(wrapped_.end(), data, data + (at + size - size_));
            decode(wrapped_, samples);
        }
        std::atomic_ref(page_->data_tail).store(tail += size, std::memory_order_release);
    }
}

std::uint64_t Ring::finish(std::vector<Sample>& samples) {
    std::uint64_t hits = 0;
    for (const int event : {create_event_, destroy_event_}) {
        std::uint64_t count = 0;
        cli::check(ioctl(event, PERF_EVENT_IOC_DISABLE, 0) == 0 &&
                       read(event, &count, sizeof(count)) > 0,
                   "read", "a tracepoint");
        hits += count;
    }
    drain(samples);
    return hits - std::min(hits, sampled_);
}

} // namespace restrack::leaks

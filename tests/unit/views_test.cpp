// SPDX-License-Identifier: GPL-2.0

#include "catch.hpp"
#include "command.hpp"
#include "failure.hpp"
#include "fake_usage.hpp"
#include "print/amounts.hpp"
#include "top/dashboard.hpp"
#include "views/destroy_order.hpp"
#include "views/tree_printer.hpp"
#include "views/usage_order.hpp"
#include "views/usage_printer.hpp"

#include <cerrno>
#include <random>

using namespace restrack;
using namespace restrack::cli;
using namespace fake;
using namespace std::chrono_literals;

namespace {

Attributes object(FieldId id, std::uint32_t number, std::uint32_t pid = 7) {
    return on_device(0).u32(field::pid, pid).text(field::comm, "job").u32(id, number);
}

Inventory inventory_of(const std::map<Kind, Rows>& objects) {
    Inventory inventory;
    for (const auto& [kind, rows] : objects)
        for (const Row& row : listing_of(kind, rows))
            inventory.add(row);
    return inventory;
}

Lines tree_of(const std::map<Kind, Rows>& objects, bool fold = true) {
    return tree_lines(grow_tree(inventory_of(objects), fold));
}

std::string selected(Dashboard& dashboard, Size size = {24, 80}) {
    for (const ScreenLine& line : dashboard.frame(size))
        if (line.look == Look::selected)
            return line.text;
    return "";
}

Lines open_nothing(const Usage& usage, Grouping /*grouping*/) {
    return Lines(40, "objects of " + std::to_string(usage.number(field::pid)));
}

} // namespace

TEST_CASE("an owner's devices are summed, but not its limit") {
    const auto all = owners_of({
        process(7, "/a", 2).u64(field::memlock_limit, 100),
        process(8, "/a", 1),
        process(7, "/a", 3, 1)
            .u64(field::memlock_limit, 100)
            .u64(field::tx_bytes, 9)
            .flag(field::removing),
    });
    REQUIRE(all.size() == 2);
    CHECK(all[0].objects() == 5);
    CHECK(all[0].number(field::memlock_limit) == 100);
    CHECK(all[0].number(field::tx_bytes) == 9);
    CHECK(all[0].devices().size() == 2);
    CHECK(notes_text(all[0]) == "holds rxe1 (removing)");
    CHECK_FALSE(all[1].has(field::tx_bytes));
    CHECK_FALSE(all[1].has(field::removing));
}

TEST_CASE("the kernel is neither root nor an unknown user") {
    const auto groups = group(owners_of({process(2, "/", 1), consumer(3, "a"), consumer(4, "b"),
                                         on_device(0).u32(field::owner_id, 5)}),
                              Grouping::uid);
    REQUIRE(groups.size() == 3);
    CHECK(identity_text(groups[0], field::uid) == "0");
    CHECK(identity_text(groups[1], field::uid) == "[kernel]");
    CHECK(identity_text(groups[2], field::uid) == "-");
    CHECK(groups[1].owner_ids().size() == 2);
    CHECK_FALSE(groups[0].has(field::pid));
}

TEST_CASE("every grouping keeps each object and each owner once") {
    for (unsigned seed = 0; seed < 100; ++seed) {
        INFO("seed " << seed);
        std::mt19937 random(seed);
        Rows rows;
        std::map<std::string, std::uint64_t> by_cgroup;
        std::set<std::uint32_t> pids;
        for (unsigned i = random() % 30; i > 0; --i) {
            const std::uint32_t pid = random() % 10;
            const std::uint64_t mrs = random() % 1000;
            const std::string cgroup = "/" + std::to_string(pid % 3);
            rows.push_back(process(pid, cgroup, mrs, i));
            by_cgroup[cgroup] += mrs;
            pids.insert(pid);
        }
        std::map<std::string, std::uint64_t> found;
        std::size_t owner_count = 0;
        for (const Usage& usage : group(owners_of(rows), Grouping::cgroup)) {
            found[std::string(usage.text(field::cgroup))] = usage.objects();
            owner_count += usage.owner_ids().size();
        }
        CHECK(found == by_cgroup);
        CHECK(owner_count == pids.size());
    }
}

TEST_CASE("amounts sort downward, ids upward, and what is absent last") {
    auto all = owners_of({consumer(1, "a"), process(9, "/", 5), process(8, "/", 2)});
    std::sort(all.begin(), all.end(), UsageOrder("mr"));
    CHECK(all[0].number(field::pid) == 9);
    std::sort(all.begin(), all.end(), UsageOrder("pid"));
    CHECK(all[0].number(field::pid) == 8);
    CHECK(all[2].has(field::kernel));
}

TEST_CASE("sizes, counts and rates take at most five characters") {
    CHECK(size_text(0) == "0");
    CHECK(size_text(1023) == "1023B");
    CHECK(size_text(8 << 20) == "8.0M");
    CHECK(size_text((1 << 20) - 1) == "1.0M");
    CHECK(size_text(10 * 1024 - 1) == "10K");
    CHECK(size_text(~0ULL) == "16E");
    CHECK(count_text(99'999) == "99999");
    CHECK(count_text(999'999) == "1.0M");
    CHECK(rate_text(0.5) == "0.5");
    CHECK(rate_text(9.99) == "10");
}

TEST_CASE("a table is aligned by cells, not by bytes") {
    Table table;
    table.add_column("A", Table::Align::left);
    table.add_column("N", Table::Align::right);
    for (const char* cell : {"\u65e5\u672c", "1", "\u00e9", "22", "", ""})
        table.add_cell(cell);
    CHECK(table.lines() == Lines{"A     N", "\u65e5\u672c  1", "\u00e9    22", ""});
}

TEST_CASE("a tree folds what is alike, and names the users of each PD and CQ") {
    std::map<Kind, Rows> objects{
        {Kind::ctx, {object(field::ctxn, 0)}},
        {Kind::cq, {object(field::cqn, 4).u32(field::ctxn, 0).u64(field::users, 2)}},
        {Kind::qp,
         {object(field::lqpn, 17, 8)
              .u32(field::pdn, 3)
              .u32(field::qp_type, 2)
              .u32(field::send_cqn, 4)
              .u32(field::recv_cqn, 4)}},
        {Kind::cm_id, {object(field::cm_idn, 1, 8).u32(field::lqpn, 17)}},
    };
    for (std::uint32_t id = 1; id <= 6; ++id) {
        objects[Kind::pd].push_back(
            object(field::pdn, id).u32(field::ctxn, 0).u64(field::users, id == 3 ? 9 : 0));
        objects[Kind::mr].push_back(
            object(field::mrn, 2 * id).u32(field::pdn, 3).u64(field::mrlen, 1024));
    }
    CHECK(tree_of(objects) == Lines{
                                  "job pid 7",
                                  "`- ctx 0 dev rxe0",
                                  "   |- 5 pd 1-2,4-6: unused",
                                  "   |- pd 3: used by 1 qp, 6 mr, 2 other",
                                  "   |  |- qp 17 RC on cq 4 of job pid 8",
                                  "   |  |  `- cm_id 1",
                                  "   |  `- 6 mr 2,4,6,... 6.0K in all",
                                  "   `- cq 4: used by qp 17",
                              });
    CHECK(tree_of(objects, false).size() == 17);
}

TEST_CASE("a tree keeps each port's QP 1, and devices apart") {
    const Lines lines = tree_of({
        {Kind::pd, {on_device(1).text(field::comm, "job").u32(field::pid, 7).u32(field::pdn, 3)}},
        {Kind::qp,
         {object(field::lqpn, 1).u32(field::port, 1).u32(field::pdn, 3),
          object(field::lqpn, 1).u32(field::port, 2).u32(field::pdn, 3)}},
    });
    CHECK(lines ==
          Lines{"job pid 7", "|- qp 1 dev rxe0", "|- qp 1 dev rxe0", "`- pd 3 dev rxe1: unused"});
}

TEST_CASE("address handles are under their PD, and only unlisted users are other") {
    std::map<Kind, Rows> objects{{Kind::pd, {object(field::pdn, 3).u64(field::users, 501)}}};
    for (std::uint32_t id = 1; id <= 500; ++id)
        objects[Kind::ah].push_back(object(field::ahn, id).u32(field::pdn, 3));
    CHECK(tree_of(objects) ==
          Lines{"job pid 7", "`- pd 3 dev rxe0: used by 500 ah, 1 other", "   `- 500 ah 1-500"});
}

TEST_CASE("a tree shows a window's type, and the size and users of device memory") {
    CHECK(tree_of({{Kind::mw, {object(field::mwn, 1).u32(field::mw_type, 2)}},
                   {Kind::dm, {object(field::dmn, 5).u64(field::dmlen, 4096)}},
                   {Kind::mr, {object(field::mrn, 9).u32(field::pdn, 3).u32(field::dmn, 5)}}}) ==
          Lines{"job pid 7", "|- mr 9 dev rxe0 0 with dm 5", "|- mw 1 dev rxe0 type 2",
                "`- dm 5 dev rxe0 4.0K: used by mr 9"});
}

TEST_CASE("a QP with no PD is under its owner, not under its CQ") {
    CHECK(tree_of({{Kind::cq, {object(field::cqn, 4)}},
                   {Kind::qp, {object(field::lqpn, 17).u32(field::send_cqn, 4)}}}) ==
          Lines{"job pid 7", "|- cq 4 dev rxe0: used by qp 17", "`- qp 17 dev rxe0 on cq 4"});
}

TEST_CASE("the specification gives each kind of object what the views need") {
    for (const KindInfo& kind : kinds()) {
        INFO(kind.name);
        REQUIRE(count_field(kind.kind).has_value() == kind.is_object);
        if (!kind.is_object)
            continue;
        REQUIRE(object_kind(kind.kind).id != nullptr);
        CHECK(describe(Kind::event).find(object_kind(kind.kind).id->field) != nullptr);
        CHECK(name_of(field::object, static_cast<ObjectType>(kind.kind)) == kind.name);

        const FieldId count = *count_field(kind.kind);
        CHECK(owners_of({on_device(0).u64(count, 5)}).at(0).objects() == 5);
        CHECK(find_measure(kind.name).name == kind.name);
        // Without -d, the summary has the columns of rdma and no more.
        CHECK(describe(Kind::summary).find(count)->is(Column::detail) !=
              is_listed_by_kernel(kind.kind));
    }
}

TEST_CASE("a module that lacks a kind has no such objects, unless only they were asked for") {
    const auto old_module = [](const Query& query) {
        const Kind kind = query.kind().kind;
        if (!is_listed_by_kernel(kind))
            throw Error(EOPNOTSUPP, "too old");
        return listing_of(kind, kind == Kind::pd ? Rows{object(field::pdn, 3)} : Rows{});
    };
    const std::vector<Query> both{Query(Kind::pd), Query(Kind::ah)};
    CHECK(Inventory::take(both, true, old_module).objects().size() == 1);
    CHECK(Inventory::take(std::span(both).first(1), true, old_module).objects().size() == 1);
    CHECK_THROWS_AS(Inventory::take(std::span(both).last(1), true, old_module), Error);

    const Measure& ahs = find_measure("ah");
    CHECK(ahs.text(ahs.value({owners_of({process(7, "/", 1)}).at(0), {}})) == "-");
}

TEST_CASE("objects are destroyed by falling rank, then kind, then id") {
    const auto ranked = [](FieldId id, std::uint32_t number, std::uint64_t rank) {
        return object(id, number).u64(field::destroy_rank, rank);
    };
    const Inventory inventory = inventory_of({
        {Kind::pd, {ranked(field::pdn, 1, 1ULL << 40), ranked(field::pdn, 2, 0)}},
        {Kind::qp, {ranked(field::lqpn, 3, 5), ranked(field::lqpn, 4, 5)}},
        {Kind::ah, {ranked(field::ahn, 0, 5)}},
    });
    std::vector<std::uint32_t> ids;
    for (const Object* next : destroy_order(inventory))
        ids.push_back(next->id);
    CHECK(ids == std::vector<std::uint32_t>{1, 0, 4, 3, 2});
    CHECK_THROWS_AS(destroy_order(inventory_of({{Kind::pd, {object(field::pdn, 1)}}})), Failure);
}

TEST_CASE("rates follow the last interval, and growth the last minute") {
    ActivityMeter meter;
    const auto sample = [&](std::chrono::seconds time, const Rows& rows) {
        const auto all = owners_of(rows);
        meter.record(all, ActivityMeter::Clock::time_point(time));
        return meter.activity_of(group(all, Grouping::cgroup).at(0));
    };
    const auto job = [](std::uint32_t pid, std::uint64_t mrs) {
        return process(pid, "/", mrs).u64(field::created, mrs);
    };
    CHECK(sample(0s, {job(1, 900), job(2, 50)}).growth == 0);
    CHECK(sample(2s, {job(1, 910), job(2, 50)}).created == 5);

    const Activity after_an_exit = sample(4s, {job(1, 910), job(3, 8)});
    CHECK(after_an_exit.created == 4);
    CHECK(after_an_exit.growth == 18);
    CHECK(sample(62s, {job(1, 910), job(3, 8)}).growth == 8);
    CHECK(sample(64s, {job(1, 907), job(3, 8)}).growth == -3);
}

TEST_CASE("top's selection stays with its owner") {
    Sample sample;
    sample.owners = owners_of({process(11, "/", 3), process(12, "/", 2), process(13, "/", 1)});
    Dashboard dashboard(sample, {}, open_nothing);
    dashboard.press(Key::down);
    check_contains(selected(dashboard), "12 job");

    sample.owners = owners_of({process(11, "/", 3), process(12, "/", 2), process(13, "/", 9)});
    dashboard.refresh();
    dashboard.press(Key::enter);
    CHECK(dashboard.frame({24, 80})[1].text == "objects of 12");
    CHECK_FALSE(dashboard.press(static_cast<Key>('q')));
}

TEST_CASE("no keys, sizes or owners lose top's selection or overfill its screen") {
    constexpr std::string_view letters = "jksSb\n\x1b";
    for (unsigned seed = 0; seed < 30; ++seed) {
        INFO("seed " << seed);
        std::mt19937 random(seed);
        Sample sample;
        Dashboard dashboard(sample, {}, open_nothing);
        for (int step = 0; step < 40; ++step) {
            Rows rows;
            for (unsigned pid = random() % 12; pid > 0; --pid)
                rows.push_back(
                    process(pid, "/" + std::string(std::size_t{pid} * 3, 'x'), random()));
            sample.owners = owners_of(rows);
            dashboard.refresh();
            dashboard.press(static_cast<Key>(letters[random() % letters.size()]));
            dashboard.press(static_cast<Key>(static_cast<unsigned>(Key::up) + random() % 9));

            const Size size{random() % 16, 80};
            const auto frame = dashboard.frame(size);
            REQUIRE(frame.size() == size.rows);
            if (size.rows >= 4 && !rows.empty() && !frame[1].text.starts_with("objects"))
                REQUIRE_FALSE(selected(dashboard, size).empty());
        }
    }
}

TEST_CASE("top's figures fit in 80 columns on a large machine") {
    Entry entry{owners_of({on_device(0)
                               .u32(field::pid, 4'194'304)
                               .text(field::comm, std::string(50, 'n'))
                               .u64(field::qp_count, 40'000)
                               .u64(field::mr_count, 50'000)
                               .u64(field::pinned_bytes, 1000ULL << 30)})[0],
                {-99'999, 99'999, 99'999, 1000e6, 1000e6}};
    CHECK(Ranking().lines({&entry, 1})[0].find(" CGROUP") <= 80);
}

TEST_CASE("the views refuse bad words by name") {
    const std::pair<std::vector<std::string_view>, std::string_view> cases[] = {
        {{"ps", "by", "host"}, "'host' is not one of process, cgroup, uid, job, pod"},
        {{"ps", "columns", "pid,size"}, "no field 'size'"},
        {{"top", "columns", "size"}, "no field 'size'"},
        {{"ps", "by"}, "'by' needs a value"},
        {{"ps", "sort", "size"}, "'size' is not one of objects"},
        {{"ps", "by", "uid", "pid", "1", "BY", "uid"}, "'by' is given twice"},
        {{"ps", "lqpn", "1"}, "unknown filter 'lqpn'"},
        {{"tree", "mrlen", "1"}, "unknown filter 'mrlen'"},
        {{"tree", "pdn", "1", "cqn", "2"}, "only one of"},
        {{"tree", "pid"}, "'pid' needs a value"},
        {{"top", "interval", "0"}, "interval: '0' is not between"},
        {{"top", "count", "0"}, "count: '0' is not 1 or more"},
        {{"top", "sort", "age"}, "'age' is not one of"},
        {{"top", "batch", "comm", "count", "bogus"}, "unknown filter 'bogus'"},
    };
    for (const auto& refused : cases)
        check_contains(message_of([&] { parse_command(Words(refused.first), {}); }),
                       refused.second);
}

TEST_CASE("top names a cgroup once, and in full where there is room") {
    const std::string path = "/system.slice/slurmstepd.scope/job_4711";
    const Ranking ranking{.grouping = Grouping::cgroup, .search = {}};
    const auto entries = ranking.rank(owners_of({process(1, path, 1)}), {});
    CHECK(std::ranges::count(ranking.lines(entries, 80).at(1), '4') == 1);
    CHECK(ranking.lines(entries, 80).at(1).size() <= 80);
    CHECK(ranking.lines(entries, 120).at(1).starts_with(path));
}

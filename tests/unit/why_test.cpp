// SPDX-License-Identifier: GPL-2.0

// Rules of `why` that neither a guest nor the simulation brings about.

#include "catch.hpp"
#include "print/brief.hpp"
#include "print/timestamp.hpp"
#include "read/reader.hpp"
#include "show/wording.hpp"

#include <fmt/core.h>

#include <random>

using namespace restrack;
using namespace restrack::history;

namespace {

/// Hosts have one process each. The QP of one host towards another has that one's number.
class Logs {
public:
    void add(int host, double time, const std::string& members, const char* device = "rxe0") {
        const int seq = ++seqs_[host];
        text_ +=
            fmt::format(R"({{"seq":{},"time":"{}","host":"node{}","cursor":"{}-{}","ifname":"{}",)"
                        R"("pid":7,"comm":"train",{}}})"
                        "\n",
                        seq, cli::timestamp_text(static_cast<std::uint64_t>((1000 + time) * 1e9)),
                        host, host, seq, device, members);
    }

    void add_qp(int host, int peer, double time, const std::string& members) {
        add(host, time,
            fmt::format(R"("object":"qp","lqpn":{},"rqpn":{},"src-gid":"{}","dst-gid":"{}",)"
                        R"("timeout":14,"retry-cnt":7,"age":{},{})",
                        peer, host, gid_of(host), gid_of(peer), time, members));
    }

    void connect(int host, int peer, const std::string& more = "") {
        add_qp(host, peer, 0, more + R"("event":"state","to-state":"RTR")");
        add_qp(peer, host, 0, more + R"("event":"state","to-state":"RTR")");
    }

    void time_out(int host, int peer, double time, const std::string& more = "") {
        add_qp(host, peer, time, more + R"("event":"error","cause":"retry-exceeded")");
    }

    void list_qp(int host, int peer, double time) {
        add_qp(host, peer, time,
               fmt::format(R"("event":"listed","after":"{}-{}")", host, seqs_[host]));
        --seqs_[host];
    }

    /// "verdict: summary" for each incident.
    std::vector<std::string> verdicts(Time skew = seconds(10)) {
        History history;
        Reader(history, {}).read_text("logs", text_);
        history.put_in_order();
        const Analysis analysis(history, skew);
        std::vector<std::string> all;
        all.reserve(analysis.incidents.size());
        for (const Incident& incident : analysis.incidents)
            all.push_back(fmt::format("{}: {}", verdict_name(analysis.finding_of(incident).verdict),
                                      Wording(history, analysis).summary(incident)));
        return all;
    }

private:
    static std::string gid_of(int host) {
        return fmt::format("::ffff:198.18.{}.{}", host / 10, host);
    }

    std::map<int, int> seqs_;
    std::string text_;
};

std::vector<std::string> after_cutting(std::initializer_list<std::pair<int, int>> paths) {
    Logs logs;
    for (const auto& [host, peer] : paths)
        logs.connect(host, peer);
    for (const auto& [host, peer] : paths) {
        logs.time_out(host, peer, 60);
        logs.time_out(peer, host, 60);
    }
    return logs.verdicts();
}

} // namespace

TEST_CASE("paths that fail together say what they share") {
    const auto only = [](const std::vector<std::string>& verdicts) {
        REQUIRE(verdicts.size() == 1);
        return verdicts[0];
    };
    check_contains(only(after_cutting({{11, 12}, {13, 12}, {14, 12}})),
                   "all 3 paths share the port 198.18.1.12 of node12");
    check_contains(only(after_cutting({{11, 21}, {12, 22}})),
                   "between the subnets 198.18.1.0/24 and 198.18.2.0/24");
    CHECK(after_cutting({{11, 12}, {13, 14}}).size() == 2);
}

TEST_CASE("a port is named with the host that had its address at the time") {
    for (const int other : {10, 15}) {
        Logs logs;
        logs.add(other, 5000, R"("event":"create","object":"gid","src-gid":"::ffff:198.18.1.12")");
        for (const int host : {11, 13})
            logs.connect(host, 12);
        for (const int host : {11, 13}) {
            logs.time_out(host, 12, 60);
            logs.time_out(12, host, 60);
        }
        check_contains(logs.verdicts().at(0), "share the port 198.18.1.12 of node12");
    }
}

TEST_CASE("a host is not blamed for an address that it had only earlier or later") {
    // The QP is made at 0. Its peer's log is missing, and another host's port goes down.
    const auto verdict = [](const std::string& change, double time) {
        Logs logs;
        const auto change_address = [&] {
            logs.add(15, time,
                     R"("object":"gid","port":1,"src-gid":"::ffff:198.18.1.12","event":)" + change);
        };
        logs.add(15, -200, R"("event":"create","object":"pd")");
        if (time < 60)
            change_address();
        logs.add_qp(11, 12, 0, R"("event":"state","to-state":"RTR")");
        logs.add(15, 59, R"("event":"error","object":"dev","port":1,"cause":"port-down")");
        logs.time_out(11, 12, 60);
        if (time >= 60)
            change_address();
        return logs.verdicts().at(0);
    };
    CHECK(verdict(R"("create")", -100).starts_with("port-down"));
    CHECK(verdict(R"("destroy")", 30).starts_with("port-down"));
    CHECK(verdict(R"("destroy")", 100).starts_with("port-down"));
    check_contains(verdict(R"("destroy")", -100), "whose log wasn't given");
    check_contains(verdict(R"("create")", 100), "whose log wasn't given");
}

TEST_CASE("a QP's failure follows only from that of a queue that it uses") {
    const auto follows = [](const std::string& queue, const char* device, const std::string& uses) {
        Logs logs;
        logs.add_qp(11, 12, 5, uses + R"("event":"error","cause":"qp-fatal")");
        logs.add(11, 6, R"("event":"error",)" + queue, device);
        return logs.verdicts().at(0).find("failed with qp-fatal") == std::string::npos;
    };
    const std::string cq = R"("object":"cq","cause":"cq-overrun","cqn":0)";
    CHECK(follows(cq, "rxe0", R"("send-cqn":0,"recv-cqn":1,)"));
    CHECK(follows(cq, "rxe0", R"("send-cqn":1,"recv-cqn":0,)"));
    CHECK_FALSE(follows(cq, "rxe1", R"("send-cqn":0,"recv-cqn":0,)"));
    CHECK_FALSE(follows(cq, "rxe0", R"("send-cqn":1,"srqn":0,)"));

    const std::string srq = R"("object":"srq","cause":"srq-fatal","srqn":3)";
    CHECK(follows(srq, "rxe0", R"("send-cqn":1,"recv-cqn":1,"srqn":3,)"));
    CHECK_FALSE(follows(srq, "rxe1", R"("send-cqn":1,"srqn":3,)"));
    CHECK_FALSE(follows(srq, "rxe0", R"("send-cqn":0,"recv-cqn":0,)"));
    CHECK_FALSE(follows(srq + R"(,"cqn":1)", "rxe0", R"("send-cqn":1,"recv-cqn":1,)"));
}

TEST_CASE("without a way to compare clocks, a kill at about that time is only a suspect") {
    const std::string adopted = R"("adopted":true,)";
    Logs logs;
    logs.connect(11, 12, adopted);
    logs.time_out(11, 12, 60, adopted);
    logs.add(12, 58, R"("event":"exit","object":"process","signal":"KILL")");
    logs.add_qp(12, 11, 58, adopted + R"("event":"destroy","reason":"exit")");
    CHECK(logs.verdicts().at(0).starts_with("unknown"));
    CHECK(logs.verdicts(milliseconds(100)).at(0).starts_with("peer-killed"));
}

TEST_CASE("a host whose log just stops is not taken for alive") {
    Logs logs;
    logs.connect(11, 12);
    logs.time_out(11, 12, 60);
    CHECK(logs.verdicts().at(0).starts_with("unknown"));
    logs.add(12, 70, R"("event":"create","object":"pd")");
    CHECK(logs.verdicts().at(0).starts_with("path"));
}

TEST_CASE("a listing that is overtaken by events leaves no QP alive") {
    Logs logs;
    logs.list_qp(12, 11, 2.001);
    logs.connect(11, 12);
    logs.add_qp(12, 11, 2, R"("event":"destroy","reason":"program")");
    logs.add(12, 70, R"("event":"create","object":"pd")");
    logs.time_out(11, 12, 60);
    CHECK(logs.verdicts().at(0).starts_with("peer-closed"));
}

TEST_CASE("a QP whose address went and came back is broken all the same") {
    Logs logs;
    logs.connect(11, 12);
    for (const char* event : {"destroy", "create"})
        logs.add(
            11, 5,
            fmt::format(R"("event":"{}","object":"gid","src-gid":"::ffff:198.18.1.11")", event));
    logs.time_out(11, 12, 60);
    logs.add(12, 70, R"("event":"create","object":"pd")");
    CHECK(logs.verdicts().at(0).starts_with("address-changed"));
}

TEST_CASE("a library that tries until a verb works has had no trouble") {
    Logs logs;
    logs.add(11, 0, R"("event":"failed","object":"qp","verb":"create_qp","errno":"EINVAL")");
    logs.add(11, 0, R"("event":"create","object":"qp","lqpn":5)");
    logs.add(11, 1, R"("event":"failed","object":"mr","verb":"reg_mr","errno":"EOPNOTSUPP")");
    CHECK(logs.verdicts().empty());
    logs.add(11, 1.1, R"("event":"exit","object":"process","exit-code":1)");
    CHECK(logs.verdicts().at(0).starts_with("bad-argument"));
}

TEST_CASE("a brief line fits any width, whatever the names") {
    std::mt19937 random(1);
    RowBuilder event(Kind::event);
    for (int round = 0; round < 3000; ++round) {
        std::string name;
        for (auto size = random() % 30; size != 0; --size)
            name += random() % 3 == 0 ? "\u65e5" : std::string(1, static_cast<char>(random()));
        event.clear();
        for (const Column& column : describe(Kind::event).columns)
            if (random() % 2 == 0 && column.type == Type::text)
                event.set_text(column.field, name);
            else if (random() % 2 == 0 && (column.type == Type::u32 || column.type == Type::u64))
                event.set_number(column.field, random() % 45);
        const std::size_t width = random() % 120;
        REQUIRE(cli::width_of(cli::BriefLines({.width = width}, true).line(event.row())) <= width);
    }
}

// SPDX-License-Identifier: GPL-2.0

#include "tree_printer.hpp"

#include "print/amounts.hpp"
#include "print/json_members.hpp"
#include "print/values.hpp"

#include <fmt/format.h>

namespace restrack::cli {
namespace {

constexpr std::size_t most_runs = 3;

/// "qp 17", "qp 17-18", or for many with their count first: "900 qp 17-30,32,40,...".
std::string ids_text(Kind kind, const Ids& ids) {
    std::vector<std::string> parts = runs(ids);
    if (parts.size() > most_runs) {
        parts.resize(most_runs);
        parts.emplace_back("...");
    }
    const std::string count = ids.size() > most_unfolded ? fmt::format("{} ", ids.size()) : "";
    return fmt::format("{}{} {}", count, describe(kind).name, fmt::join(parts, ","));
}

std::string name_text(const Owner& owner) {
    const std::string name = for_terminal(owner.comm);
    if (owner.kernel)
        return '[' + name + ']';
    return owner.pid ? fmt::format("{} pid {}", name, *owner.pid) : name;
}

std::string owner_text(const Owner& owner) {
    std::string text = name_text(owner);
    if (owner.uid)
        text += fmt::format(" uid {}", *owner.uid);
    if (owner.cgroup)
        text += " cgroup " + for_terminal(*owner.cgroup);
    for (const auto& [label, name] : owner.names)
        text += fmt::format(" {} {}", label, for_terminal(name));
    if (owner.rank)
        text += fmt::format(" rank {}", *owner.rank);
    return owner.exited ? text + " (exited)" : text;
}

std::string users_text(const Branch& branch) {
    std::vector<std::string> parts;
    // A PD's users follow as its children, so their numbers aren't repeated here.
    for (const auto& [kind, ids] : branch.used_by)
        parts.push_back(branch.likeness->kind == Kind::pd
                            ? fmt::format("{} {}", ids.size(), describe(kind).name)
                            : ids_text(kind, ids));
    if (branch.other_users != 0)
        parts.push_back(fmt::format("{} other", branch.other_users));
    return parts.empty() ? "unused" : fmt::format("used by {}", fmt::join(parts, ", "));
}

std::string branch_text(const Branch& branch, const Owner* parents_owner, bool is_root) {
    const Likeness& likeness = *branch.likeness;
    const ObjectKind& kind = object_kind(likeness.kind);
    std::string text = ids_text(likeness.kind, branch.ids);
    const auto add = [&text](const std::string& words) {
        if (!words.empty())
            text += ' ' + words;
    };
    if (is_root)
        add("dev " + for_terminal(likeness.dev_name) + (likeness.removing ? " (removing)" : ""));
    // A bare number would look like one more id.
    add(kind.type && !kind.info->find(*kind.type)->names && !likeness.type.empty()
            ? "type " + likeness.type
            : likeness.type);
    add(likeness.state);
    if (kind.length)
        add(size_text(branch.bytes) + (branch.ids.size() > 1 ? " in all" : ""));
    if (branch.addresses)
        add(*branch.addresses);
    for (const auto& [used, ids] : branch.uses)
        add((used == Kind::cq ? "on " : "with ") + ids_text(used, ids));
    if (branch.owner != parents_owner)
        add("of " + name_text(*branch.owner));
    return kind.shows_users() ? text + ": " + users_text(branch) : text;
}

void add_lines(Lines& lines, std::span<const Branch> branches, const Owner* owner,
               const std::string& indent) {
    for (const Branch& branch : branches) {
        const bool is_last = &branch == &branches.back();
        lines.push_back(indent + (is_last ? "`- " : "|- ") +
                        branch_text(branch, owner, indent.empty()));
        add_lines(lines, branch.children, branch.owner, indent + (is_last ? "   " : "|  "));
    }
}

void put_flag(Json& json, std::string_view key, bool set) {
    if (!set)
        return;
    json.key(key);
    json.boolean(true);
}

void put_ids(Json& json, std::string_view key, const Ids& ids) {
    if (ids.empty())
        return;
    json.key(key);
    json.begin_array();
    for (const std::uint32_t id : ids)
        json.number(id);
    json.end_array();
}

void put_name(Json& json, const Owner& owner) {
    if (owner.pid)
        put_number(json, "pid", *owner.pid);
    put_text(json, "comm", owner.comm);
    put_flag(json, "kernel", owner.kernel);
}

void put_users(Json& json, const Branch& branch) {
    json.key("used-by");
    json.begin_object();
    for (const auto& [kind, ids] : branch.used_by)
        put_ids(json, describe(kind).name, ids);
    json.end_object();
    if (describe(branch.likeness->kind).find(field::users))
        put_number(json, "other-users", branch.other_users);
}

void put_children(Json& json, std::span<const Branch> branches) {
    json.key("children");
    json.begin_array();
    for (const Branch& branch : branches) {
        const Likeness& likeness = *branch.likeness;
        const ObjectKind& kind = object_kind(likeness.kind);
        json.begin_object();
        put_text(json, "object", kind.info->name);
        put_number(json, "count", branch.ids.size());
        put_ids(json, "ids", branch.ids);
        put_text(json, "ifname", likeness.dev_name);
        put_flag(json, "removing", likeness.removing);
        put_name(json, *branch.owner);
        if (!likeness.type.empty())
            put_text(json, "type", likeness.type);
        if (!likeness.state.empty())
            put_text(json, "state", likeness.state);
        if (kind.length)
            put_number(json, fmt::format("{}-bytes", kind.info->name), branch.bytes);
        for (const auto& [used, ids] : branch.uses)
            put_ids(json, fmt::format("{}s", describe(used).name), ids);
        if (kind.shows_users())
            put_users(json, branch);
        put_children(json, branch.children);
        json.end_object();
    }
    json.end_array();
}

} // namespace

Lines tree_lines(std::span<const Trunk> trunks) {
    Lines lines;
    for (const Trunk& trunk : trunks) {
        lines.push_back(owner_text(*trunk.owner));
        add_lines(lines, trunk.branches, trunk.owner, "");
    }
    return lines;
}

void put_tree(Json& json, std::span<const Trunk> trunks) {
    json.begin_array();
    for (const Trunk& trunk : trunks) {
        const Owner& owner = *trunk.owner;
        json.begin_object();
        put_name(json, owner);
        if (owner.uid)
            put_number(json, "uid", *owner.uid);
        if (owner.cgroup)
            put_text(json, "cgroup", *owner.cgroup);
        for (const auto& [label, name] : owner.names)
            put_text(json, label, name);
        if (owner.rank)
            put_number(json, "rank", *owner.rank);
        put_flag(json, "exited", owner.exited);
        put_children(json, trunk.branches);
        json.end_object();
    }
    json.end_array();
}

} // namespace restrack::cli

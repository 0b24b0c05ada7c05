// SPDX-License-Identifier: GPL-2.0

#include "names.hpp"

#include "failure.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace restrack::cli {
namespace {

using Names = std::vector<std::string>;
using Views = std::vector<std::string_view>;

/// The kernel cuts a process's name to this.
constexpr std::size_t process_name_length = 15;

Names split_names(std::string_view value) {
    Names names(1);
    for (std::size_t at = 0; at < value.size(); ++at) {
        if (value.substr(at, 2) == "\\,")
            names.back() += value[++at];
        else if (value[at] == ',')
            names.emplace_back();
        else
            names.back() += value[at];
    }
    if (std::ranges::any_of(names, &std::string::empty))
        fail("a value is missing in '{}'", value);
    return names;
}

void add_cgroups(Query& query, const Column& column, const Names& names) {
    Views paths;
    Views subtrees;
    for (const std::string& name : names) {
        if (!name.starts_with('/') || name.find("//") != std::string::npos)
            fail("'{}' is not a cgroup's path, such as /system.slice", name);
        (name.size() > 1 && name.ends_with('/') ? subtrees : paths).emplace_back(name);
    }
    query.where_in_cgroups(column.field, paths, subtrees);
}

/// People copy a name from the tool's text, or type the whole name of their program.
Views owner_names(const Names& names) {
    Views spellings(names.begin(), names.end());
    for (const std::string_view name : names) {
        if (name.size() > 2 && name.starts_with('[') && name.ends_with(']'))
            spellings.push_back(name.substr(1, name.size() - 2));
        else if (name.size() > process_name_length)
            spellings.push_back(name.substr(0, process_name_length));
    }
    return spellings;
}

/// Rows have the short form of a container's id, and people may give the whole.
Views container_names(const Names& names) {
    constexpr std::size_t whole_id = 64;
    constexpr std::size_t short_id = 12;
    Views spellings(names.begin(), names.end());
    for (const std::string_view name : names)
        if (name.size() == whole_id)
            spellings.push_back(name.substr(0, short_id));
    return spellings;
}

} // namespace

void add_names(Query& query, const Column& column, std::string_view value) {
    const Names names = split_names(value);
    if (column.field == field::cgroup || column.field == field::limit_cgroup)
        add_cgroups(query, column, names);
    else if (column.field == field::comm)
        query.where_in(column.field, owner_names(names));
    else if (column.field == field::container)
        query.where_in(column.field, container_names(names));
    else
        query.where_in(column.field, Views(names.begin(), names.end()));
}

} // namespace restrack::cli

// SPDX-License-Identifier: GPL-2.0
#include "request.h"

#include <sstream>
#include <stdexcept>

namespace verbs_shell {

Request::Request(const std::string& line) {
    std::istringstream words(line);
    words >> command_;
    for (std::string word; words >> word;) {
        const auto equals = word.find('=');
        if (equals == std::string::npos) {
            throw std::invalid_argument(word + " is not NAME=VALUE");
        }
        arguments_[word.substr(0, equals)] = word.substr(equals + 1);
    }
}

const std::string& Request::text(std::string_view name) {
    const auto found = arguments_.find(name);
    if (found == arguments_.end()) {
        throw std::invalid_argument(command_ + " needs " + std::string(name));
    }
    read_.insert(found->first);
    return found->second;
}

std::uint64_t Request::parse_number(std::string_view name) {
    return std::stoull(text(name));
}

std::string Request::bytes(std::string_view name) {
    const std::string& hex = text(name);
    std::string decoded;
    for (std::size_t at = 0; at < hex.size(); at += 2) {
        decoded += static_cast<char>(std::stoi(hex.substr(at, 2), nullptr, 16));
    }
    return decoded;
}

void Request::check_all_read() const {
    for (const auto& [name, value] : arguments_) {
        if (!read_.contains(name)) {
            throw std::invalid_argument(command_ + " takes no " + name);
        }
    }
}

} // namespace verbs_shell

// SPDX-License-Identifier: GPL-2.0

#include "inputs.hpp"

#include "failure.hpp"
#include "reader.hpp"
#include "record/file.hpp"
#include "report/layout.hpp"
#include "threads.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <thread>

namespace restrack::history {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t block_size = std::size_t{256} * 1024;

class Archive {
public:
    Archive(std::string name, bool may_be_tar) : name_(std::move(name)) {
        for (const auto support :
             {archive_read_support_filter_gzip, archive_read_support_filter_zstd,
              archive_read_support_filter_xz, archive_read_support_filter_bzip2,
              archive_read_support_format_raw, archive_read_support_format_empty})
            support(handle_.get());
        if (may_be_tar)
            archive_read_support_format_tar(handle_.get());
    }

    void open(int descriptor) {
        check(archive_read_open_fd(handle_.get(), descriptor, block_size));
    }

    /// A member of an archive may itself be compressed.
    void open(Archive& outer) {
        const auto read = [](archive*, void* handle, const void** block) -> la_ssize_t {
            std::size_t size = 0;
            la_int64_t offset = 0;
            const int status =
                archive_read_data_block(static_cast<archive*>(handle), block, &size, &offset);
            return status < ARCHIVE_OK ? -1 : static_cast<la_ssize_t>(size);
        };
        check(archive_read_open(handle_.get(), outer.handle_.get(), nullptr, read, nullptr));
    }

    void read_into(Reader& reader) {
        archive_entry* entry = nullptr;
        while (check(archive_read_next_header(handle_.get(), &entry)) != ARCHIVE_EOF) {
            const char* const path = archive_entry_pathname(entry);
            if (archive_format(handle_.get()) == ARCHIVE_FORMAT_RAW) {
                reader.read(name_, [this] { return next_block(); });
            } else if (archive_entry_filetype(entry) == AE_IFREG && path &&
                       !fs::path(path).filename().string().starts_with('.') &&
                       !is_state_of_report(path)) {
                Archive member(name_ + '/' + path, false);
                member.open(*this);
                member.read_into(reader);
            }
        }
    }

private:
    std::string_view next_block() {
        const void* block = nullptr;
        std::size_t size = 0;
        la_int64_t offset = 0;
        check(archive_read_data_block(handle_.get(), &block, &size, &offset));
        return {static_cast<const char*>(block), size};
    }

    int check(int status) {
        if (status >= ARCHIVE_OK || status == ARCHIVE_WARN)
            return status;
        const char* const reason = archive_error_string(handle_.get());
        cli::fail("cannot read '{}': {}", name_, reason ? reason : "it is damaged");
    }

    std::string name_;
    std::unique_ptr<archive, int (*)(archive*)> handle_{archive_read_new(), archive_read_free};
};

void read_descriptor(Reader& reader, const std::string& name, int descriptor) {
    Archive archive(name, true);
    archive.open(descriptor);
    archive.read_into(reader);
}

std::set<fs::path> files_in(const fs::path& folder) try {
    std::set<fs::path> files;
    for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::end(entry); ++entry)
        if (entry->path().filename().string().starts_with('.'))
            entry.disable_recursion_pending();
        else if (entry->is_regular_file() &&
                 !is_state_of_report(fs::absolute(entry->path()).lexically_normal()))
            files.insert(entry->path());
    return files;
} catch (const fs::filesystem_error& error) {
    cli::fail("cannot read '{}': {}", (error.path1().empty() ? folder : error.path1()).string(),
              error.code().message());
}

struct Input {
    std::string path;
    bool is_in_folder;
    bool has_gone = false;
    std::exception_ptr failure{};
};

void read_input(Reader& reader, const Input& input) {
    if (input.path == "-")
        read_descriptor(reader, input.path, STDIN_FILENO);
    else
        read_descriptor(reader, input.path, cli::File(input.path, O_RDONLY).descriptor());
}

void read_all(History& history, std::vector<Input>& inputs) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        Reader reader(history, cli::report);
        for (std::size_t at; (at = next++) < inputs.size();) {
            try {
                read_input(reader, inputs[at]);
            } catch (const std::exception&) {
                inputs[at].has_gone =
                    inputs[at].is_in_folder && access(inputs[at].path.c_str(), F_OK) != 0;
                inputs[at].failure = inputs[at].has_gone ? nullptr : std::current_exception();
                next += inputs[at].has_gone ? 0 : inputs.size();
            }
        }
    };
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 < threads_for(inputs.size()))
        helpers.emplace_back(work);
    work();
}

} // namespace

void read_paths(History& history, std::span<const std::string_view> paths) {
    std::set<std::string> done;
    // A recorder may thin a file meanwhile, which then has another name.
    for (bool has_changed = true; has_changed;) {
        std::vector<Input> inputs;
        for (const std::string_view path : paths) {
            std::error_code no_folder;
            const bool is_folder = path != "-" && fs::is_directory(path, no_folder);
            for (const fs::path& file : is_folder ? files_in(path) : std::set<fs::path>{path})
                if (done.insert(file).second)
                    inputs.push_back({file, is_folder});
        }
        read_all(history, inputs);
        for (const Input& input : inputs)
            if (input.failure)
                std::rethrow_exception(input.failure);
        has_changed = std::ranges::any_of(inputs, &Input::has_gone);
    }
}

} // namespace restrack::history

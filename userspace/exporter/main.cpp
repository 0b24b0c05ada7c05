// SPDX-License-Identifier: GPL-2.0

#include "collector.hpp"
#include "failure.hpp"

#include <restrack/status.hpp>

#include <prometheus/exposer.h>
#include <prometheus/text_serializer.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace restrack::exporter {
namespace {

void print(const std::string& text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        cli::fail("cannot write the output: {}", std::strerror(errno));
}

std::unique_ptr<prometheus::Exposer> listen(const Settings& settings) {
    const std::string endpoint = fmt::format("{}:{}", settings.address, settings.port);
    try {
        return std::make_unique<prometheus::Exposer>(endpoint);
    } catch (const std::runtime_error&) {
        // The web server keeps the reason to itself.
        const bool is_ipv6 = settings.address.starts_with('[');
        cli::fail("cannot listen on {}: the port is in use or needs privilege, or the address is "
                  "not this machine's{}",
                  endpoint, is_ipv6 ? ", or libcivetweb lacks IPv6, as Debian 12's does" : "");
    }
}

void serve(const Settings& settings) {
    // Blocked before the server's threads start, so that they come to this one.
    sigset_t endings;
    sigemptyset(&endings);
    sigaddset(&endings, SIGINT);
    sigaddset(&endings, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &endings, nullptr);
    std::signal(SIGPIPE, SIG_IGN);

    const auto collector = std::make_shared<Collector>(settings.limits);
    const auto exposer = listen(settings);
    exposer->RegisterCollectable(collector);
    log(fmt::format("serving http://{}:{}/metrics", settings.address,
                    exposer->GetListeningPorts().at(0)));
    int ending = 0;
    sigwait(&endings, &ending);
}

} // namespace
} // namespace restrack::exporter

int main(int argc, char** argv) try {
    using namespace restrack::exporter;

    const Settings settings = parse_settings(argc, argv);
    if (settings.help)
        print(help());
    else if (settings.version)
        print(fmt::format("restrack-exporter {}\n", restrack::version()));
    else if (settings.once)
        print(prometheus::TextSerializer().Serialize(Collector(settings.limits).Collect()));
    else
        serve(settings);
    return EXIT_SUCCESS;
} catch (const std::exception& error) {
    restrack::exporter::log(error.what());
    return EXIT_FAILURE;
}

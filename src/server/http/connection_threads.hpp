// A thread for each connection, so that none waits behind one whose request is slow to come.
#pragma once

#include <httplib.h>

#include <atomic>
#include <chrono>
#include <functional>
#include <system_error>
#include <thread>
#include <utility>

namespace lastmove::server {

class ConnectionThreads final : public httplib::TaskQueue {
public:
    /// `open` counts the connections. The listening thread calls `glance` many times a second.
    ConnectionThreads(std::atomic<std::size_t>& open, std::function<void()> glance)
        : open_(open), glance_(std::move(glance)) {}

    /// Nothing or true, by the version of the library.
    using Accepted = decltype(std::declval<TaskQueue>().enqueue({}));

    Accepted enqueue(std::function<void()> serve) override {
        ++open_;
        const auto task = [&open = open_, serve = std::move(serve)] {
            serve();
            --open;
        };
        try {
            std::thread(task).detach();
        } catch (const std::system_error&) {
            // The system gives no more threads, so later connections wait for this one.
            task();
        }
        glance_();
        return static_cast<Accepted>(true);
    }

    void on_idle() override { glance_(); }

    void shutdown() override {
        while (open_ > 0) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }

private:
    std::atomic<std::size_t>& open_;
    std::function<void()> glance_;
};

}  // namespace lastmove::server

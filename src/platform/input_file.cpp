#include "platform/input_file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "lastmove/error.hpp"
#include "platform/budget.hpp"

namespace lastmove::io {
namespace {

constexpr std::size_t piece_size = std::size_t{1} << 18;

[[noreturn]] void fail_to_read() {
    throw InputError("cannot be read: " + std::generic_category().message(errno));
}

class FileBytes final : public Bytes {
public:
    explicit FileBytes(const std::string& path)
        : owned_(path != "-"),
          descriptor_(owned_ ? ::open(path.c_str(), O_RDONLY | O_CLOEXEC) : STDIN_FILENO) {
        if (descriptor_ < 0) fail_to_read();
    }
    FileBytes(const FileBytes&) = delete;
    FileBytes& operator=(const FileBytes&) = delete;
    ~FileBytes() override {
        if (owned_) ::close(descriptor_);
    }

    bool read(std::string& out) override {
        Budget::wait_for_input(descriptor_);
        const ssize_t count = ::read(descriptor_, piece_.get(), piece_size);
        if (count > 0) out.append(piece_.get(), count);
        if (count >= 0) return count > 0;
        if (errno != EINTR && errno != EAGAIN) fail_to_read();
        return true;
    }

    bool ready() override {
        pollfd request{descriptor_, POLLIN, 0};
        return ::poll(&request, 1, 0) > 0;
    }

private:
    std::unique_ptr<char[]> piece_{new char[piece_size]};
    bool owned_;
    int descriptor_;
};

}  // namespace

std::unique_ptr<Bytes> file_bytes(const std::string& path) {
    return std::make_unique<FileBytes>(path);
}

}  // namespace lastmove::io

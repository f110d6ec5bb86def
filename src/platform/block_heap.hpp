// Memory for many small things that are all freed together. The standard library's own arena takes
// ever larger blocks, and takes them where no budget sees it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <memory_resource>
#include <utility>
#include <vector>

namespace lastmove {

class BlockHeap final : public std::pmr::memory_resource {
private:
    static constexpr std::size_t block_bytes = 1 << 16;

    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        if (std::align(alignment, bytes, free_, left_) == nullptr) {
            const std::size_t size = std::max(bytes, block_bytes);
            free_ = blocks_.emplace_back(std::make_unique_for_overwrite<char[]>(size)).get();
            left_ = size;
        }
        left_ -= bytes;
        return std::exchange(free_, static_cast<char*>(free_) + bytes);
    }
    void do_deallocate(void* /*block*/, std::size_t /*bytes*/, std::size_t /*alignment*/) override {
    }
    bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }

    std::vector<std::unique_ptr<char[]>> blocks_;
    void* free_ = nullptr;
    std::size_t left_ = 0;
};

}  // namespace lastmove

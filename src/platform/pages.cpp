#include "platform/pages.hpp"

#include <sys/mman.h>

#include <cstdint>

namespace lastmove {
namespace {

std::size_t in_whole_pages(std::size_t bytes) { return (bytes / huge_page + 1) * huge_page; }

}  // namespace

void* reserve_pages(std::size_t bytes) {
    void* const mapped = mmap(nullptr, in_whole_pages(bytes) + huge_page, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapped == MAP_FAILED) return nullptr;
    const std::size_t lead = huge_page - reinterpret_cast<std::uintptr_t>(mapped) % huge_page;
    char* const aligned = static_cast<char*>(mapped) + lead;
    munmap(mapped, lead);
    if (lead < huge_page) munmap(aligned + in_whole_pages(bytes), huge_page - lead);
#ifdef MADV_HUGEPAGE
    madvise(aligned, bytes, MADV_HUGEPAGE);
#endif
    return aligned;
}

void release_pages(void* pages, std::size_t bytes) { munmap(pages, in_whole_pages(bytes)); }

}  // namespace lastmove

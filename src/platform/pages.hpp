// Memory straight from the system, whose pages cost nothing until they are touched.
#pragma once

#include <cstddef>

namespace lastmove {

inline constexpr std::size_t huge_page = std::size_t{2} << 20;

/// Cleared, and on a huge page's boundary. Null if the system refuses.
void* reserve_pages(std::size_t bytes);
/// Gives the pages back, and leaves them reserved and cleared.
void clear_pages(void* pages, std::size_t bytes);
void release_pages(void* pages, std::size_t bytes);

}  // namespace lastmove

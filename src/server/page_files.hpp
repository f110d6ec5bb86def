// The page's files, which cmake/BundlePage.cmake writes into the program.
#pragma once

#include <string_view>
#include <vector>

namespace lastmove::server {

struct PageFile {
    std::string_view path;
    std::string_view type;
    std::string_view content;
};

/// None if the program was built without its page.
std::vector<PageFile> page_files();

}  // namespace lastmove::server

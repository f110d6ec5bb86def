// The files that the program carries inside it.
#pragma once

#include <string_view>
#include <vector>

namespace lastmove::server {

struct PageFile {
    std::string_view path;
    std::string_view type;
    std::string_view content;
};

struct Embedded {
    /// The shared object that is built from http/.
    std::string_view http_module;
    std::vector<PageFile> files;
};

/// Throws a SystemError that says what was missing, if the program was built without them.
Embedded embedded();

}  // namespace lastmove::server

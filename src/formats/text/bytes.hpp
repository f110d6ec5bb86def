// Where the bytes of an input come from.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include "platform/input_file.hpp"

namespace lastmove::io {

std::unique_ptr<Bytes> string_bytes(std::string content);

/// Unpacks `bytes` if they are gzip.
std::unique_ptr<Bytes> unpacked(std::unique_ptr<Bytes> bytes);

}  // namespace lastmove::io

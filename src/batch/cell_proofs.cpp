#include "batch/cell_proofs.hpp"

#include <cctype>
#include <filesystem>

#include "lastmove/error.hpp"
#include "lastmove/proof.hpp"

namespace lastmove {
namespace {

/// A cell may have several positions, each with a name of its own, and a result for each start.
std::string proof_name(const Position& position, const std::string& cell, const Result& result) {
    std::string name = cell.starts_with(position.name) ? cell : cell + " " + position.name;
    for (std::size_t index = 0; index < result.tokens.size(); ++index) {
        name += (index == 0 ? " from " : ",") + std::to_string(result.tokens[index]);
    }
    for (char& letter : name) {
        const bool plain = std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
                           std::string_view(".,=+").find(letter) != std::string_view::npos;
        if (!plain) letter = '-';
    }
    return name + ".proof";
}

}  // namespace

CellProofs::CellProofs(std::string folder, const Options& options)
    : folder_(std::move(folder)), options_(options) {
    std::error_code failure;
    std::filesystem::create_directories(folder_, failure);
    if (failure) throw InputError("cannot make this folder: " + failure.message(), folder_);
}

Result CellProofs::certified(Position position, const std::string& cell,
                             const Result& result) const {
    if (!result.limit.empty()) return result;
    if (!result.tokens.empty()) position.settings["tokens"] = result.tokens;
    const std::string path = std::filesystem::path(folder_) / proof_name(position, cell, result);
    if (std::filesystem::is_regular_file(path)) {
        const Verification old = verify(path, position, options_);
        if (old.valid && old.nimber == result.nimber) return result;
    }
    Result proved = prove(position, options_, path);
    proved.name = result.name;
    proved.tokens = result.tokens;
    return proved;
}

}  // namespace lastmove

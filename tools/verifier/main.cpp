// The verifier as a program of its own, from the rules and the checker alone. From the root:
//
//     c++ -std=c++20 -O2 -Iinclude -Isrc tools/verifier/main.cpp -lzstd -lfmt -lutf8proc -o verify
#include <fstream>
#include <iostream>
#include <sstream>

#include "sources.hpp"

/// A proof of a written game holds its rules, so this program needs no library of them.
std::span<const lastmove::LibraryFile> lastmove::library_files() { return {}; }

namespace {

lastmove::Position position_in_file(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    const std::optional<lastmove::Position> position =
        text ? lastmove::proof::position_in(text.str()) : std::nullopt;
    if (!position) throw lastmove::InputError("a file with one position in JSON is expected", path);
    return *position;
}

}  // namespace

int main(int count, char** arguments) {
    using namespace lastmove;
    if (count != 2 && count != 3) {
        std::cerr << "usage: " << arguments[0] << " PROOF [POSITION.json]\n";
        return 2;
    }
    try {
        proof::Expected expected;
        if (count == 3) {
            expected = [wanted = position_in_file(arguments[2])](const Position&) {
                return wanted;
            };
        }
        const Verification verdict = proof::verify_file(arguments[1], {}, expected);
        std::cout << proof::verification_text(verdict);
        return verdict.valid ? 0 : verdict.limit.empty() ? 1 : 3;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}

#include "base/text.hpp"
#include "formats/source.hpp"
#include "lastmove/error.hpp"
#include "lastmove/io.hpp"

namespace lastmove {

Reader::Reader(const std::string& input, const ReadOptions& options)
    : source_(open_source(input, options)) {}

Reader::Reader(std::unique_ptr<Source> source) : source_(std::move(source)) {}

Reader Reader::from_text(std::string text, const ReadOptions& options) {
    return Reader(text_source(std::move(text), "", options));
}

Reader::Reader(Reader&&) noexcept = default;
Reader& Reader::operator=(Reader&&) noexcept = default;
Reader::~Reader() = default;

std::optional<Position> Reader::next() { return source_->next(); }

Position read(const std::string& input, const ReadOptions& options) {
    const auto source = open_source(input, options);
    auto position = source->next();
    if (!position) throw InputError("there is no position in it", printable(source->name()));
    if (source->next()) {
        throw InputError("there is more than one position, where one is needed",
                         printable(source->name()), source->line());
    }
    return std::move(*position);
}

}  // namespace lastmove

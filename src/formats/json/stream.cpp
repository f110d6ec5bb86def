// Cuts a JSON file into its objects, so that a bad line costs only itself.
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/json/json.hpp"
#include "formats/json/objects.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {
namespace {

class JsonParser final : public Parser {
public:
    explicit JsonParser(Reading& reading) : reading_(reading) {}

    std::optional<Position> next() override {
        if (!find_object()) return std::nullopt;
        reading_.line = reading_.lines.number();
        return on_line(reading_.line, [&] {
            const bool one_line = gather_object();
            const auto warn = [&](std::string_view kind, const std::string& message) {
                reading_.warn(kind, message);
            };
            auto position = read_position_object(
                {reading_.text, reading_.line, reading_.options, reading_.game, warn});
            if (!position) position = read_node_link_object(reading_);
            if (!one_line) reading_.text.clear();
            return position;
        });
    }

    bool holds_more() const override { return at_ < rest_.size(); }

private:
    /// Moves to the next '{', past the brackets and commas of an array around the objects.
    bool find_object() {
        for (;; ++at_) {
            if (at_ >= rest_.size()) {
                std::string_view line;
                if (!reading_.lines.next_filled(line)) break;
                rest_ = is_remark(line) ? " " : line;
                at_ = 0;
            }
            const char mark = rest_[at_];
            if (mark == '{') return true;
            if (mark == (in_array_ ? ']' : '[')) {
                in_array_ = !in_array_;
            } else if (mark != ' ' && mark != '\t' && mark != ',') {
                refuse_line();
            }
        }
        if (std::exchange(in_array_, false)) throw InputError("the JSON array is not closed");
        return false;
    }

    /// Comments, a code fence, and plain words above the first object.
    bool is_remark(std::string_view line) {
        if (line[0] == '#' || line.starts_with("//") || line.starts_with("```")) return true;
        if (reading_.line > 0 || in_array_ || line.find_first_of("{}[]\"") != line.npos)
            return false;
        reading_.warn_of_title(line);
        return true;
    }

    [[noreturn]] void refuse_line() {
        const std::string line = std::exchange(rest_, {});
        in_array_ = in_array_ && !line.starts_with('[');
        nesting_limit.check(std::min(line.find_first_not_of('['), line.size()));
        throw InputError("expected a JSON object, but found " + in_quotes(line));
    }

    /// The length of the text up to the bracket that closes the object, or npos.
    std::size_t scan(std::string_view text) {
        for (std::size_t at = 0; at < text.size(); ++at) {
            const char mark = text[at];
            if (mark == '"') {
                for (++at; at < text.size() && text[at] != '"'; ++at)
                    at += text[at] == '\\' ? 1 : 0;
            } else if (mark == '{' || mark == '[') {
                ++depth_;
            } else if ((mark == '}' || mark == ']') && --depth_ == 0 && mark == '}') {
                return at + 1;
            }
        }
        return std::string_view::npos;
    }

    /// Whether the open object is a line that was cut short, since the next line starts another.
    bool cut_short() {
        std::string_view next = reading_.lines.ahead();
        next = next.substr(0, next.find('\n'));
        if (!next.starts_with('{')) return false;
        const char last = reading_.text[reading_.text.find_last_not_of(" \t\n")];
        if (last != '[' && last != ',' && last != ':') return true;
        return next.find("\"vertices\"") != next.npos || next.find("\"game\"") != next.npos;
    }

    /// Puts the object into `reading_.text`, and returns whether it is on one line.
    bool gather_object() {
        std::string& text = reading_.text;
        depth_ = 0;
        const std::size_t end = scan(std::string_view(rest_).substr(at_));
        if (end != std::string_view::npos && at_ + end < rest_.size()) {
            text = rest_.substr(at_, end);
            at_ += end;
            // Text after the object belongs to its error, and is not a second one.
            const std::size_t next = rest_.find_first_not_of(" \t,", at_);
            if (next != rest_.npos && rest_[next] != '{' && !(in_array_ && rest_[next] == ']')) {
                text += std::exchange(rest_, {}).substr(at_);
            }
            return true;
        }
        text = std::move(rest_.erase(0, at_));
        rest_.clear();
        if (end != std::string_view::npos || depth_ <= 0) return true;
        std::string_view line;
        while (depth_ <= static_cast<std::int64_t>(nesting_limit.most) && !cut_short() &&
               reading_.lines.next(line)) {
            const std::size_t length = scan(line);
            text += '\n';
            text += line.substr(0, length);
            if (length == std::string_view::npos) continue;
            rest_ = trimmed(line.substr(length));
            at_ = 0;
            break;
        }
        return false;
    }

    Reading& reading_;
    /// The current line, which is read up to `at_`.
    std::string rest_;
    std::size_t at_ = 0;
    std::int64_t depth_ = 0;
    bool in_array_ = false;
};

}  // namespace

std::unique_ptr<Parser> open_json(Reading& reading) {
    return std::make_unique<JsonParser>(reading);
}

}  // namespace lastmove::io

#include "formats/literals.hpp"

#include "core/families.hpp"
#include "formats/cards/cards.hpp"
#include "formats/cards/deal_families.hpp"
#include "formats/graph6.hpp"
#include "formats/text/typography.hpp"
#include "games/game.hpp"
#include "games/prepare.hpp"
#include "lastmove/value.hpp"

namespace lastmove::io {
namespace {

bool is_graph_literal(std::string_view text) {
    return text.starts_with("g6:") || text.starts_with("s6:") || text.starts_with("d6:");
}

Graph graph_literal(std::string_view text) {
    std::string line(text.substr(3));
    if (text[0] == 's' && !line.starts_with(':')) line.insert(0, 1, ':');
    if (text[0] == 'd' && !line.starts_with('&')) line.insert(0, 1, '&');
    return parse_graph6(line);
}

class LiteralParser final : public Parser {
public:
    explicit LiteralParser(Reading& reading) : reading_(reading) {}

    std::optional<Position> next() override {
        for (std::string_view line;;) {
            if (auto deal = next_deal()) return deal;
            if (!reading_.lines.next_filled(line)) return std::nullopt;
            line = without_cell_marks(line);
            if (is_remark(line)) continue;
            if (reading_.line == 0 && !is_named_literal(line) &&
                line.find_first_of("0123456789(") == line.npos && !reading_.lines.peek().empty()) {
                reading_.warn_of_title(line);
                continue;
            }
            reading_.line = reading_.lines.number();
            if (is_value_literal(line)) {
                reading_.text = line;
                return position_of(Value(line.substr(line.find(':') + 1)));
            }
            if (find_deal_family(line) == nullptr) return graph_of(line);
            deals_.emplace(line);
        }
    }

    bool holds_more() const override { return deals_.has_value(); }

private:
    std::optional<Position> next_deal() {
        auto deal = deals_ ? deals_->next() : std::nullopt;
        if (!deal) {
            deals_.reset();
            return deal;
        }
        reading_.text = write_hands(*deal);
        const Game* const game = reading_.game;
        if (game != nullptr && game->board == Board::cards) set_game(*deal, *game);
        return deal;
    }

    Position graph_of(std::string_view line) {
        reading_.text = line;
        Position position{.name = reading_.text};
        if (is_graph_literal(line)) {
            position.graph = graph_literal(line);
        } else {
            parse_family(line);
            position.family = line;
            const Game* const game = reading_.game;
            if (game != nullptr && game->board == Board::graph) set_game(position, *game);
            if (!reading_.options.defer_families) build_family(position);
        }
        return position;
    }

    Reading& reading_;
    std::optional<DealFamily> deals_;
};

}  // namespace

bool is_value_literal(std::string_view text) { return text.starts_with("value:"); }

bool is_named_literal(std::string_view text) {
    return is_graph_literal(text) || is_value_literal(text) || names_family(text) ||
           find_deal_family(text) != nullptr;
}

std::unique_ptr<Parser> open_literals(Reading& reading) {
    return std::make_unique<LiteralParser>(reading);
}

}  // namespace lastmove::io

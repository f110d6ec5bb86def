// A gadget as JSON. See docs/reductions/gadgets.md.
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/text.hpp"
#include "formats/text/lines.hpp"
#include "lastmove/error.hpp"
#include "reductions/substitution.hpp"

namespace lastmove {
namespace {

using GadgetJson = nlohmann::ordered_json;

constexpr int gadget_version = 1;

/// The keys that give one of a gadget's games.
struct GameKeys {
    const char* name;
    const char* rules;
    const char* directed;
};

constexpr GameKeys source_keys{"from", "from_rules", "from_directed"};
constexpr GameKeys target_keys{"game", "rules", "directed"};

/// Reads the members of the one object, and places each error on the line of its key.
class GadgetReader {
public:
    GadgetReader(std::string_view text, const std::string& file) : text_(text), file_(file) {
        parse();
        if (!object_.is_object()) fail("", "a gadget is a JSON object");
        if (!object_.contains("replaces")) fail("", "this is no gadget: it has no key 'replaces'");
        if (object_.contains("version") && count(object_["version"], "version") != gadget_version) {
            fail("version", fmt::format("this release reads gadgets of version {}, not {}",
                                        gadget_version, object_["version"].dump()));
        }
        const std::vector<std::string_view> known{
            "version",  "replaces", "from",  "from_rules", "from_directed", "game",  "rules",
            "directed", "vertices", "edges", "heights",    "ports",         "labels"};
        for (const auto& [key, value] : object_.items()) {
            if (std::ranges::count(known, key) > 0) continue;
            fail(key, "a gadget has no key " + in_quotes(key) + suggestion(key, known));
        }
    }

    Gadget gadget() const {
        Gadget gadget{.from = game(source_keys), .to = game(target_keys)};
        const std::string replaces = text(member("replaces"), "replaces");
        if (replaces != "vertex" && replaces != "arc") {
            fail("replaces", "'replaces' is \"vertex\" or \"arc\", not " + in_quotes(replaces));
        }
        gadget.replaces = replaces == "arc" ? Replaces::arc : Replaces::vertex;
        gadget.graph.vertices = count(member("vertices"), "vertices");
        for (const GadgetJson& edge : list("edges")) {
            const auto [from, to] = pair(edge, "edges");
            gadget.graph.edges.push_back({from, to});
        }
        gadget.ports = pair(member("ports"), "ports");
        if (object_.contains("heights")) {
            for (const GadgetJson& height : list("heights")) {
                gadget.heights.push_back(static_cast<int>(count(height, "heights")));
            }
        }
        if (object_.contains("labels")) {
            for (const GadgetJson& label : list("labels")) {
                gadget.graph.labels.push_back(text(label, "labels"));
            }
        }
        placing("", [&] { reducing::check_gadget(gadget); });
        return gadget;
    }

private:
    std::size_t line_at(std::size_t byte) const {
        return 1 + std::ranges::count(text_.substr(0, byte), '\n');
    }

    [[noreturn]] void fail(const std::string& key, const std::string& cause) const {
        const std::size_t found = key.empty() ? text_.npos : text_.find('"' + key + '"');
        throw InputError(cause, file_, line_at(found == text_.npos ? 0 : found));
    }

    void placing(const std::string& key, const auto& work) const {
        try {
            work();
        } catch (const InputError& error) {
            fail(key, error.cause());
        }
    }

    void parse() {
        if (trimmed(text_).empty()) throw InputError("there is no gadget in it", file_);
        std::set<std::string> keys;
        bool closed = false;
        const auto watch = [&](int depth, GadgetJson::parse_event_t event, GadgetJson& parsed) {
            if (depth > 3) fail("", "a gadget's lists are not nested so deeply");
            closed |= depth == 0 && event == GadgetJson::parse_event_t::object_end;
            if (depth == 1 && event == GadgetJson::parse_event_t::key) {
                const auto key = parsed.get<std::string>();
                if (!keys.insert(key).second)
                    fail(key, "the key " + in_quotes(key) + " is repeated");
            }
            return true;
        };
        try {
            object_ = GadgetJson::parse(text_, watch);
        } catch (const GadgetJson::parse_error& error) {
            const std::string_view what = error.what();
            const std::string cause =
                closed ? "more follows the gadget; of a list of gadgets, take one line"
                       : "this is not JSON: " + printable(what.substr(what.find(": ") + 2, 200));
            throw InputError(cause, file_, line_at(std::min(error.byte, text_.size()) - 1));
        } catch (const GadgetJson::out_of_range&) {
            fail("", "a number is too large");
        }
    }

    const GadgetJson& member(const std::string& key) const {
        if (!object_.contains(key)) fail("", fmt::format("the gadget lacks the key '{}'", key));
        return object_[key];
    }

    [[noreturn]] void misfit(const GadgetJson& value, const std::string& key,
                             const char* shape) const {
        fail(key, fmt::format("'{}' has {} in place of {}", key, in_quotes(value.dump()), shape));
    }

    const GadgetJson& list(const std::string& key) const {
        if (!member(key).is_array()) misfit(member(key), key, "a list");
        return member(key);
    }

    std::string text(const GadgetJson& value, const std::string& key) const {
        if (!value.is_string()) misfit(value, key, "a text");
        return value.get<std::string>();
    }

    Vertex count(const GadgetJson& value, const std::string& key) const {
        const double number = value.is_number() ? value.get<double>() : -1;
        if (number < 0 || number > INT32_MAX || number != static_cast<Vertex>(number)) {
            misfit(value, key, "a whole number from 0");
        }
        return static_cast<Vertex>(number);
    }

    std::array<Vertex, 2> pair(const GadgetJson& value, const std::string& key) const {
        if (!value.is_array() || value.size() != 2) misfit(value, key, "a pair of vertices");
        return {count(value[0], key), count(value[1], key)};
    }

    GadgetGame game(const GameKeys& keys) const {
        GadgetGame side;
        const std::string name = text(member(keys.name), keys.name);
        if (object_.contains(keys.rules)) {
            const std::string rules = text(object_[keys.rules], keys.rules);
            placing(keys.rules, [&] { set_game(side, *written_game(rules)); });
            if (side.game != name) {
                fail(keys.name, fmt::format("'{}' are those of {}, not of {}", keys.rules,
                                            in_quotes(side.game), in_quotes(name)));
            }
        } else {
            placing(keys.name, [&] { set_game(side, game_named(name)); });
        }
        if (!object_.contains(keys.directed)) return side;
        const GadgetJson& directed = object_[keys.directed];
        if (!directed.is_boolean()) misfit(directed, keys.directed, "true or false");
        side.directed = directed.get<bool>();
        if (!side.directed && reducing::has_arcs(side)) {
            fail(keys.directed, side.game + " is played on directed graphs");
        }
        return side;
    }

    std::string_view text_;
    const std::string& file_;
    GadgetJson object_;
};

void write_gadget_game(GadgetJson& object, const GameKeys& keys, const GadgetGame& side) {
    const Game& game = game_of(side);
    object[keys.name] = game.name;
    if (!game.rules.empty()) object[keys.rules] = game.rules;
    if (game.direction == Direction::either && side.directed) object[keys.directed] = true;
}

}  // namespace

Gadget parse_gadget(std::string_view text, const std::string& file) {
    return GadgetReader(text, file).gadget();
}

Gadget load_gadget(const std::string& path) {
    constexpr std::uint64_t most_bytes_read = 4'000'000;
    const std::string file = path == "-" ? "standard input" : printable(path);
    std::string text;
    try {
        text = io::Lines(io::file_bytes(path), "", most_bytes_read).rest();
    } catch (const InputError& error) {
        throw InputError(error.cause(), file, error.line());
    }
    return parse_gadget(text, file);
}

std::string gadget_json(const Gadget& gadget) {
    GadgetJson object{{"version", gadget_version},
                      {"replaces", gadget.replaces == Replaces::arc ? "arc" : "vertex"}};
    write_gadget_game(object, source_keys, gadget.from);
    write_gadget_game(object, target_keys, gadget.to);
    object["vertices"] = gadget.graph.vertices;
    GadgetJson& edges = object["edges"] = GadgetJson::array();
    for (const Edge& edge : gadget.graph.edges) edges.push_back({edge.from, edge.to});
    if (!gadget.heights.empty()) object["heights"] = gadget.heights;
    object["ports"] = gadget.ports;
    if (!gadget.graph.labels.empty()) object["labels"] = gadget.graph.labels;
    return object.dump(-1, ' ', true, GadgetJson::error_handler_t::replace);
}

}  // namespace lastmove

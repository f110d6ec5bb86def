// How a game declares a setting. JSON, the options of the command line, Python's keywords and the
// page's form are all made from these declarations.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "lastmove/position.hpp"

namespace lastmove {

struct Setting {
    enum class Kind : std::uint8_t {
        flag,
        number,
        /// Vertices whose order does not matter.
        vertex_set,
        /// Vertices in an order, such as one for each token.
        vertex_list,
        /// Indices into the graph's edges.
        edge_set,
        number_per_vertex,
        text_per_edge,
        /// Only for a setting with `change_board`.
        text,
    };

    std::string name;
    Kind kind = Kind::flag;
    /// One line for `--help`.
    std::string help{};
    /// For the page's form, if not the name.
    std::string label{};
    /// The default of a flag, of a number, or of the number on each vertex; a list is empty by
    /// default. With none the rules work the default out, so even an empty list is kept as given.
    std::optional<std::int64_t> usual = 0;
    /// The range of a number, or of the number on each vertex.
    std::int64_t least = INT32_MIN;
    std::int64_t most = INT32_MAX;
    /// The game cannot start without it.
    bool required = false;

    /// Whether it is a key of the position's JSON object itself, and not of its "settings".
    bool own_key = false;
    /// An option and a Python keyword of its own, besides `--set`: the option's names for CLI11,
    /// such as "--start,--tokens", and how its help shows the value.
    std::string option{};
    std::string value_name{};

    /// Set if the value belongs to the board, as a trump does to a deal, and is not kept in
    /// `Position::settings`. It gets the typed text.
    std::function<void(Position&, std::string_view)> change_board{};

    bool is_scalar() const { return kind == Kind::flag || kind == Kind::number; }
    bool names_vertices() const { return kind == Kind::vertex_set || kind == Kind::vertex_list; }
    /// Whether a user would type it into a form. The others come with the board.
    bool is_typed() const { return !change_board && kind != Kind::text_per_edge; }
    /// As `Kind` spells it, for Python and the page.
    const char* kind_name() const;
    /// Whether the value says no more than leaving the setting out.
    bool is_default(const SettingValue& value) const;
    /// Whether this may be its number, or an item of its list, on some graph.
    bool allows(std::int64_t number) const;
    /// What its JSON must be, such as "a list of numbers from 0 to 255".
    std::string shape() const;
    /// How a user gives it: "--start", or "--set k".
    std::string option_name() const;

    /// Throws InputError unless the value has this kind and range, and fits the graph.
    void check(const SettingValue& value, const Graph& graph) const;

    /// Reads a typed flag, number or list of numbers, which needs no graph. Throws InputError.
    SettingValue parse_numbers(std::string_view text) const;
    /// Reads any typed value: vertices go by name, an edge is "a-b" or "a-b#INDEX", and one number
    /// stands for that on every vertex. Throws InputError.
    SettingValue parse(std::string_view text, const Graph& graph) const;
    /// The inverse of `parse`.
    std::string spell(const SettingValue& value, const Graph& graph) const;
};

/// Reads on, off, true, false, 1 or 0. Throws an InputError that names the setting.
bool parse_flag(std::string_view name, std::string_view text);

/// Where the tokens of a game stand at its start. `Game::tokens` says how many there are.
Setting tokens_setting(bool required = false);

/// In a partizan game: 1 if the second side moves first.
Setting mover_setting();

/// The width of a board, in a game that tells rows from columns. A family that is a board sets it.
Setting columns_setting();

}  // namespace lastmove

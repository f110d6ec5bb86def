#include "formats/foreign.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "formats/text/fields.hpp"
#include "formats/text/typography.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {
namespace {

struct Foreign {
    std::string_view name;
    /// In lower case and without spaces. A '\n' at the front stands for the start of a line.
    std::string_view sign;
    std::string_view ending{};
    std::string_view advice = "save it as GraphML or as an edge list";
};

constexpr std::string_view save_sheet = "save the sheet as CSV, or unpack it";
constexpr std::string_view ask_plantri = "run plantri with -g";
constexpr Foreign foreign[] = {
    {"GML", "\ngraph[", ".gml"},
    {"GML", "\ngraph\n["},
    {"GEXF", "\n<gexf", ".gexf"},
    {"XGMML", "edu/xgmml", ".xgmml"},
    {"Pajek", "\n*vertices", ".paj"},
    {"LEDA", "\nleda.graph", ".lgr"},
    {"GDF", "\nnodedef>", ".gdf"},
    {"UCINET's DL", "\ndln=", ".dl"},
    {"Tulip", "\n(tlp", ".tlp"},
    {"TSPLIB", "\nedge_data_section", ".hcp"},
    {"SteinLib", "\n33d32945", ".stp"},
    {"TGF", "", ".tgf"},
    {"LGL", "", ".lgl"},
    {"METIS", "", ".metis"},
    {"binary DIMACS", "", ".b"},
    {"AIGER", "", ".aag", "save it as QCIR or QDIMACS"},
    {"planar code", "\n>>planar_code", "", ask_plantri},
    {"edge code", "\n>>edge_code", "", ask_plantri},
    {"a workbook or a zip archive", "\npk\3\4", "", save_sheet},
    {"a workbook", "\n\xD0\xCF\x11\xE0", "", save_sheet},
    {"xz",
     "\n\xFD"
     "7zxz",
     "", "unpack it"},
    {"bzip2", "1ay&sy", "", "unpack it"},
    {"zstd", "\n(\xB5/\xFD", "", "unpack it"},
};

[[noreturn]] void refuse_format(const Foreign& format) {
    throw InputError(fmt::format("this is {}, which is not read: {}", format.name, format.advice));
}

}  // namespace

void refuse_foreign(std::string_view start, std::string_view file) {
    std::string name = in_lower_case(file);
    if (name.ends_with(".gz")) name.resize(name.size() - 3);
    std::string text = '\n' + in_lower_case(start.substr(0, 4000));
    std::erase_if(text, [](char byte) { return byte == ' ' || byte == '\t'; });
    for (const Foreign& format : foreign) {
        if (!format.sign.empty() && text.find(format.sign) != text.npos) refuse_format(format);
        if (!format.ending.empty() && name.ends_with(format.ending)) refuse_format(format);
    }
    while (start.starts_with('%')) take_line(start);
    std::string_view line = take_line(start);
    const auto order = parse_natural(take_word(line));
    if (!order) return;
    if (name.ends_with(".graph")) refuse_format({"METIS", ""});
    // "3 bc,ca,ab" lists the neighbours of each vertex.
    line = trimmed(line);
    if (*order > 2 && std::ranges::count(line, ',') == static_cast<std::int64_t>(*order) - 1 &&
        std::ranges::all_of(line, [](char byte) { return byte == ',' || byte >= 'a'; })) {
        refuse_format({"plantri's ASCII code", "", "", ask_plantri});
    }
    // The edges of TGF follow its vertices, after a line with just a '#'.
    if (*order <= 1 && !is_digit(line.empty() ? 'a' : line[0]) && text.find("\n#\n") != text.npos)
        refuse_format({"TGF", ""});
}

}  // namespace lastmove::io

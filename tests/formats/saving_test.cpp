// A file as people save or type it reads the same as a clean one.
#include <iconv.h>

#include "helpers.hpp"

namespace lastmove::test {
namespace {

std::string with_all(std::string text, const std::string& old, const std::string& fresh) {
    for (std::size_t at = 0; (at = text.find(old, at)) != text.npos; at += fresh.size()) {
        text.replace(at, old.size(), fresh);
    }
    return text;
}

std::string encoded(std::string text, const char* encoding) {
    std::string out(4 * text.size() + 8, 0);
    char* from = text.data();
    char* to = out.data();
    std::size_t left = text.size();
    std::size_t room = out.size();
    const iconv_t handle = iconv_open(encoding, "UTF-8");
    if (handle == reinterpret_cast<iconv_t>(-1)) throw std::invalid_argument(encoding);
    iconv(handle, &from, &left, &to, &room);
    iconv_close(handle);
    EXPECT_EQ(left, 0U) << encoding;
    return out.substr(0, out.size() - room);
}

struct Sample {
    std::string text;
    std::string format{};
};

TEST(Saving, ChangesNoFormat) {
    const Sample samples[] = {
        {"Ch\n:An\n&AS\n"},
        {"c café\np edge 3 2\ne 1 2\ne 2 3\n"},
        {"Zürich Genève\nGenève Köln\n"},
        {"Source,Target\nZürich,Genève\nGenève,São Paulo\n"},
        {"p tw 3 1\n1 2\n"},
        {"%%MatrixMarket matrix coordinate pattern symmetric\n3 3 1\n2 1\n"},
        {"0 1 0\n1 0 1\n0 1 0\n"},
        {"1: 2\n2: 1\n3:\n"},
        {"né b c\nb\nz\n"},
        {"<graph>\n<node id='Köln'/>\n</graph>\n"},
        {"graph {\nKöln -- b\n}\n"},
        {"{\"nodes\":[{\"id\":\"Köln\"}],\n\"links\":[]}\n"},
        {"{\"game\":\"uir\",\"vertices\":1,\"edges\":[],\"labels\":[\"Köln\"]}\n"},
        {"p cnf 2 1\na 1 0\n1 -2 0\n"},
        {"#QCIR-G14\nexists(x)\noutput(g)\ng = or(x)\n"},
        {"6S 9H / 7S AH\n6D / 7D\n"},
        {"path:2\ng6:Ch\n"},
        {"Köln\nNîmes\nSão Paulo\n", "words"},
    };
    for (const auto& [text, format] : samples) {
        const std::vector<Position> clean = read_all(text, {.format = format}).positions;
        ASSERT_THAT(clean, testing::Not(IsEmpty())) << text;
        const std::string windows = with_all(text, "\n", "\r\n");
        const std::string saved[] = {
            windows,
            with_all(text, "\n", "\r"),
            with_all(text, "\n", " \t\n"),
            " " + with_all(text, "\n", "\n "),
            "\n\n" + text + "\n\n",
            (format == "words" ? "My own examples:\n\n" : "My own examples\n\n") + text,
            text.substr(0, text.size() - 1),
            "\uFEFF" + text,
            encoded("\uFEFF" + windows, "UTF-16LE"),
            encoded("\uFEFF" + text, "UTF-16BE"),
            packed(text),
            packed(text.substr(0, 5)) + packed(text.substr(5)),
        };
        for (const std::string& variant : saved) {
            const Outcome outcome = read_all(variant, {.format = format});
            EXPECT_THAT(outcome.errors, IsEmpty()) << variant;
            EXPECT_EQ(outcome.positions, clean) << variant;
        }
    }
}

TEST(Saving, ASheetMayHaveAnySeparatorQuotesAndTitles) {
    for (const char* separator : {",", ";", "\t", ", ", " | "}) {
        for (const std::string above : {"", "From,To\n", "Train lines,\n,\nSource,Target\n"}) {
            for (const char* rows : {"Bad Ems,Köln\nKöln,Ulm\n", "Bad Ems,Köln,\n,\nKöln,Ulm,\n",
                                     "\"Bad Ems\",\"Köln\"\n\"Köln\",\"Ulm\"\n"}) {
                EXPECT_EQ(sketch(with_all(above + rows, ",", separator)),
                          "3: Bad Ems-Köln Köln-Ulm")
                    << with_all(above + rows, ",", separator);
            }
        }
    }
}

TEST(Saving, ACodePageMustBeNamed) {
    const std::pair<const char*, std::string> texts[] = {{"windows-1252", "Málaga,Besançon\n"},
                                                         {"windows-1251", "Москва,Самара\n"},
                                                         {"windows-1250", "Łódź,Wrocław\n"},
                                                         {"windows-1253", "Αθήνα,Πάτρα\n"},
                                                         {"cp932", "とうきょう,おおさか\n"}};
    for (const auto& [page, text] : texts) {
        EXPECT_EQ(sketch(encoded(text, page), {.encoding = page}), sketch(text));
        EXPECT_THAT(refusal(encoded("a,b\n" + text, page)),
                    testing::AllOf(HasSubstr("line 2: "), HasSubstr("--encoding")));
    }
    EXPECT_THAT(refusal(encoded("a b\n", "UTF-16LE")), HasSubstr("--encoding"));
    EXPECT_EQ(sketch(encoded("<?xml version='1.0' encoding='koi8-r'?><graph><node id='Рим'/><edge "
                             "source='Рим' target='Рим'/></graph>",
                             "koi8-r")),
              "1: Рим-Рим");
}

TEST(Saving, DamageIsReported) {
    const std::string whole = packed("a b\nb c\n");
    EXPECT_THAT(refusal(whole.substr(0, whole.size() - 4)), HasSubstr("cut short"));
    EXPECT_THAT(refusal("PK\3\4\0\0\1\1\1\1"s), HasSubstr("save the sheet as CSV"));
    EXPECT_THAT(refusal("a,b\n\"c,d\ne,f\n"), HasSubstr("line 2: a quote is not closed"));
}

TEST(Saving, ACutSparse6LineIsRefused) {
    for (const char* text : {":Cdv\n:Cd", ":Cdv\n;w", "Ch\r\n>>sparse6<<:Cd"}) {
        const Outcome outcome = read_all(text);
        EXPECT_EQ(outcome.positions.size(), 1U);
        EXPECT_THAT(outcome.errors,
                    ElementsAre(HasSubstr("line 2: this sparse6 line has no line end")));
    }
    EXPECT_EQ(sketch(":Cdv~~"), "4: 0-1 1-2 2-3");
    EXPECT_EQ(sketch(read("s6::An").graph), "2: 0-1");
}

TEST(Saving, AFileMayPackAsWellAsGzipCan) {
    const Position path = read("path:15000");
    EXPECT_EQ(only(packed(write(path, "graph6"))).graph, path.graph);
}

TEST(Saving, LinesMayBeLongerThanTheBuffer) {
    const std::string name(700'000, 'x');
    EXPECT_THAT(only("a,b\r\nb," + name + "\r\n").graph.labels, ElementsAre("a", "b", name));
}

}  // namespace
}  // namespace lastmove::test

#include "core/log/examine.h"
#include "core/report/text.h"
#include "core/rules/conclude.h"
#include "core/rules/shell.h"
#include "core/rules/values.h"
#include "core/system/locations.h"
#include "tests/support/support.h"

#include <QTest>

#include <random>

using namespace triage;
using namespace triage::rules;
using namespace triage::test;

namespace {

const std::string soundRule(trimmed(Source::open(SOUND_RULE).bytes()));

std::string fileOf(const std::string& rules) {
    return "{ \"rules\": [\n" + rules + "\n] }";
}

std::vector<Finding> findingsOn(const std::string& log, const RuleSet& rules, Language language) {
    const auto reading = logs::examine(Source::fromBytes("log", log), rules);
    return conclude(rules, reading.examination.facts, reading.incidents, language);
}

} // namespace

class RulesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void evaluatesExpressions_data() {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("result");
        const auto add = [](const char* source, const char* result) {
            QTest::newRow(source) << source << result;
        };
        add("1 + 2 * 3 - -1", "8");
        add("(n + 1) // 2", "13");
        add("n % 4 == 2 and not n < 3", "true");
        add("n // 0", "unknown");
        add("missing == 1", "unknown");
        add("missing == 1 or n == 26", "true");
        add("missing == 1 and n == 25", "false");
        add("default(missing, 'none')", "none");
        add("bytes('1.5 GiB') > bytes('1500 MiB')", "true");
        add("version('2.10.0') > version('2.9.1')", "true");
        add("basename('C:\\\\a\\\\b.py')", "b.py");
        add("demangle('_ZN3c105ErrorD2Ev')", "c10::Error::~Error()");
    }

    void evaluatesExpressions() {
        QFETCH(QString, source);
        QFETCH(QString, result);
        const Value value = Expression::parse(source.toStdString()).evaluate({{"n", "26"}});
        QCOMPARE(QString::fromStdString(isKnown(value) ? asText(value) : "unknown"), result);
    }

    void refusesBadExpressions() {
        for (const std::string& source :
             TextList{"1 +", "frob(1)", "min(1)", "'open", "a b", std::string(100'000, '(')})
            QVERIFY_THROWS_EXCEPTION(std::invalid_argument, Expression::parse(source));
    }

    void keepsValuesOutOfCodeAndMarkup() {
        const Fields scope{{"x", "a`); os.system('b')\n#"}};
        QCOMPARE(Template("f({{x}})").asCode(scope), "f(...)");
        QCOMPARE(Template("f({{quote(x)}})").asCode(scope), "f(\"a`); os.system('b')\\n#\")");
        QCOMPARE(Template("`{{x}}`").asProse(scope), "`a'); os.system('b') #`");
        QCOMPARE(Template("{{missing}}").asProse(scope), std::nullopt);
    }

    void posixShellGetsEachArgumentAsText() {
        const TextList words{"a b", "it's", "$(id)", "`id`", "x; y", "'\"\\!*", "数据"};
        TextList command{"printf", "%s|"};
        command.append_range(words);
        const auto shell = runChild({"/bin/sh", {"-c", Shell("posix").command(command)}}, {});
        QCOMPARE(shell.output, joined(words, "|") + '|');
    }

    void quotesForWindows() {
        const TextList command{"C:\\My Env\\python.exe", "a&b", "it's", "%PATH%"};
        QCOMPARE(Shell("cmd").command(command),
                 "\"C:\\My Env\\python.exe\" \"a&b\" \"it's\" \"\"^%\"PATH\"^%\"\"");
        QCOMPARE(Shell("powershell").command(command),
                 "& 'C:\\My Env\\python.exe' 'a&b' 'it''s' '%PATH%'");
    }

    void scannerFindsWhatAPlainSearchFinds() {
        std::mt19937 random(3); // NOLINT(bugprone-random-generator-seed): the test is repeatable.
        const auto word = [&](std::size_t size, std::string_view letters) {
            std::string text(size, ' ');
            std::ranges::generate(text, [&] { return letters[random() % letters.size()]; });
            return text;
        };
        Literals literals;
        for (std::uint32_t entry = 0; entry < 60; ++entry)
            literals[word(5 + random() % 5, "ax@")] = {{.entry = entry}};
        const LiteralScanner scanner(literals, "xaxa@@");
        for (std::size_t size = 0; size < 4000; size += 1 + size / 8) {
            const std::string text = word(size, "aAxX@@`");
            const std::string lower = lowered(text);
            std::multiset<std::pair<std::size_t, std::size_t>> expected;
            for (const auto& [literal, leads] : literals) {
                for (auto at = lower.find(literal); at < size; at = lower.find(literal, at + 1))
                    expected.emplace(leads[0].entry, at + literal.size());
            }
            for (const auto& [literal, leads] : literals) {
                bool atEnd = false;
                const std::string ending = text.substr(0, 7) + literal;
                scanner.scan(ending, [&](auto each, std::size_t end) {
                    atEnd |= each[0] == leads[0] && end == ending.size();
                });
                QVERIFY2(atEnd, ending.c_str());
            }
            decltype(expected) found;
            scanner.scan(text,
                         [&](auto leads, std::size_t end) { found.emplace(leads[0].entry, end); });
            QVERIFY(found == expected);
        }
    }

    void addsAUsersRule() {
        const Scratch folder;
        folder.write("mine.json", "\xef\xbb\xbf" + replaced(fileOf(soundRule), "\n", "\r\n"));
        const InstalledRules installed(dataFile("rules.pack"), folder.path());
        QCOMPARE(joined(installed.problems, "\n"), "");
        const auto found = findingsOn("the frob is 12 wide", installed.rules, Language::Chinese);
        QCOMPARE(found.at(0).title, "frob 宽 12");
        QCOMPARE(found.at(0).steps.at(0).code, "frob(12)");
    }

    void includesSharedPatterns() {
        const Scratch folder;
        folder.write("a.json",
                     R"json({"patterns": {"part": ["frob", "grommet"], "loop": "(?&loop)"}})json");
        folder.write("b.json", fileOf(replaced(soundRule, "the frob is", "the (?&part) is")));
        const InstalledRules installed(dataFile("rules.pack"), folder.path());
        QCOMPARE(installed.problems.size(), 1U);
        QVERIFY(installed.problems[0].contains("loop: shared patterns go round in a circle"));
        QCOMPARE(findingsOn("the grommet is 3 wide", installed.rules, Language::English).at(0).rule,
                 "shape/frob");
    }

    void reportsABadRuleAndKeepsTheRest_data() {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<QString>("problem");
        const auto add = [](const char* problem, const char* from, const char* to) {
            QTest::newRow(problem) << from << to << problem;
        };
        add("bad pattern", "is (?P", "is ((?P");
        add("repetition", R"("title")", R"("without": ["a**"], "title")");
        add("no literal", "the frob is (?P<size>\\\\S+) wide", "(?P<size>\\\\S+)");
        add("unknown name width", "of {{size}}", "of {{width}}");
        add("zh", R"(, "zh": "太宽。")", "");
        add("known family", "shape/", "shapes/");
        add("unknown fact type", R"("title")", R"("bind": { "a": "frob" }, "title")");
        add("circle", R"("title")", R"("explains": ["shape/faulty"], "title")");
        add("titel", R"("title")", R"("titel": 1, "title")");
        add("comes from the log", R"x("code": "frob({{size}})", "language": "python")x",
            R"("run": [["pip", "install", "{{size}}"]])");
    }

    void reportsABadRuleAndKeepsTheRest() {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(QString, problem);
        const std::string bad = replaced(replaced(soundRule, "shape/frob", "shape/faulty"),
                                         from.toStdString(), to.toStdString());
        const Scratch folder;
        folder.write("mine.json", fileOf(soundRule + ",\n" + bad));
        const InstalledRules installed(dataFile("rules.pack"), folder.path());
        const std::string problems = joined(installed.problems, "\n");
        QVERIFY2(problems.contains("mine.json:7: "), problems.c_str());
        QVERIFY2(problems.contains(problem.toStdString()), problems.c_str());
        QCOMPARE(findingsOn("the frob is 3 wide", installed.rules, Language::English).at(0).rule,
                 "shape/frob");
    }

    void reportsBrokenJsonWithItsLine() {
        const Scratch folder;
        folder.write("a.json", "{\n\"rules\": [\n{ \"id\" }\n]}");
        folder.write("b.json", fileOf(soundRule));
        const InstalledRules installed(dataFile("rules.pack"), folder.path());
        QVERIFY(installed.problems.at(0).contains("a.json:3: "));
        QVERIFY(installed.rules.find(Section::Rules, "shape/frob"));
    }

    void shipsCitedLogRulesForEveryFamily() {
        const RuleSet& rules = installedRules().rules;
        std::map<std::string, int> counts;
        int total = 0;
        for (std::size_t index = 0; index < rules.entries().size(); ++index) {
            if (rules.entries()[index].section == Section::Rules && rules.rule(index).readsLog() &&
                rules.rule(index).role != Role::Generic) {
                ++counts[rules.rule(index).family()];
                ++total;
                const Rule& rule = rules.rule(index);
                QVERIFY2(!rule.sources.empty() || !rule.premises.bindings.empty(), rule.id.c_str());
            }
        }
        counts.erase("general");
        QCOMPARE(counts.size(), 18U);
        QVERIFY(total >= 500);
    }
};

QTEST_GUILESS_MAIN(RulesTest)
#include "rules_test.moc"

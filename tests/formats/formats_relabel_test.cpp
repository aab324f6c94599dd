#include "core/formats/relabel.h"
#include "core/formats/tree.h"
#include "core/report/text.h"
#include "tests/formats/files.h"

using namespace triage;
using namespace triage::formats;
using namespace triage::test;
using namespace std::string_literals;

namespace {

// The same as in relabel_cases.py.
std::int64_t mapping(std::int64_t label) {
    const std::map<std::int64_t, std::int64_t> special = {
        {-100, -100}, {70, 300}, {71, 70000}, {72, std::int64_t{1} << 40}, {73, -5}};
    return special.contains(label) ? special.at(label) : label - 1;
}

void visitPlaces(Node node, std::span<const std::string_view> steps, LabelPlace place,
                 const PlaceVisitor& visit) {
    if (!steps.empty() && steps[0].starts_with(':'))
        place.part = node.array().select(1, steps[0][1] - '0');
    if (steps.empty() || place.part)
        return visit(place);
    const std::span<Node> children = childrenOf(node);
    place.route.emplace_back();
    for (std::uint32_t& i = place.route.back(); i < children.size(); ++i) {
        if (steps[0] == "*" || steps[0] == std::to_string(i) || node.positionOf(steps[0]) == i)
            visitPlaces(children[i], steps.subspan(1), place, visit);
    }
}

std::string relabelled(const Document& document, std::string_view paths,
                       const LabelMapping& map = mapping) {
    const auto places = [&](const PlaceVisitor& visit) {
        for (const std::string_view path : split(paths, ' '))
            visitPlaces(document.root(), split(path, '/'), {}, visit);
    };
    std::string copy;
    writeRelabelled(document, places, map, [&](std::string_view piece) { copy += piece; });
    return copy;
}

std::optional<RelabelError::Reason> refusal(const Document& document, std::string_view paths,
                                            const LabelMapping& map = mapping) {
    try {
        relabelled(document, paths, map);
        return std::nullopt;
    } catch (const RelabelError& error) {
        return error.reason;
    }
}

} // namespace

class FormatsRelabelTest : public QObject {
    Q_OBJECT

    Scratch m_copies;

private Q_SLOTS:
    void writesCopies_data() { addFileRows("relabel"); }
    void writesCopies() {
        QFETCH(QString, path);
        const auto document = formats::open(Source::open(path.toStdString()), {});
        const std::string copy = relabelled(*document, bytesOf(path.toStdString() + ".txt"));
        QCOMPARE(openBytes(copy)->status(), ReadStatus::Complete);
        QCOMPARE(openBytes(copy)->format(), document->format());
        m_copies.write(QTest::currentDataTag(), copy);
    }

    void pythonFindsOnlyLabelsChanged() {
        const ChildResult result = python({"-B", RELABEL_SCRIPT, m_copies.path()});
        const std::string last(split(trimmed(result.output), '\n').back());
        QVERIFY2(result.end == ChildResult::End::Exited && result.status == 0,
                 (last + '\n' + result.errors).c_str());
    }

    void relabelsACopyAgain() {
        for (const char* name : {"relabel/shared_storage.zip", "relabel/shared_storage.legacy"}) {
            const auto once = openBytes(relabelled(*openFixture(name), "train"));
            const auto twice = openBytes(relabelled(*once, "val"));
            QCOMPARE(twice->root().find("train").array().integer(2), 8);
            QCOMPARE(twice->root().find("val").array().integer(1), 11);
            QCOMPARE(twice->root().find("x").array().integer(11), 12);
        }
    }

    void keepsSeveralPicklesApart() {
        const auto copy = openBytes(relabelled(*openFixture("read/several.pkl"), "*/label"));
        QCOMPARE(std::ranges::count(copy->source().bytes(), '.'), 3);
        QCOMPARE(copy->root().at(2).find("label").integer(), 1);
    }

    void overwritesPlainLabelsWhereTheyStand() {
        QCOMPARE(relabelled(*openBytes("\x80\2(K\1M\0\1J\0\0\1\0l."s), "*"),
                 "\x80\2(K\0M\xff\0J\xff\xff\0\0l."s);
        // [n, n], where the second is recalled from the memo and is no label.
        const auto copy = openBytes(relabelled(*openBytes("\x80\2(K\5q\0h\0l."s), "0"));
        QCOMPARE(copy->root().at(0).integer(), 4);
        QCOMPARE(copy->root().at(1).integer(), 5);
    }

    void refusesWithTheReason() {
        using enum RelabelError::Reason;
        const auto negative = [](std::int64_t) { return -1; };
        const auto odd = [](std::int64_t) { return 4097; };
        QCOMPARE(refusal(*openFixture("relabel/arrays.npz"), "标签", negative), DoesNotFit);
        QCOMPARE(refusal(*openFixture("relabel/float_tensors.zip"), "0", odd), DoesNotFit);
        QCOMPARE(refusal(*openFixture("whole/plain.joblib"), "x"), Format);
        QCOMPARE(refusal(*openFixture("read/frames-4.pkl"), "0/code"), Format);
        QCOMPARE(refusal(*openBytes("\x80\2]K\1a"), "0"), Incomplete);
        // [a, b], where a and b are [label, the other].
        const auto linked = openBytes("\x80\2](]q\0(K\1]q\1(K\2h\0eeh\1e."s);
        QCOMPARE(refusal(*linked, "*/0"), Shared);
    }

    void passesOnAFailureToWrite() {
        const auto document = openFixture("relabel/arrays.npz");
        const auto fullDisk = [](std::string_view) { throw std::length_error("full"); };
        QVERIFY_THROWS_EXCEPTION(std::length_error,
                                 writeRelabelled(*document, [](const auto&) {}, mapping, fullDisk));
    }
};

QTEST_GUILESS_MAIN(FormatsRelabelTest)
#include "formats_relabel_test.moc"

#include "tests/fuzz/targets.h"

#include "app/rulepack/examples.h"
#include "core/formats/relabel.h"
#include "core/formats/tree.h"
#include "core/formats/zip_writer.h"
#include "core/render/render.h"
#include "core/report/text.h"
#include "core/triage/diagnose.h"
#include "tests/support/support.h"

#include <QRegularExpression>

namespace triage::fuzz {
namespace {

/// Several files in one input: a line "@@ NAME" starts each. Unlike a zip, this survives mutation.
/// A name cannot lead out of its folder.
std::vector<formats::ZipEntry> filesIn(std::string_view bytes) {
    static const QRegularExpression plain(R"(^(\.?\w{1,30}/){0,7}\w[\w.]{0,50}\z)");
    constexpr std::string_view mark = "\n@@ ";
    std::vector<formats::ZipEntry> files;
    for (auto start = bytes.find(mark); start != std::string_view::npos && files.size() < 40;) {
        const auto end = bytes.find(mark, start + 1);
        const auto file = bytes.substr(start, end - start).substr(mark.size());
        const std::string name(file.substr(0, file.find('\n')));
        if (name.size() < file.size() && plain.match(QString::fromStdString(name)).hasMatch())
            files.push_back({name, {file.substr(name.size() + 1)}});
        start = end;
    }
    return files;
}

Report diagnoseAndRender(Case given, std::size_t variant) {
    given.language = variant % 2 ? Language::Chinese : Language::English;
    Report report =
        diagnose(given, {}, [](const ChildRequest&, const Job&) { return ChildResult(); });
    for (const InputReport& input : report.inputs) {
        for (const Fact& fact : input.examination.facts) {
            if (fact.type == "input.problem" &&
                fact.fields.at("reason") == Value(std::string("failed")))
                throw std::logic_error(input.summary);
        }
    }
    const auto format = static_cast<render::Format>(variant / 2 % 4);
    render::formatted(format < render::Format::Markdown ? report : render::redacted(report), format,
                      {});
    return report;
}

Case caseOf(const char* name, std::string_view bytes) {
    return {.inputs = {{.path = name, .text = std::string(bytes)}}};
}

/// As the window's tree does.
void browse(formats::Node node, int depth, int& stepsLeft) {
    if (--stepsLeft < 0 || depth > 50)
        return;
    describe(node);
    node.typeName();
    if (const formats::ArrayView& array = node.array(); array.hasData() && array.size() > 0) {
        for (const std::int64_t index : {std::int64_t{0}, array.size() - 1}) {
            array.number(index);
            array.text(index);
        }
    }
    for (const formats::Node key : node.keys())
        browse(key, depth + 1, stepsLeft);
    for (const formats::Node child : childrenOf(node))
        browse(child, depth + 1, stepsLeft);
}

/// Takes the last of everything for a label. The copy must be refused or be readable.
void relabel(const formats::Document& document, std::size_t depth) {
    formats::LabelPlace place;
    for (auto node = document.root(); !childrenOf(node).empty() && place.route.size() < depth;) {
        place.route.push_back(childrenOf(node).size() - 1);
        node = childrenOf(node).back();
    }
    std::string copy;
    try {
        writeRelabelled(
            document, [&](const auto& visit) { visit(place); },
            [](std::int64_t label) { return label / 2; },
            [&](std::string_view piece) { copy += piece; });
    } catch (const formats::RelabelError&) {
        return;
    }
    const auto reread = formats::open(Source::fromBytes("copy.pt", copy), {});
    if (reread && reread->status() == ReadStatus::Unreadable)
        throw std::logic_error("the relabelled copy is unreadable");
}

void binary(std::string_view bytes) {
    const auto document = formats::open(Source::fromBytes("input.pt", std::string(bytes)), {});
    if (!document)
        return;
    int stepsLeft = 300;
    browse(document->root(), 0, stepsLeft);
    relabel(*document, bytes.size() % 5);
    diagnoseAndRender(caseOf("input.pt", bytes), bytes.size());
}

/// An archive's members: TorchScript source with its source ranges, or a .pt2.
void script(std::string_view bytes) {
    std::string archive;
    formats::writeZip(filesIn(bytes), [&](std::string_view piece) { archive += piece; });
    diagnoseAndRender(caseOf("model.pt", archive), bytes.size());
}

/// A log, a notebook, or a report of another machine.
void text(std::string_view bytes) {
    diagnoseAndRender(caseOf("pasted", bytes), bytes.size());
}

/// Whether this is a YAML file that may send the reader out of the folder that we made.
bool leadsOutside(const formats::ZipEntry& file) {
    static const QRegularExpression outside(R"(\.\.|\\|(^|\W)/)");
    return lowered(file.name).ends_with("ml") &&
           outside.match(QString::fromStdString(std::string(file.pieces[0]))).hasMatch();
}

/// One label file or a folder of them, diagnosed and then repaired.
void labels(std::string_view bytes) {
    const auto files = filesIn(bytes);
    if (files.empty() || std::ranges::any_of(files, leadsOutside))
        return;
    const test::Scratch scratch;
    try {
        for (const auto& file : files)
            scratch.write("in/data/" + file.name, file.pieces[0]);
    } catch (const std::filesystem::filesystem_error&) {
        return; // One name was given to a file and to a folder.
    }
    Case given{.inputs = {{scratch.path("in/data/" + (files.size() == 1 ? files[0].name : ""))}}};
    if (bytes.size() % 3 != 0)
        given.dataset.classCount = 3;
    repair(given, diagnoseAndRender(given, bytes.size()), 0, scratch.path("fixed"));
}

/// A rule file with its examples, or else the text of one template.
void ruleFile(std::string_view bytes) {
    if (bytes.starts_with('{')) {
        const test::Scratch scratch;
        scratch.write("rules.json", bytes);
        TextList problems;
        rules::RuleSet added;
        added.add(rules::readRuleFolder(scratch.path(), problems));
        rulepack::checkExamples(added);
        return;
    }
    const Fields scope{{"n", std::numeric_limits<std::int64_t>::min()},
                       {"x", 1e300},
                       {"s", std::string("2.3.1+cu121 猫")},
                       {"l", TextList{"a", "3", ""}}};
    try {
        const rules::Template parsed(bytes);
        parsed.asProse(scope);
        parsed.asCode(scope);
        parsed.asArguments(scope);
    } catch (const std::invalid_argument&) {
        return;
    }
}

} // namespace

const std::map<std::string_view, Target>& targets() {
    static const std::map<std::string_view, Target> all{{"binary", binary},
                                                        {"labels", labels},
                                                        {"rules", ruleFile},
                                                        {"script", script},
                                                        {"text", text}};
    return all;
}

} // namespace triage::fuzz

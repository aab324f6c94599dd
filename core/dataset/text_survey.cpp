#include "core/dataset/text_survey.h"

#include "core/dataset/folder.h"
#include "core/formats/compression.h"
#include "core/report/text.h"
#include "core/system/decode.h"

namespace triage::dataset {

TextInput::TextInput(const Source& source, std::string encoding)
    : m_source(source), m_encoding(std::move(encoding)) {
    constexpr std::size_t glance = 128 << 10;
    const auto start =
        Source::fromBytes(source.name(), std::string(source.bytes().substr(0, glance)));
    std::string head(asUtf8(start, m_encoding).bytes());
    if (const auto lastBreak = head.find_last_of("\r\n");
        source.bytes().size() > glance && lastBreak != std::string::npos)
        head.resize(lastBreak + 1);
    m_head = Source::fromBytes(source.name(), std::move(head));
}

Source TextInput::whole() const {
    return asUtf8(m_source, m_encoding);
}

std::string TextInput::fileName() const {
    return printable(baseName(m_source.name()));
}

std::string TextInput::stem() const {
    return std::filesystem::path(fileName()).stem().string();
}

bool TextInput::isNamedForLabels() const {
    return labelNameOf(stem()) >= LabelName::Kind || splitRoleOf(stem()) != SplitRole::None;
}

std::string TextInput::extension() const {
    return lowered(std::filesystem::path(fileName()).extension().string());
}

namespace {

std::optional<TextSurvey> readText(const Source& source, const Reading& reading) {
    const TextInput input(source, reading.encoding);
    for (const auto read : {readJson, readPathList, readTable}) {
        if (auto found = read(input, reading))
            return found;
    }
    return std::nullopt;
}

/// Logs are compressed too, and may be huge, so the name must promise a table, as "a.csv.gz" does.
std::optional<TextSurvey> readCompressed(const Source& source, const Reading& reading) {
    const auto inner = fs::path(source.name()).replace_extension();
    if (!hasAnyExtension(inner, {".csv", ".tsv", ".json", ".jsonl"}))
        return std::nullopt;
    const auto [text, whole] = formats::decompressed(source.renamed(inner.string()), reading.job);
    auto found = readText(text, reading);
    if (found && !whole && found->survey.status == ReadStatus::Complete)
        found->survey.stopAt("syntax", 1, printable(baseName(source.name())));
    if (found && !found->survey.labels.empty())
        found->survey.labels.front().writable = false;
    return found;
}

} // namespace

std::optional<TextSurvey> surveyText(const Source& source, const Reading& reading) {
    for (const auto read :
         {readYolo, readMasks, readClassFolders, readSampleFiles, readOtherFolder}) {
        if (auto found = read(source, reading))
            return found;
    }
    if (source.isFolder())
        return std::nullopt;
    return formats::compressionOf(source.bytes()).empty() ? readText(source, reading)
                                                          : readCompressed(source, reading);
}

} // namespace triage::dataset

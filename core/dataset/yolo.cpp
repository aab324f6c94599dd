#include "core/dataset/column.h"
#include "core/dataset/lines.h"
#include "core/dataset/yolo_places.h"

#include <algorithm>

namespace triage::dataset {
namespace {

constexpr int lineBits = 24;
constexpr std::int64_t lastLine = (1 << lineBits) - 1;

std::optional<DeclaredClasses> declaredIn(const YoloPlaces& places, Survey& survey) {
    if (places.config) {
        const auto& [file, count, names, base, folders] = *places.config;
        if (count && names && count != names)
            survey.facts.push_back({"dataset.yolo_counts",
                                    {{"nc", *count}, {"names", *names}},
                                    {{.text = shownFrom(places.root, file)}}});
        if (count || names)
            return DeclaredClasses{count ? *count : *names, printable(file.filename().string())};
    }
    if (std::error_code error; !places.config && fs::exists(places.root / "data.yaml", error))
        survey.stopAt("syntax", 1, "data.yaml");
    for (const auto& folder :
         {places.labelFolders.empty() ? places.root : places.labelFolders.front(), places.root}) {
        for (const std::string name : {"classes.txt", "obj.names", "classes.names"}) {
            const auto text = smallText(folder / name);
            std::int64_t count = 0;
            for (Lines lines(text ? text->bytes() : ""); lines.next();)
                ++count;
            if (count > 0)
                return DeclaredClasses{count, name};
        }
    }
    return std::nullopt;
}

/// Notes where the labels stand in `edits`, unless that is empty.
LabelSet countLabels(const YoloPlaces& places, Survey& survey, std::vector<LabelFile>& edits,
                     const Job& job) {
    LabelSet labels =
        countFiles(places.root, places.files, survey, job, [&](std::size_t index, Tally& tally) {
            const auto text = smallText(places.files[index]);
            for (Lines lines(text ? text->bytes() : ""); lines.next();) {
                const auto record =
                    static_cast<RecordId>(index) << lineBits | std::min(lines.number(), lastLine);
                addSpelled(tally, lines.line().substr(0, lines.line().find_first_of(" \t")), record,
                           text->bytes(), edits.empty() ? nullptr : &edits[index].spans);
            }
            return text.has_value();
        });
    labels.path = "*.txt[*][0]";
    labels.layout = Layout::Boxes;
    labels.writable = true;
    for (const auto& name : places.emptySplits)
        labels.splits.push_back({.name = name, .empty = true});
    labels.describe = [root = places.root, files = places.files](RecordId record) {
        return Evidence{
            .text = linePlace(shownFrom(root, files.at(record >> lineBits)), record & lastLine)};
    };
    labels.settle();
    return labels;
}

} // namespace

std::optional<TextSurvey> readYolo(const Source& source, const Reading& reading) {
    auto places = yoloPlacesOf(source);
    if (!places)
        return std::nullopt;
    TextSurvey found{.survey = {.format = "yolo"}};
    listYoloFiles(*places, reading.job);
    if (places->files.empty() && places->emptySplits.empty()) {
        found.survey.stopAt("no-label-files");
        return found;
    }
    found.root = places->root;
    for (std::size_t index = 0; reading.forRepair && index < places->files.size(); ++index)
        found.files.push_back({places->files[index]});
    LabelSet labels = countLabels(*places, found.survey, found.files, reading.job);
    labels.declared = declaredIn(*places, found.survey);
    labels.excerpt = places->labelFolders.empty();
    found.survey.labels.push_back(std::move(labels));
    if (reading.forRepair && places->config)
        found.files.push_back({places->config->file});
    return found;
}

Survey surveyLabelFiles(const fs::path& folder, const Job& job) {
    Survey survey;
    YoloPlaces places{.root = folder};
    std::vector<LabelFile> noEdits;
    addFilesUnder(folder, isYoloFileName, places.files, job);
    survey.labels.push_back(countLabels(places, survey, noEdits, job));
    return survey;
}

} // namespace triage::dataset

#include "core/dataset/choose.h"
#include "core/dataset/folder.h"
#include "core/dataset/text_survey.h"
#include "core/formats/skim.h"
#include "core/report/text.h"

#include <algorithm>

namespace triage::dataset {
namespace {

bool isDataFile(const std::string& file) {
    return hasAnyExtension(file, {".pt", ".pth", ".pkl", ".pickle", ".npz", ".mat"});
}

/// A file of one sample has one label, which in a file by itself would be a setting.
std::string loneLabelIn(const Structure& structure) {
    const Branches& fields = structure.root().children;
    const bool pair = fields.size() == 2 && !fields.front()->shape.empty();
    const auto found = std::ranges::find_if(fields, [&](const Branch* field) {
        return field->isLeaf() && field->isLone() &&
               (field->isNamed() ? labelNameOf(field->key) >= LabelName::Class : pair);
    });
    return found == fields.end() ? "" : (*found)->path;
}

/// Nothing unless the file is whole and has labels. They no longer describe their records.
std::optional<LabelSet> labelsOfFile(const std::string& file, Options options, const Job& job) try {
    const Job quiet{.stop = job.stop};
    const auto document = formats::skim(Source::open(file), quiet, namesSamples);
    if (!document || document->status() != ReadStatus::Complete)
        return std::nullopt;
    const Structure structure(document->root());
    const std::string lone = options.labelPath.empty() ? loneLabelIn(structure) : "";
    options.labelPath += lone;
    auto fields = chooseLabels(*document, structure, options, quiet);
    if (fields.empty() || fields.front().cutShort)
        return std::nullopt;
    LabelSet& labels = fields.front().labels;
    labels.describe = nullptr;
    if (!lone.empty())
        labels.choice = lone.starts_with('[') ? Choice::Position : Choice::Name;
    return std::move(labels);
} catch (const OpenError&) {
    return std::nullopt;
}

} // namespace

std::optional<TextSurvey> readSampleFiles(const Source& source, const Reading& reading) {
    const auto root = tidied(source.path());
    const auto glance = source.isFolder() ? glanceAt(root) : FileList();
    const auto dataFiles = std::ranges::count_if(glance, isDataFile);
    if (dataFiles < 2 || dataFiles * 2 <= std::ssize(glance) || std::ranges::any_of(glance, isLog))
        return std::nullopt;
    const auto first =
        labelsOfFile(*std::ranges::find_if(glance, isDataFile), reading.options, reading.job);
    // Checkpoints have counters whose values look like classes too.
    if (!first || first->choice == Choice::Values)
        return std::nullopt;

    TextSurvey found{.survey = {.format = "sample-files"}};
    FileList files;
    addFilesUnder(root, isDataFile, files, reading.job);
    // PyTorch Geometric keeps these two beside its graphs.
    std::erase_if(files, [](const std::string& file) {
        return baseName(file) == "pre_filter.pt" || baseName(file) == "pre_transform.pt";
    });
    Options sameField = reading.options;
    sameField.labelPath = first->path;
    LabelSet labels =
        countFiles(root, files, found.survey, reading.job, [&](std::size_t index, Tally& tally) {
            const auto own = labelsOfFile(files[index], sameField, reading.job);
            if (own)
                tally.addCounts(own->counts, static_cast<RecordId>(index));
            return own.has_value();
        });
    labels.path = first->path;
    labels.choice = first->choice;
    labels.dtype = first->dtype;
    labels.width = first->width;
    // What the values of one file suggest is settled anew for all.
    labels.layout = first->holdsClassIds() ? first->layout
                    : first->width > 0     ? Layout::Sequence
                                           : Layout::Single;
    labels.describe = describeFiles(root, std::move(files));
    labels.settle();
    found.survey.labels.push_back(std::move(labels));
    return found;
}

} // namespace triage::dataset

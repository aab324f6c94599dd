#include "core/dataset/mask_files.h"
#include "core/dataset/mask_image.h"
#include "core/system/regex.h"

#include <algorithm>

namespace triage::dataset {
namespace {

bool isLabelFile(const std::string& path) {
    static const Regex usual(
        R"((^|/)(annotations/[^/]+\.json|_annotations\.coco\.json|(train|labels)\.csv)$)");
    return usual.occursIn(path);
}

} // namespace

std::optional<TextSurvey> readOtherFolder(const Source& source, const Reading&) {
    const auto root = tidied(source.path());
    const auto files = source.isFolder() ? glanceAt(root) : FileList();
    if (std::ranges::none_of(files, isSample) || std::ranges::any_of(files, isLog))
        return std::nullopt;
    TextSurvey found{.survey = {.format = "samples"}};
    const auto shown = [&](const fs::path& file) { return shownFrom(root, file); };
    const auto isOtherMask = [&](const fs::path& file) {
        const auto folder = file.parent_path().lexically_relative(root.parent_path());
        return isSample(file) && !isMaskFormat(file) && namesMasks(folder.string());
    };
    if (const auto labels = std::ranges::find_if(files, isLabelFile, shown); labels != files.end())
        found.survey.stopAt("label-file", 0, shown(*labels));
    else if (const auto mask = std::ranges::find_if(files, isOtherMask); mask != files.end())
        found.survey.stopAt("mask-format", 0, shown(*mask));
    else
        return std::nullopt;
    return found;
}

} // namespace triage::dataset

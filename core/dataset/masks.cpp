#include "core/dataset/mask_files.h"
#include "core/dataset/mask_image.h"
#include "core/report/text.h"

#include <algorithm>
#include <format>

namespace triage::dataset {
namespace {

/// What became of one file, beyond its counts.
enum class Oddity : char { None, Grey, Coloured, TooLarge };

std::string scriptFor(const fs::path& root, const std::vector<fs::path>& folders,
                      const std::string& pattern) {
    TextList names;
    for (const auto& folder : folders)
        names.push_back(stringLiteral(folder.lexically_relative(root.parent_path()).string()));
    return std::format(R"(from pathlib import Path

import numpy as np
from PIL import Image

mapping = ...

for folder in [{}]:
    for path in Path(folder).rglob({}):
        image = Image.open(path)
        old = np.array(image)
        new = old.copy()
        for before, after in mapping.items():
            new[old == before] = after
        copy = Path("fixed_" + str(path))
        copy.parent.mkdir(parents=True, exist_ok=True)
        fixed = Image.fromarray(new)
        if image.mode == "P":
            fixed.putpalette(image.getpalette())
        fixed.save(copy))",
                       joined(names, ", "), stringLiteral(pattern));
}

void addOddities(const fs::path& root, const FileList& files, const std::vector<Oddity>& oddities,
                 Survey& survey) {
    const auto firstWith = [&](Oddity oddity) {
        const auto found = std::ranges::find(oddities, oddity);
        return found == oddities.end() ? "" : shownFrom(root, files[found - oddities.begin()]);
    };
    if (const auto huge = firstWith(Oddity::TooLarge); !huge.empty())
        survey.stopAt("pixels", MaskImage::mostPixels, huge);
    const auto coloured = std::ranges::count(oddities, Oddity::Coloured);
    if (const auto count = coloured + std::ranges::count(oddities, Oddity::Grey); count > 0) {
        const auto first = firstWith(coloured > 0 ? Oddity::Coloured : Oddity::Grey);
        survey.facts.push_back({"dataset.colour_masks",
                                {{"count", count},
                                 {"total", std::ssize(files)},
                                 {"first", first},
                                 {"coloured", coloured > 0}},
                                {{.text = first}}});
    }
}

} // namespace

std::optional<TextSurvey> readMasks(const Source& source, const Reading& reading) {
    if (source.path().empty() || (!source.isFolder() && !isMaskFormat(source.path())))
        return std::nullopt;
    const auto root = tidied(source.path());
    TextSurvey found{.survey = {.format = "masks"}};
    auto masks = findMasks(source, reading);
    if (!masks)
        return std::nullopt;

    auto& [folders, pattern, files] = *masks;
    std::vector<Oddity> oddities(files.size());
    LabelSet labels =
        countFiles(root, files, found.survey, reading.job, [&](std::size_t index, Tally& tally) {
            const MaskImage mask = readMaskFile(files[index]);
            if (mask.status == MaskImage::Status::TooLarge)
                oddities[index] = Oddity::TooLarge;
            else if (mask.severalChannels)
                oddities[index] = mask.coloured ? Oddity::Coloured : Oddity::Grey;
            if (mask.status == MaskImage::Status::Read && !mask.coloured)
                mask.addTo(tally, static_cast<RecordId>(index));
            return mask.status != MaskImage::Status::Damaged;
        });
    addOddities(root, files, oddities, found.survey);

    labels.path = folders.size() == 1 && folders.front() != root
                      ? shownFrom(root, folders.front() / pattern)
                      : pattern;
    labels.layout = Layout::Mask;
    labels.excerpt = !source.isFolder();
    // Pillow would drop the other pages of a TIFF file, and where on Earth it lies.
    const bool forPillow = hasAnyExtension(pattern, {".png", ".bmp"});
    labels.script = source.isFolder() && forPillow ? scriptFor(root, folders, pattern) : "";
    labels.describe = describeFiles(root, std::move(files));
    labels.settle();
    found.survey.labels.push_back(std::move(labels));
    return found;
}

} // namespace triage::dataset

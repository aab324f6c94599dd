#include "core/dataset/mask_files.h"

#include "core/dataset/mask_image.h"
#include "core/report/text.h"
#include "core/system/regex.h"

#include <algorithm>

namespace triage::dataset {
namespace {

/// Beside their class masks, VOC and Cityscapes keep instance masks and coloured previews.
bool isCompanion(const std::string& path) {
    static const Regex companion(
        "(?i)SegmentationObject|_instanceIds|_color\\.|visuali[sz]ation|panoptic");
    return companion.occursIn(path);
}

/// Photographs have many shades. Under a telling name, so may a mask that was blended.
bool looksLikeMask(const fs::path& file, bool named) {
    constexpr std::int64_t fewShades = 64;
    const MaskImage mask = readMaskFile(file);
    if (mask.status != MaskImage::Status::Read)
        return named;
    if (hasExtension(file, ".npy") && (!named || mask.values.shape.size() < 2))
        return false;
    Tally tally;
    mask.addTo(tally, 0);
    const auto counts = tally.counts();
    // Arrays of floats beside the labels are depths, heat maps or boxes.
    if (counts.fractions.count * 2 > counts.total() || counts.labels.empty())
        return false;
    if (std::max(mask.colours, std::ssize(counts.labels)) <= fewShades)
        return true;
    const auto commonest = std::ranges::max(counts.labels, {}, &LabelCount::count).count;
    return named && (!mask.severalChannels || commonest * 4 > mask.values.size());
}

/// The outermost folder under `root` that is named for masks.
std::optional<fs::path> maskFolderAbove(const fs::path& file, const fs::path& root) {
    fs::path folder = root;
    for (const auto& part : file.parent_path().lexically_relative(root)) {
        folder /= part;
        if (namesMasks(folder.filename().string()) && !isCompanion(part.string()))
            return folder;
    }
    return std::nullopt;
}

std::vector<fs::path> maskFoldersIn(const fs::path& root, const FileList& files) {
    std::vector<fs::path> folders;
    std::vector<fs::path> tried;
    for (const auto& file : files) {
        const auto folder = isMaskFormat(file) && !isCompanion(shownFrom(root, file))
                                ? maskFolderAbove(file, root)
                                : std::nullopt;
        if (!folder || std::ranges::contains(tried, *folder))
            continue;
        tried.push_back(*folder);
        if (looksLikeMask(file, true))
            folders.push_back(*folder);
    }
    if (!folders.empty() || files.empty())
        return folders;

    // Otherwise the folder itself must be named for masks, or hold nothing but masks.
    const bool named = namesMasks(root.filename().string());
    const auto isLoose = [&](const fs::path& file) {
        const auto folder = file.parent_path().lexically_relative(root).string();
        return isMaskFormat(file) && !isCompanion(file.filename().string()) &&
               (named || withoutSplit(folder).empty());
    };
    const auto first = std::ranges::find_if(files, isLoose);
    const bool mostly =
        std::ranges::count_if(files, isLoose) * 5 >= std::ssize(files) * (named ? 1 : 4);
    return mostly && looksLikeMask(*first, named) ? std::vector{root} : folders;
}

/// What tells masks from the files beside them: Cityscapes' ids for training, or such as "_mask".
std::string markAmong(const FileList& files) {
    for (const std::string mark : {"_labelTrainIds", "_mask", "_seg.nii", "-seg.nii", "_gt.nii"}) {
        const auto marked = std::ranges::find_if(files, [&](const fs::path& file) {
            return isMaskFormat(file) && file.filename().native().contains(mark);
        });
        if (marked != files.end() && looksLikeMask(*marked, true))
            return mark;
    }
    return {};
}

} // namespace

bool namesMasks(const std::string& name) {
    static const Regex masks(
        R"((?i)mask|label|annot|segmentation|ground.?truth|trimap|_manual|标签|标注|掩[码膜])"
        R"(|(^|[^a-z])(ann|anno|gt|gtfine|gtcoarse|seg|segs)([^a-z]|$))");
    return masks.occursIn(name);
}

std::optional<MaskFiles> findMasks(const Source& source, const Reading& reading) {
    const auto root = tidied(source.path());
    if (!source.isFolder()) {
        // One image is more often a screenshot of an error.
        const bool meant = reading.options.classCount ||
                           namesMasks((root.parent_path().filename() / root.filename()).string());
        return meant && looksLikeMask(root, true) ? std::optional(MaskFiles{.files = {root}})
                                                  : std::nullopt;
    }
    const auto glance = glanceAt(root);
    MaskFiles masks{maskFoldersIn(root, glance)};
    // In a folder of masks, every name counts; "_mask" matters only among photographs.
    auto mark = markAmong(glance);
    if (masks.folders.empty() && mark.empty())
        return std::nullopt;
    if (masks.folders.empty())
        masks.folders = {root};
    else if (mark != "_labelTrainIds" && masks.folders.front() != root)
        mark.clear();
    const auto wanted = [&](const std::string& file) {
        return isMaskFormat(file) && !isCompanion(file.substr(root.native().size())) &&
               baseName(file).contains(mark);
    };
    for (const auto& folder : masks.folders)
        addFilesUnder(folder, wanted, masks.files, reading.job);
    const auto ending = masks.files.empty() ? ".png" : fs::path(masks.files.front()).extension();
    masks.pattern = (mark.empty() ? "*" : '*' + mark + '*') + ending.string();
    return masks;
}

} // namespace triage::dataset

#pragma once

#include "core/dataset/folder.h"
#include "core/system/source.h"

namespace triage::dataset {

struct YoloConfig {
    fs::path file;
    std::optional<std::int64_t> classCount;
    std::optional<std::int64_t> nameCount;
    std::string base;
    TextList imageFolders;
};

/// Where a YOLO dataset keeps its things.
struct YoloPlaces {
    fs::path root;
    std::optional<YoloConfig> config;
    std::vector<fs::path> labelFolders;
    FileList files;
    TextList emptySplits;
};

/// From a glance at a folder, a `data.yaml` or one label file.
std::optional<YoloPlaces> yoloPlacesOf(const Source& source);

/// Adds the files in the label folders.
void listYoloFiles(YoloPlaces& places, const Job& job);

bool isYoloFileName(const std::string& file);

/// Label files are so small that mapping one costs more than reading it. Stops soon after `most`
/// bytes.
std::optional<Source> smallText(const std::string& file,
                                std::size_t most = static_cast<std::size_t>(-1));

} // namespace triage::dataset

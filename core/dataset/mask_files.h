#pragma once

#include "core/dataset/folder.h"
#include "core/dataset/text_survey.h"

namespace triage::dataset {

/// Where the masks of a dataset are.
struct MaskFiles {
    std::vector<fs::path> folders;
    std::string pattern = "*"; ///< Of the masks among the files in those folders.
    FileList files;
};

/// For a folder or one image; nothing, after a glance, if that holds no masks.
std::optional<MaskFiles> findMasks(const Source& source, const Reading& reading);

bool namesMasks(const std::string& name);

} // namespace triage::dataset

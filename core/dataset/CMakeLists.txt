triage_library(dataset
    SOURCES
        examine.cpp join.cpp repair.cpp new_file.cpp respell.cpp
        # One analysis for all formats
        alignment.cpp faults.cpp histogram.cpp judge.cpp names.cpp plausible.cpp range_faults.cpp
        survey.cpp tally.cpp
        # Binary files
        array_scan.cpp choose.cpp collect.cpp containers.cpp document_survey.cpp fields.cpp
        intervals.cpp items.cpp keyed_labels.cpp lengths.cpp metadata.cpp positions.cpp
        record_splits.cpp route.cpp script.cpp sparse.cpp structure.cpp subsets.cpp views.cpp
        # Text files
        column.cpp csv.cpp json.cpp json_records.cpp list_entry.cpp path_list.cpp table.cpp
        text_survey.cpp
        # Folders
        class_folders.cpp folder.cpp other_folders.cpp sample_files.cpp yolo.cpp yolo_places.cpp
        # Masks
        bmp_mask.cpp mask_files.cpp mask_image.cpp masks.cpp png_mask.cpp tiff_mask.cpp
    PUBLIC triage_formats triage_rules
    PRIVATE PkgConfig::Tiff PkgConfig::Yaml PNG::PNG Qt6::Core simdjson::simdjson Threads::Threads)

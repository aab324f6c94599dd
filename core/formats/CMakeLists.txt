triage_library(formats
    SOURCES
        # The value tree
        arena.cpp array.cpp document.cpp examine.cpp graph_shape.cpp layout.cpp memory_linux.cpp
        node.cpp tree.cpp
        # Pickles, and what their calls mean
        arrow.cpp escapes.cpp interpret.cpp joblib.cpp numpy.cpp pandas.cpp roles.cpp tensor.cpp
        unpickler.cpp
        # Containers
        archive.cpp compression.cpp foreign.cpp json_tensors.cpp legacy_file.cpp matlab_file.cpp
        npy_file.cpp open.cpp pickle_file.cpp zip_file.cpp
        # Relabelled copies
        label_bytes.cpp patch.cpp pickler.cpp relabel.cpp rewrite.cpp zip_writer.cpp
    PUBLIC triage_report triage_system
    PRIVATE LibArchive::LibArchive PkgConfig::Isal simdjson::simdjson)

triage_library(log
    SOURCES
        blocks.cpp clean.cpp context_fact.cpp error_fact.cpp examine.cpp excerpts.cpp incidents.cpp
        markers.cpp matcher.cpp native_frames.cpp notebook.cpp origin.cpp pieces.cpp prefixes.cpp
        python_frames.cpp spans.cpp survey.cpp survival.cpp text.cpp
    PUBLIC triage_rules
    PRIVATE triage_formats Qt6::Core Threads::Threads)

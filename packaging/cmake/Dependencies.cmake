# Unused, and Qt would find the system's, which puts /usr/include into a conda build.
set(CMAKE_DISABLE_FIND_PACKAGE_WrapVulkanHeaders ON)

# libtorch is found in app/runner alone, so that its flags and headers reach nothing else.
find_package(Qt6 6.4 REQUIRED COMPONENTS Core Concurrent Network Widgets Svg LinguistTools Test)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(LibArchive REQUIRED)
find_package(PNG REQUIRED)
find_package(simdjson REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(Elf REQUIRED IMPORTED_TARGET libelf)
pkg_check_modules(Isal REQUIRED IMPORTED_TARGET libisal)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(Seccomp REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(Tiff REQUIRED IMPORTED_TARGET libtiff-4)
pkg_check_modules(Yaml REQUIRED IMPORTED_TARGET yaml-cpp)

find_package(KF6SyntaxHighlighting QUIET)
if(KF6SyntaxHighlighting_FOUND)
    set(SYNTAX_HIGHLIGHTING KF6::SyntaxHighlighting)
else()
    # Release 5.103, built against Qt 6: see packaging/deps/syntax-highlighting.sh.
    set(QT_MAJOR_VERSION 6)
    find_package(KF5SyntaxHighlighting 5.103 REQUIRED)
    set(SYNTAX_HIGHLIGHTING KF5::SyntaxHighlighting)
endif()

triage_library(case_file
    SOURCES ${PROJECT_SOURCE_DIR}/core/triage/case_file.cpp
    PUBLIC triage_case
    PRIVATE Qt6::Core)

# One library, which the program and its tests share.
triage_library(gui
    SOURCES
        answer/answer.cpp
        answer/answer_view.cpp
        answer/excerpts.cpp
        answer/finding_card.cpp
        answer/notice_bar.cpp
        answer/slot.cpp
        answer/welcome_page.cpp
        base/controls.cpp
        base/dialogs.cpp
        base/focus.cpp
        base/language.cpp
        base/layouts.cpp
        base/look.cpp
        base/parts.cpp
        base/settings.cpp
        base/strings.cpp
        base/style.cpp
        base/syntax.cpp
        base/task.cpp
        base/text_block.cpp
        base/theme.cpp
        base/words.cpp
        case_commands.cpp
        drop_overlay.cpp
        editor.cpp
        environment/chain_view.cpp
        environment/environment_panel.cpp
        environment/gpu_view.cpp
        environment/monitor.cpp
        environment/remote_help.cpp
        evidence/dataset_page.cpp
        evidence/environment_page.cpp
        evidence/evidence_pane.cpp
        evidence/histogram.cpp
        evidence/line_layouts.cpp
        evidence/log_page.cpp
        evidence/log_search.cpp
        evidence/log_text.cpp
        evidence/log_view.cpp
        evidence/marked_scroll_bar.cpp
        evidence/model_page.cpp
        evidence/rank_filter.cpp
        evidence/table.cpp
        evidence/unread_page.cpp
        follower.cpp
        input_list.cpp
        main_window.cpp
        menus.cpp
        output_commands.cpp
        progress_strip.cpp
        recent_cases.cpp
        samples.cpp
        session.cpp
        workspace.cpp
        requests.h
    PUBLIC triage_case triage_case_file Qt6::Widgets
    PRIVATE triage_render Qt6::Svg ${SYNTAX_HIGHLIGHTING})
set_target_properties(triage_gui PROPERTIES AUTOMOC ON)
# The time goes inside Qt and core, so more optimisation here only slows the build.
target_compile_options(triage_gui PRIVATE -O1)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB icons CONFIGURE_DEPENDS ${resources}/icons/*.svg)
qt_add_resources(triage_gui look PREFIX / BASE ${resources} FILES ${icons})
# KSyntaxHighlighting looks here for a program's own definitions.
qt_add_resources(triage_gui syntax
    PREFIX /org.kde.syntax-highlighting/syntax-addons
    BASE ${resources}/syntax
    FILES ${resources}/syntax/traceback.xml)

set(translation ${resources}/translations/torchtriage_zh_CN.ts)
set(compiled ${CMAKE_CURRENT_BINARY_DIR}/torchtriage_zh_CN.qm)
add_custom_command(OUTPUT ${compiled}
    COMMAND Qt6::lrelease -silent ${translation} -qm ${compiled}
    DEPENDS ${translation})
qt_add_resources(triage_gui translations
    PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})
add_custom_target(update_translations
    COMMAND Qt6::lupdate -locations none -no-obsolete -I ${PROJECT_SOURCE_DIR}
        ${CMAKE_CURRENT_SOURCE_DIR} -ts ${translation})

triage_program(torchtriage-gui DESTINATION bin SOURCES main.cpp LIBRARIES triage_gui)
target_compile_definitions(torchtriage-gui PRIVATE TORCHTRIAGE_VERSION="${PROJECT_VERSION}")
add_dependencies(torchtriage-gui rule_pack)

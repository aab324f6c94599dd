triage_library(gui_driver SOURCES driver.cpp PUBLIC triage_gui Qt6::Test)
set_target_properties(triage_gui_driver PROPERTIES AUTOMOC ON)
target_compile_options(triage_gui_driver PRIVATE -O0)

triage_test(test_window_parts LIBRARIES triage_gui)
triage_test(test_window_logs LIBRARIES triage_gui_driver)
triage_test(test_window_cases LIBRARIES triage_gui_driver)
triage_test(test_window_storage LIBRARIES triage_gui_driver)
target_compile_definitions(test_window_storage PRIVATE RELEASED="${CMAKE_CURRENT_SOURCE_DIR}/released")
triage_test(test_window_access LIBRARIES triage_gui_driver triage_environment_test_support)
triage_fixtures(window fixtures.py)
triage_test(test_window_files LIBRARIES triage_gui_driver NEEDS torchtriage-runner FIXTURES window)
triage_test(test_window_environment
    LIBRARIES triage_gui_driver triage_environment_test_support FIXTURES window)

add_test(NAME window_translation
    COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/check_translation.sh $<TARGET_FILE:Qt6::lupdate>
        ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR}/updated.ts)

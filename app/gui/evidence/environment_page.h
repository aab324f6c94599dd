#pragma once

#include "app/gui/evidence/input_page.h"

class QTabWidget;

namespace triage::gui {

class Follower;
class LogPage;
class Requests;

/// An environment that is part of the case: this machine's, or another's report with its text.
class EnvironmentPage : public InputPage {
    Q_OBJECT
public:
    EnvironmentPage(Follower& follower, Requests& requests);

    void present(const std::shared_ptr<const Answer>& answer, int input) override;
    void reveal(const Evidence& evidence) override;

private:
    QTabWidget* m_tabs;
    LogPage* m_text;
    QWidget* m_overview = nullptr;
};

} // namespace triage::gui

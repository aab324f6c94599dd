#pragma once

#include "app/gui/evidence/input_page.h"

namespace triage::gui {

class Session;

/// Stands in for an input of which nothing could be made, and offers to take it out.
class UnreadPage : public InputPage {
    Q_OBJECT
public:
    explicit UnreadPage(Session& session);

    void present(const std::shared_ptr<const Answer>& answer, int input) override;

private:
    int m_input = 0;
};

} // namespace triage::gui

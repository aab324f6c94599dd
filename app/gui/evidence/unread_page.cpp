#include "app/gui/evidence/unread_page.h"

#include "app/gui/base/parts.h"
#include "app/gui/base/words.h"
#include "app/gui/session.h"

namespace triage::gui {

UnreadPage::UnreadPage(Session& session) {
    const auto remove = [this, &session] {
        // While the case is read again, its inputs may have moved.
        if (!session.diagnosis().isRunning())
            session.remove(m_input);
    };
    QVBoxLayout* layout = column(this, 12, 12);
    layout->addStretch(2);
    layout->addWidget(picture(iconFor(InputKind::Unknown), 32), 0, Qt::AlignCenter);
    layout->addWidget(label(tr("There is nothing to show."), "muted"), 0, Qt::AlignCenter);
    layout->addWidget(button(tr("Remove from the case"), remove), 0, Qt::AlignCenter);
    layout->addStretch(3);
}

void UnreadPage::present(const std::shared_ptr<const Answer>& /*answer*/, int input) {
    m_input = input;
}

} // namespace triage::gui

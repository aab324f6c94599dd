#include "app/gui/answer/notice_bar.h"

#include "app/gui/base/parts.h"
#include "app/gui/base/text_block.h"
#include "app/gui/requests.h"

namespace triage::gui {

NoticeBar::NoticeBar(Requests& requests) {
    column(this, 0, 0);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    connect(&requests, &Requests::tell, this, &NoticeBar::present);
    connect(&requests, &Requests::tellWithCode, this,
            [this](const QString& message, const QString& python) {
                present(message, {}, {});
                m_notice->layout()->addWidget(snippet(python, "python"));
            });
}

void NoticeBar::dismiss() {
    discard(std::exchange(m_notice, nullptr));
}

void NoticeBar::present(const QString& message, const QString& action,
                        const std::function<void()>& act) {
    dismiss();
    QHBoxLayout* line = row({new TextBlock(message)});
    if (!action.isEmpty()) {
        const auto accept = [this, act] {
            dismiss();
            act();
        };
        line->addWidget(button(action, accept, "primary"));
    }
    line->addWidget(iconButton("close", tr("Dismiss"), [this] { dismiss(); }));
    m_notice = panel("notice");
    m_notice->setAccessibleName(message);
    column(m_notice, 10, 8)->addLayout(line);
    layout()->addWidget(m_notice);
}

} // namespace triage::gui

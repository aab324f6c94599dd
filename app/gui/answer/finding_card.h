#pragma once

#include "app/gui/base/parts.h"

#include <memory>

namespace triage {
struct Finding;
}

namespace triage::gui {

struct Answer;
class Requests;
class Session;

/// One finding: what is wrong, where, how to fix it, and why we think so.
class FindingCard : public Panel {
    Q_OBJECT
public:
    /// The first finding is always open. Others open on a click.
    FindingCard(std::shared_ptr<const Answer> answer, int finding, Session& session,
                Requests& requests);

    const Finding& finding() const { return m_finding; }
    void setOpen(bool open);

Q_SIGNALS:
    void othersRequested();

protected:
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    QWidget* makeHeader();
    QWidget* makeBody();
    QLayout* makeBadges();
    QWidget* makeStep(int index);
    void addGrounds(QVBoxLayout* body);
    QWidget* makeSymptoms(const std::vector<int>& symptoms);

    std::shared_ptr<const Answer> m_answer;
    const Finding& m_finding;
    Session& m_session;
    Requests& m_requests;
    QWidget* m_header = nullptr;
    QWidget* m_body = nullptr;
    QAbstractButton* m_toggle = nullptr;
};

} // namespace triage::gui

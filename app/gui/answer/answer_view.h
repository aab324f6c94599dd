#pragma once

#include <QWidget>

#include <memory>

class QScrollArea;
class QVBoxLayout;

namespace triage {
struct Finding;
}

namespace triage::gui {

struct Answer;
class Requests;
class Session;

/// The findings, root cause first, with each symptom folded into its cause.
class AnswerView : public QWidget {
    Q_OBJECT
public:
    AnswerView(Session& session, Requests& requests);

private:
    void present();
    void presentWaiting();
    void addVerdict(QVBoxLayout* layout) const;
    void addCards(QVBoxLayout* layout, std::size_t from);
    void introduce(int input);
    bool reveal(const Finding* fault);
    void scrollTo(const QWidget* part);

    Session& m_session;
    Requests& m_requests;
    QScrollArea* m_area;
    std::shared_ptr<const Answer> m_shown;
};

} // namespace triage::gui

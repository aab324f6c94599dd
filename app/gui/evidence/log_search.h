#pragma once

#include "app/gui/base/task.h"
#include "app/gui/evidence/log_text.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace triage::gui {

class LogView;

/// The field that searches a log as the user types, and the steps from match to match.
class LogSearch : public QWidget {
    Q_OBJECT
public:
    explicit LogSearch(LogView& view);

    /// Searches it for the same words, without moving the view.
    void setLog(std::shared_ptr<const LogText> log);
    void clear();

private:
    void search(bool jump);
    void showMatches(std::shared_ptr<const Lines> matches, const QString& wanted);
    void step(int direction);

    LogView& m_view;
    QLineEdit* m_field;
    QLabel* m_count;
    Task m_searching;
    std::shared_ptr<const LogText> m_log;
    std::shared_ptr<const Lines> m_matches;
};

} // namespace triage::gui

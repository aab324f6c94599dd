#pragma once

#include "app/gui/base/task.h"
#include "app/gui/evidence/log_text.h"

#include <QComboBox>

namespace triage::gui {

/// Picks the lines of one rank. It is hidden unless several ranks speak in the log.
class RankFilter : public QComboBox {
    Q_OBJECT
public:
    RankFilter();

    /// Keeps the chosen rank if it can. `quoted` lines may name a rank that seldom speaks.
    void setLog(std::shared_ptr<const LogText> log, const Lines& quoted);
    const Task& filtering() const { return m_filtering; }

Q_SIGNALS:
    void filtered(const std::shared_ptr<const triage::gui::Lines>& lines); ///< Null for all.

private:
    void list(const std::set<int>& ranks);
    void filter();

    Task m_listing;
    Task m_filtering;
    std::shared_ptr<const LogText> m_log;
};

} // namespace triage::gui

#pragma once

#include "app/gui/evidence/log_text.h"

#include <QTextLayout>

#include <map>

namespace triage::gui {

/// A log's lines as they are drawn: cleaned, highlighted and wrapped. Those seen lately are kept.
class LineLayouts {
public:
    /// Valid until the next call.
    const QTextLayout& of(const LogText& log, std::int64_t line, int width);

    void setSearched(const QString& searched);
    void clear() { m_layouts.clear(); }

private:
    std::map<std::int64_t, QTextLayout> m_layouts;
    int m_width = 0;
    QString m_searched;
};

} // namespace triage::gui

#include "app/gui/evidence/rank_filter.h"

namespace triage::gui {

RankFilter::RankFilter() {
    setAccessibleName(tr("Rank"));
    setAccessibleDescription(accessibleName());
    setSizeAdjustPolicy(AdjustToContents);
    hide();
    connect(this, &QComboBox::currentIndexChanged, this, &RankFilter::filter);
}

void RankFilter::setLog(std::shared_ptr<const LogText> log, const Lines& quoted) {
    m_log = std::move(log);
    if (m_log) {
        m_listing.start([log = m_log, quoted](const Job& job) { return log->ranks(quoted, job); },
                        [this](const std::set<int>& ranks) { list(ranks); });
    } else {
        m_listing.cancel();
        list({});
    }
}

void RankFilter::list(const std::set<int>& ranks) {
    const bool several = ranks.size() > 1;
    if (!several && isHidden())
        return;
    const QVariant chosen = currentData();
    QSignalBlocker quiet(this);
    clear();
    addItem(tr("All ranks"));
    for (const int rank : several ? ranks : std::set<int>())
        addItem(tr("Rank %1").arg(rank), rank);
    setCurrentIndex(std::max(0, findData(chosen)));
    setVisible(several);
    quiet.unblock();
    filter();
}

void RankFilter::filter() {
    if (!currentData().isValid() || !m_log) {
        m_filtering.cancel();
        Q_EMIT filtered({});
        return;
    }
    m_filtering.start(
        [log = m_log, rank = currentData().toInt()](const Job& job) {
            return std::make_shared<const Lines>(log->linesOfRank(rank, job));
        },
        [this](const std::shared_ptr<const Lines>& lines) { Q_EMIT filtered(lines); });
}

} // namespace triage::gui

#include "app/gui/environment/chain_view.h"

#include "app/gui/base/parts.h"
#include "app/gui/base/text_block.h"
#include "app/gui/base/words.h"

namespace triage::gui {
namespace {

QWidget* linkView(const ChainLink& link, bool firstBroken) {
    QFrame* box = panel(firstBroken ? "before" : "");
    box->setObjectName(firstBroken ? "brokenLink" : "link");
    box->setAccessibleName(toQt(link.name) + ": " + wordFor(link.state));
    QLabel* state = picture(iconFor(link.state), 15);
    state->setToolTip(wordFor(link.state));

    auto* words = new Panel;
    QVBoxLayout* lines = column(words, 0, 1);
    QHBoxLayout* heading = row({new TextBlock(toQt(link.name))});
    if (firstBroken) {
        QLabel* verdict = label(QObject::tr("Breaks here"), "heading");
        verdict->setFixedHeight(verdict->fontMetrics().height());
        heading->addWidget(verdict);
    }
    lines->addLayout(heading);
    if (!link.detail.empty()) {
        lines->addWidget(new TextBlock(toQt(link.detail), firstBroken ? TextBlock::Tone::Body
                                                                      : TextBlock::Tone::Muted));
    }
    box->setLayout(hanging(state, words, 6));
    const int padding = firstBroken ? 6 : 3;
    box->layout()->setContentsMargins(8, padding, firstBroken ? 8 : 0, padding);
    return box;
}

} // namespace

QWidget* chainView(const std::vector<ChainLink>& chain) {
    auto* view = new Panel;
    QVBoxLayout* layout = column(view, 0, 2);
    const auto broken = std::ranges::find(chain, LinkState::Broken, &ChainLink::state);
    for (auto link = chain.begin(); link != chain.end(); ++link)
        layout->addWidget(linkView(*link, link == broken));
    return view;
}

} // namespace triage::gui

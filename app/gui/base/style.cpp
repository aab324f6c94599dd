#include "app/gui/base/style.h"

#include "app/gui/base/controls.h"
#include "app/gui/base/theme.h"

#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QScrollBar>
#include <QStyleOption>
#include <QToolButton>

#include <map>

namespace triage::gui {
namespace {

constexpr int qtIconGap = 4; ///< What a push button has allowed for in its size.

bool hasIcon(const QStyleOption* option) {
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
    return button && !button->icon.isNull();
}

const QStyleOptionToolButton* toolWithWords(const QStyleOption* option) {
    const auto* tool = qstyleoption_cast<const QStyleOptionToolButton*>(option);
    return tool && tool->toolButtonStyle == Qt::ToolButtonTextBesideIcon ? tool : nullptr;
}

} // namespace

Style::Style() : QProxyStyle("Fusion") {}

void Style::polish(QWidget* widget) {
    QProxyStyle::polish(widget);
    if (qobject_cast<QScrollBar*>(widget))
        widget->setAttribute(Qt::WA_OpaquePaintEvent, false);
    const Look look = lookOf(widget);
    if (look.ink.isValid()) {
        QPalette palette;
        palette.setColor(widget->foregroundRole(), look.ink);
        widget->setPalette(palette);
    }
    if (look.bold) {
        QFont font = widget->font();
        font.setWeight(QFont::DemiBold);
        widget->setFont(font);
    }
    if (!look.padding.isNull() && qobject_cast<QLabel*>(widget))
        widget->setContentsMargins(look.padding);
}

void Style::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                          const QWidget* widget) const {
    switch (element) {
    case PE_PanelButtonCommand:
        return paintButton(*painter, *option, widget);
    case PE_PanelButtonTool:
        return paintBox(*painter, option->rect, toolLook(*option));
    case PE_IndicatorCheckBox:
        return paintCheckBox(*painter, *option);
    case PE_PanelLineEdit:
        return paintBox(*painter, option->rect, fieldLook(*option));
    case PE_FrameTabWidget:
        return painter->fillRect(QRect(option->rect.topLeft(), QSize(option->rect.width(), 1)),
                                 colours().border);
    case PE_IndicatorDockWidgetResizeHandle:
        return painter->fillRect(option->rect, colours().border);
    case PE_PanelMenu:
        painter->fillRect(option->rect, colours().border);
        return painter->fillRect(option->rect.adjusted(1, 1, -1, -1), colours().surface);
    case PE_IndicatorArrowDown:
        // A tool button's menu needs no arrow in its corner.
        if (!qobject_cast<const QToolButton*>(widget))
            QProxyStyle::drawPrimitive(element, option, painter, widget);
        return;
    case PE_FrameFocusRect:
        // Buttons show their focus in their own outline.
        if (!qobject_cast<const QPushButton*>(widget) &&
            option->state.testFlag(State_KeyboardFocusChange))
            paintBox(*painter, option->rect, {.outline = colours().accent, .radius = 3});
        return;
    default:
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

void Style::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                        const QWidget* widget) const {
    const bool selected = option->state.testFlag(State_Selected);
    switch (element) {
    case CE_ShapedFrame:
        if (Look look = lookOf(widget); look.fill.isValid() || look.outline.isValid()) {
            look.outline = hasFocus(*option) ? colours().accent : look.outline;
            return paintBox(*painter, widget->rect(), look);
        }
        break;
    case CE_PushButtonLabel:
        if (const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
            button && widget)
            return paintButtonLabel(*painter, *button, *widget);
        break;
    case CE_ToolButtonLabel:
        if (const auto* tool = toolWithWords(option))
            return paintToolLabel(*painter, *tool);
        break;
    case CE_ComboBoxLabel:
        if (const auto* box = qstyleoption_cast<const QStyleOptionComboBox*>(option)) {
            QStyleOptionComboBox shortened = *box;
            const int room = subControlRect(CC_ComboBox, box, SC_ComboBoxEditField, widget).width();
            shortened.currentText =
                box->fontMetrics.elidedText(box->currentText, Qt::ElideRight, room - 2);
            return QProxyStyle::drawControl(element, &shortened, painter, widget);
        }
        break;
    case CE_ProgressBarGroove:
        return paintBox(*painter, option->rect, {.fill = colours().border, .radius = 3});
    case CE_ProgressBarContents:
        if (const auto* bar = qstyleoption_cast<const QStyleOptionProgressBar*>(option))
            return paintProgress(*painter, *bar);
        break;
    case CE_TabBarTabShape:
        return paintEdge(*painter, option->rect, selected ? 3 : 0, colours().accent);
    case CE_HeaderSection:
    case CE_HeaderEmptyArea:
    case CE_ToolBar:
        return paintEdge(*painter, option->rect, 1, colours().border);
    case CE_Splitter:
        return painter->fillRect(option->rect, colours().border);
    case CE_MenuBarEmptyArea:
        return;
    case CE_MenuBarItem:
        paintBox(*painter, option->rect, {.fill = selected ? colours().hover : QColor()});
        // NOLINTNEXTLINE(bugprone-parent-virtual-call): Fusion would rule a line under it.
        return QCommonStyle::drawControl(element, option, painter, widget);
    default:
        break;
    }
    QProxyStyle::drawControl(element, option, painter, widget);
}

void Style::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option,
                               QPainter* painter, const QWidget* widget) const {
    const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
    if (control != CC_ScrollBar || !bar)
        return QProxyStyle::drawComplexControl(control, option, painter, widget);
    if (bar->maximum > bar->minimum) {
        paintBox(*painter, scrollBarPart(*bar, SC_ScrollBarSlider).adjusted(3, 3, -3, -3),
                 {.fill = isHovered(*bar) ? colours().muted : colours().border, .radius = 3});
    }
}

QRect Style::subControlRect(ComplexControl control, const QStyleOptionComplex* option,
                            SubControl part, const QWidget* widget) const {
    const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
    return control == CC_ScrollBar && bar
               ? scrollBarPart(*bar, part)
               : QProxyStyle::subControlRect(control, option, part, widget);
}

QSize Style::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                              const QWidget* widget) const {
    if (type == CT_PushButton)
        return contents.grownBy(lookOf(widget).padding) +
               QSize(hasIcon(option) ? iconGap - qtIconGap : 0, 0);
    const QSize usual = QProxyStyle::sizeFromContents(type, option, contents, widget);
    switch (type) {
    case CT_ItemViewItem:
        return usual + QSize(4, 7);
    case CT_ToolButton:
        return usual + QSize(toolWithWords(option) ? toolPadding + 2 : 2, 2);
    case CT_HeaderSection:
        return usual + QSize(8, 6);
    case CT_ComboBox:
    case CT_LineEdit:
        return usual + QSize(0, 3);
    default:
        return usual;
    }
}

/// Fusion's own icons for these are black, in a dark theme too.
QIcon Style::standardIcon(StandardPixmap which, const QStyleOption* option,
                          const QWidget* widget) const {
    static const std::map<StandardPixmap, QString> ours = {{SP_ArrowBack, "left"},
                                                           {SP_ArrowForward, "right"},
                                                           {SP_FileDialogToParent, "up"},
                                                           {SP_FileDialogNewFolder, "new"},
                                                           {SP_LineEditClearButton, "close"}};
    return ours.contains(which) ? icon(ours.at(which))
                                : QProxyStyle::standardIcon(which, option, widget);
}

int Style::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                     QStyleHintReturn* details) const {
    return hint == SH_DialogButtonBox_ButtonsHaveIcons
               ? 0
               : QProxyStyle::styleHint(hint, option, widget, details);
}

int Style::pixelMetric(PixelMetric metric, const QStyleOption* option,
                       const QWidget* widget) const {
    switch (metric) {
    case PM_DockWidgetSeparatorExtent:
        return 1;
    case PM_ScrollBarExtent:
        return 12;
    case PM_MenuBarHMargin:
    case PM_ToolBarItemMargin:
    case PM_ToolBarItemSpacing:
        return 3;
    case PM_MenuButtonIndicator:
        return 0;
    case PM_MenuBarVMargin:
        return 1;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

} // namespace triage::gui

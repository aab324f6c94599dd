#include "core/model/loading_code.h"

#include "core/report/text.h"

#include <format>

namespace triage::model {

Code loadingCode(const formats::Document& document, const Part& part) {
    const auto path = stringLiteral(baseName(document.source().name()));
    const bool module = part.kind == Part::Kind::Module;
    const auto within = part.subscripts + (part.uncalled ? "()" : module ? ".state_dict()" : "");
    switch (document.format()) {
    case formats::Format::Safetensors:
        return {"from safetensors.torch import load_file\nstate = load_file(" + path + ")"};
    case formats::Format::TorchScript:
        return {"state = torch.jit.load(" + path + ", map_location=\"cpu\").state_dict()"};
    case formats::Format::Pt2:
        return {"state = torch.export.load(" + path + ").state_dict"};
    case formats::Format::Npz:
        return {"state = {k: torch.from_numpy(v) for k, v in numpy.load(" + path + ").items()}"};
    case formats::Format::Pickle:
        return {"state = pickle.load(open(" + path + ", \"rb\"))" + within};
    case formats::Format::Joblib:
        return {"state = joblib.load(" + path + ")" + within};
    default:
        return {std::format("state = torch.load({}, map_location=\"cpu\"{}){}", path,
                            module || part.inObject ? ", weights_only=False" : "", within)};
    }
}

std::string_view otherReaderOf(const formats::Document& document) {
    switch (document.format()) {
    case formats::Format::Pickle:
        return "pickle.load";
    case formats::Format::Joblib:
        return "joblib.load";
    case formats::Format::Npz:
        return "numpy.load";
    default:
        return {};
    }
}

} // namespace triage::model

#include "core/formats/document.h"
#include "tests/model/cases.h"

#include <QRandomGenerator>

using namespace triage;
using namespace triage::test;

namespace {

constexpr auto abortLog = "Process finished with exit code -1073740791 (0xC0000409)";

std::optional<Examination> examined(const Source& source, const model::Options& options = {}) {
    const auto document = formats::open(source, {});
    if (!document)
        return std::nullopt;
    return model::examine(*document, options, {rules::builtInVocabulary()});
}

std::optional<Examination> examined(std::string_view name, const model::Options& options = {}) {
    return examined(Source::open(fixture(name)), options);
}

} // namespace

/// What dropping a file shows, with nothing run.
class FilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void torchScript_data() {
        Rows rows;
        const QString list = "torchscript/model-tensor-list";
        rows.add("where_read.pt", list,
                 {"torch.index_select(rest, 0, index[0])", "index = rest[:, 0] < boxes[0, 0]"});
        rows.add("where_write.pt", list, {"x[low[0]] = 0.0", "low = x < 0.5"});
        rows.add("unbind_in_helper.pt", list, {"torch.unbind", "return x[parts]"});
        rows.add("collects.pt", list, {"torch.stack(sums).to(dtype=torch.float64)"});
        rows.add("mixes.pt", list, {"[float(x.sum()), 1.0]"});
        rows.add("keeps.pt", list, {"x[:, torch.stack(keep)]"});
        rows.add("roundabout.pt", QStringList(5, list).join(' '),
                 {"x[low[0]] = 0.0", "`.item()`", "torch.empty(0, dtype=torch.long)"});
        rows.add("remembers.pt", list, {"sums.append(cell.sum())"});
        rows.add("moves_in_loop.pt", "torchscript/model-baked-device", {"`cuda:2` is a constant"});
        rows.add("picks.pt", "torchscript/model-baked-batch", {"`[2]` in `arange`"});
        rows.add("per_channel.pt", "", {"traced"});
        rows.add("moves_on_request.pt", "", {});
        rows.add("moves.pt", "torchscript/model-baked-device", {"cuda:1"});
        rows.add("after_conv.pt", "torchscript/model-baked-batch", {"[2, -1]"});
        rows.add("token.pt", "torchscript/model-baked-batch", {"[2, 1, 4]"});
        rows.add("hidden.pt", "torchscript/model-baked-batch", {"[1, 2, 5]"});
        const QString loop = "torchscript/model-unrolled-loop";
        rows.add("indexed_loop.pt", loop, {"batch size at 2", "silently ignored"});
        rows.add("loop.pt", loop, {"batch size at 2", "any other size fails"});
        rows.add("time_loop.pt", loop, {"sequence length at 3"});
        rows.add("filling_loop.pt", loop, {"batch size at 2"});
        rows.add("square.pt", "", {"traced"});
        rows.add("slices.pt", loop, {"batch size at 2"});
        rows.add("pair.pt", "", {"traced"});
        rows.add("one_image.pt", "", {"traced"});
        rows.add("channels.pt", "", {"traced"});
        rows.add("attention_training.pt", "torchscript/model-training-mode", {"Dropout"});
        if (std::filesystem::exists(fixture("model_scripts/optimized.pt")))
            rows.add("optimized.pt", "torchscript/model-optimized-before-saving", {});
        rows.add("no_sources.pt", list,
                 {"code/__torch__", "torch.index_select(boxes, 0, index[0])"});
        rows.add("stub.pt", "torchscript/model-always-raises",
                 {"torch.jit.unused", "write_scripts.py"});
        rows.add("stub_by_default.pt", "torchscript/model-always-raises", {"default arguments"});
        rows.add("stub_for_some.pt", "", {"Some inputs lead to"});
        rows.add("training.pt", "torchscript/model-training-mode", {"bn, drop", "module.eval();"});
        rows.add("traced_training.pt", "torchscript/model-training-mode",
                 {"traced in training mode"});
        rows.add("always_drops.pt", "torchscript/model-training-mode", {"training=self.training"});
        rows.add("rows.pt", "torchscript/model-baked-batch", {"[2, 12]", "write_scripts.py"});
        rows.add("traced_gpu.pt", "torchscript/model-baked-device", {"cuda:0"});
        rows.add("on_gpu.pt", "torchscript/model-saved-on-gpu", {"cuda:0", "map_location"});
        rows.add("warps.pt", "torchscript/model-custom-operator", {"mine::warp"});
        rows.add("no_forward.pt", "torchscript/model-no-forward",
                 {"get_method(\"predict\")", "`encode, predict`"});
        rows.add("writes_on_load.pt", "torchscript/model-file-operator", {"torch.save"});
        rows.add("writes_by_alias.pt", "torchscript/model-file-operator", {"t.save"});
        rows.add("diverged.pt", "numerics/model-non-finite", {"fc.weight"});
        rows.add("legacy.pt", "torchscript/model-legacy-format", {"model.json"});
        rows.add("garbled.pt", "checkpoint/model-partly-checked", {"linear.py"});
        rows.add("recursive.pt", "checkpoint/model-partly-checked", {});

        rows.add("lookalikes.pt", "", {"scripted"});
        rows.add("net.pt", "", {"forward(x: Tensor) -> Tensor", "`fc`, with 10 outputs"});
        rows.add("encoder.pt", "", {"`words` has 50 rows", "`classifier`, with 3 outputs"});
        rows.add("traced.pt", "", {"traced"});
        rows.add("traced_encoder.pt", "", {"traced"});
        rows.add("traced_cpu.pt", "", {"on the CPU wherever it runs"});
        rows.add("frozen.pt", "", {"frozen", "with 10 outputs"});
        rows.add("frozen_conv_head.pt", "", {"with 13 outputs"});
        rows.add("window.pt", "", {"traced"});
        rows.add("frozen_encoder.pt", "", {"has 50 rows", "with 3 outputs"});
        if (std::filesystem::exists(fixture("model_scripts/quantized.pt")))
            rows.add("quantized.pt", "", {"qint8", "`fc`, with 10 outputs"});
        rows.add("mobile.ptl", "", {"mobile"});

        rows.add("where_read.pt", abortLog, list, {"rest[index]", "-1073740791"});
        rows.add("where_read.pt",
                 "RuntimeError: Input must be of ints, floats, or bools, got Tensor", list, {});
        rows.add("where_read.pt", "Aborted (core dumped)", list, {"rest[index]", "core dumped"});
        rows.add("net.pt", abortLog, "torchscript/model-abort", {"torch::rand({1, 3, 224, 224}"});
        rows.add("narrow.pt",
                 "RuntimeError: mat1 and mat2 shapes cannot be multiplied (1x16 and 100x10)",
                 "shape/model-linear-input", {"`fc` takes 100 features", "nn.Linear(16, 10)"});
        rows.add("net.pt",
                 "RuntimeError: mat1 and mat2 shapes cannot be multiplied (1x16 and 100x10)",
                 "shape/linear-input-size", {});
        rows.add("frozen_narrow.pt",
                 "RuntimeError: mat1 and mat2 shapes cannot be multiplied (1x16 and 100x10)",
                 "shape/model-linear-input", {"takes 100 features"});
        rows.add("traced_cpu.pt",
                 "RuntimeError: Expected all tensors to be on the same device, but found at least "
                 "two devices, cuda:0 and cpu!",
                 "torchscript/model-device-mismatch", {"write_scripts.py"});
    }

    void torchScript() {
        QFETCH(QString, files);
        QFETCH(QString, extra);
        verifyReport(diagnose(caseOf("model_scripts", files, extra)));
    }

    void checkpoints_data() {
        Rows rows;
        rows.add("plain.pth", "", {"A state_dict", "`fc`, with 10 outputs"});
        rows.add("legacy.pth", "", {"A state_dict"});
        rows.add("plain.safetensors", "", {"safetensors format", "`fc`, with 10 outputs"});
        rows.add("training.pth", "", {"[\"net_g\"]"});
        rows.add("optimizer.pth", "", {"optimizer's state"});
        rows.add("backbone.pth", "", {"`wte` has 50 rows"});
        if (std::filesystem::exists(fixture("model_checkpoints/net.pt2")))
            rows.add("net.pt2", "", {"torch.export.load"});

        const QString prefix = "checkpoint/model-key-prefix";
        rows.add("parallel.pth", prefix, {"removeprefix(\"module.\")"});
        rows.add(
            "both.pth", prefix,
            {"`module., _orig_mod.`", R"(k.replace("_orig_mod.", "").removeprefix("module."): v)"});
        rows.add("compiled_part.pth", prefix, {"`fc.weight` and finds `fc._orig_mod.weight`"});
        rows.add("parallel_parts.pth", "checkpoint/model-inner-prefix", {"`features.0.weight`"});
        rows.add("second_parallel.pth", prefix,
                 {"map_location=\"cpu\")[\"D\"]\nstate = {k.remove"});
        rows.add("rewrapped.pth", prefix,
                 {"FSDP", "expects `features.0.weight`", R"(removeprefix("module.module."))"});
        rows.add("snapshots.pth", "", {"state_dict under `[0]`"});
        rows.add("learner.pth", "checkpoint/model-weights-only", {"whole `Net` module"});
        rows.add("shadow.pth", "numerics/model-non-finite", {"ema.shadow_params[0]"});
        rows.add("pickled.pkl", "", {"with `pickle.load`"});
        rows.add("averaged.pth", "", {});
        rows.add("lazy.pth", "checkpoint/model-no-values checkpoint/model-weights-only",
                 {"`0.weight, 0.bias` are uninitialized"});
        rows.add("lone_nan.pt", "numerics/tensor-nan", {"2 of its 4096"});
        rows.add("loose_nan.pt", "numerics/tensor-nan", {"`['subject']`"});
        rows.add("sparse.pth", "numerics/model-non-finite", {"`fc.weight` holds NaN"});
        rows.add("empty.pth", "checkpoint/model-empty", {"nn.ModuleList"});
        rows.add("empty_entry.pth", "checkpoint/model-empty", {});
        rows.add("empty_beside.pth", "", {R"(["weights"])"});
        rows.add("lone_mask.pt", "", {});
        rows.add("uncalled.pth", "checkpoint/model-uncalled", {"[\"model\"]()"});
        rows.add("parameters.pth", "", {"list of parameters"});
        rows.add("bare_tensors.pth", "numerics/model-non-finite", {"pos_embed"});
        rows.add("meta.pth", "checkpoint/model-no-values", {"meta"});
        rows.add("bad_moments.pth", "numerics/model-non-finite", {"optimizer.state[0].exp_avg_sq"});
        rows.add("overflowed.pth", "numerics/model-non-finite", {"65504"});
        rows.add("values.pth", "numerics/model-non-finite",
                 {"7 tensors", "11 NaN and 0 infinite", "long.weight float32[1100003]: 3 NaN"});
        rows.add("module.pth", "checkpoint/model-weights-only",
                 {"whole `Net` module", "torch.nn.modules.conv.Conv2d"});
        rows.add("extras.pth", "checkpoint/model-weights-only",
                 {"argparse.Namespace", "add_safe_globals"});
        rows.add("own_names.pth", "numerics/model-non-finite", {"W1"});
        rows.add("history.pth", "checkpoint/model-weights-only",
                 {"`collections.defaultdict` cannot be filled"});
        rows.add("protocol3.pth", "checkpoint/model-weights-only", {"protocol 3"});
        rows.add("protocol4.pth", "checkpoint/model-weights-only", {"protocol 4"});
        rows.add("command.pth", "checkpoint/model-runs-commands", {"posix.system('touch"});
        rows.add("old_name.pth", "checkpoint/model-runs-commands", {"subprocess.run"});
        rows.add("python2_names.pkl", "checkpoint/model-runs-commands",
                 {"pickle.loads", "http.client.HTTPConnection"});
        rows.add("command.pkl", "checkpoint/model-runs-commands", {"posix.system"});

        const QString differ = "checkpoint/model-files-differ";
        rows.add("plain.pth legacy.pth", "", {"those of the other model"});
        rows.add("plain.pth backbone.pth", "", {});
        rows.add("plain.pth parallel.pth", differ, {R"({"module.": ""})"});
        rows.add("renamed.pth plain.pth", differ, {R"("body.": "features.")", R"("head.": "fc.")"});
        rows.add("wider.pth plain.safetensors", differ, {"fc.weight: [26, 4] ≠ [10, 4]"});

        const QString renamed = "checkpoint/model-renamed-keys";
        rows.add("parallel.log parallel.pth", prefix, {"DataParallel"});
        rows.add("training.log training.pth", "checkpoint/model-wrapped-keys", {"[\"net_g\"]"});
        rows.add("wrapper.log plain.pth", renamed, {"{\"\": \"module.\"}", "`model.module`"});
        rows.add("renamed.log renamed.pth", renamed,
                 {"\"body.\": \"features.\"", "\"head.\": \"fc.\"", "No key is left"});
        rows.add("holder.log parallel.pth", renamed, {"\"module.features.\": \"backbone.\""});
        const QString resized = "checkpoint/model-size-mismatch";
        rows.add("wider.log wider.pth", resized,
                 {"trained for 26 classes", "fc.weight: float32[26, 4]", "num_classes=26"});
        rows.add("grey.log training.pth", resized, {"takes 3 input channels", "[\"net_g\"]"});
        rows.add("grey.log parallel.pth", resized + " " + prefix, {"`module.features.0.weight`"});
        rows.add("wider.log second_wider.pth", resized, {"[26, 4]", R"("cpu")["D"])"});
        rows.add("words.log backbone.pth", resized, {"resize_token_embeddings(50)"});
        rows.add("wider.log plain.pth", "checkpoint/size-mismatch-head", {});
        rows.add("renamed.log backbone.pth", "checkpoint/missing-unexpected-keys", {});
        rows.add(
            "plain.pth",
            "RuntimeError: PytorchStreamReader failed locating file constants.pkl: file not found",
            "torchscript/model-wrong-file", {"torch.jit.script"});
        rows.add("training.pth", "KeyError: 'state_dict'", "checkpoint/model-entry-absent",
                 {"[\"net_g\"]"});
        rows.add("plain.pth", "TypeError: 'collections.OrderedDict' object is not callable",
                 "checkpoint/model-weights-as-model", {"load_state_dict(state)"});
        rows.add("module.pth", "TypeError: Expected state_dict to be dict-like, got <class 'Net'>.",
                 "checkpoint/model-module-as-weights", {".state_dict()"});
        rows.add("unet.pth", "", {"`outc`, with 5 outputs"});
        rows.add("tokens.pt lm.pth", "index-range/data-vocabulary", {"`encoder`"});
        rows.add("one_based.pt wider.pth", "label-range/data-one-based", {"`fc`", "26"});
        rows.add("tokens.pt backbone.pth", "index-range/data-vocabulary", {"`wte`", "63"});
    }

    void checkpoints() {
        QFETCH(QString, files);
        QFETCH(QString, extra);
        verifyReport(diagnose(caseOf("model_checkpoints", files, extra)));
        QVERIFY(!std::filesystem::exists(fixture("model_checkpoints/mark")));
    }

    void blamesTheUsersLine() {
        const auto finding = diagnose(caseOf("model_scripts", "where_read.pt")).findings.at(0);
        QVERIFY(finding.blame->file.ends_with("write_scripts.py"));
        QCOMPARE(std::to_string(*finding.blame->line),
                 fixtureText("model_scripts/faulty_line.txt"));
        QVERIFY(finding.blame->source.starts_with("boxes = rest[index]"));
        QVERIFY(finding.evidence.at(1).text.contains("torch.tensor(index, dtype=4)"));
        QVERIFY(finding.steps.at(0).before.starts_with("boxes = rest[index]"));
        QCOMPARE(std::ranges::count(finding.steps, Action::DryRun, &Step::action), 1);
    }

    void leavesDataAlone() {
        for (const std::string name :
             {"samples.pt", "features.pt", "records.pt", "tokens.pt", "transformed.pt"})
            QVERIFY2(!examined("model_checkpoints/" + name), name.c_str());
    }

    void findsNoHeadInABackbone() {
        QVERIFY(!model::classCount(*examined("model_checkpoints/backbone.pth")));
        QVERIFY(!model::classCount(*examined("model_checkpoints/detector.pth")));
        QVERIFY(!model::classCount(*examined("model_scripts/frozen_backbone.pt")));
        QVERIFY(!model::classCount(*examined("model_scripts/frozen_conv_backbone.pt")));
        QCOMPARE(model::classCount(*examined("model_checkpoints/wider.pth")), 26);
    }

    void describesTheModel() {
        std::size_t tensorsShownEarly = 0;
        const model::Options options{.onStructure = [&](const ModelOverview& early) {
            tensorsShownEarly = early.tensors.size();
        }};
        const auto overview = *examined("model_scripts/net.pt", options)->model;
        QCOMPARE(overview.modules.at(1).name + " " + overview.modules.at(1).type, "conv Conv2d");
        QCOMPARE(overview.tensors.at(0).shape, (std::vector<std::int64_t>{4, 3, 3, 3}));
        QCOMPARE(tensorsShownEarly, 9U);
        QVERIFY(overview.canDryRun);
        QCOMPARE(joined(examined("model_scripts/encoder.pt")->model->proposedInputs, " "),
                 "int64[1,16] int64[1,16]");
        QVERIFY(!examined("model_scripts/writes_on_load.pt")->model->canDryRun);
    }

    void proposesTheTracedExample() {
        if (!fixtureText("model_scripts/traced.pt").contains("traced_inputs.pkl"))
            QSKIP("This PyTorch does not keep the example.");
        QCOMPARE(examined("model_scripts/traced.pt")->model->proposedInputs,
                 TextList{"float32[2,3,8,8]"});
    }

    void checksAgainstATarget() {
        const auto newer = [](std::string_view name,
                              const std::string& prefix = fixtureText("model_scripts/prefix.txt")) {
            const auto facts = examined(name, {.targetPrefix = prefix})->facts;
            const auto found = std::ranges::find(facts, "model.too_new", &Fact::type);
            return found == facts.end() ? Fields() : found->fields;
        };
        QVERIFY(newer("model_scripts/encoder.pt").empty());
        QVERIFY(newer("model_scripts/newer.pt")["names"] == Value(TextList{"aten::flatten_v9"}));

        const Scratch libtorch;
        libtorch.write("lib/libtorch.so", "");
        libtorch.write("build-version", "1.4.0");
        libtorch.write("include/caffe2/serialize/inline_container.h",
                       "constexpr uint64_t kMaxSupportedFileFormatVersion = 0x1L;");
        QVERIFY(newer("model_scripts/net.pt", libtorch.path(""))["newest_format"] ==
                Value(std::int64_t{1}));
    }

    void allowListLetsPyTorchLoad() {
        const auto finding = diagnose(caseOf("model_checkpoints", "extras.pth")).findings.at(0);
        const auto result =
            python({"-c",
                    "import sys, torch\n"
                    "if not hasattr(torch.serialization, 'safe_globals'): sys.exit(77)\n" +
                        finding.steps.at(0).code + "\ntorch.load(sys.argv[1], weights_only=True)",
                    fixture("model_checkpoints/extras.pth")});
        if (result.status == 77)
            QSKIP("This PyTorch has no allow list.");
        QVERIFY2(result.status == 0, result.errors.c_str());
    }

    /// These two archives are stored uncompressed, so changes land in their code and pickles.
    void survivesChangedBytes() {
        QRandomGenerator random(1);
        int examinedCount = 0;
        for (const auto* name : {"model_scripts/no_sources.pt", "model_scripts/traced_gpu.pt"}) {
            const auto original = fixtureText(name);
            for (int round = 0; round < 500; ++round) {
                auto bytes = original;
                const auto size = static_cast<int>(bytes.size());
                for (int change = 0; change < 3; ++change)
                    bytes[random.bounded(size)] = original[random.bounded(size)];
                examinedCount += examined(Source::fromBytes("changed.pt", bytes)) ? 1 : 0;
            }
        }
        QVERIFY(examinedCount > 100);
    }
};

QTEST_GUILESS_MAIN(FilesTest)
#include "model_files_test.moc"

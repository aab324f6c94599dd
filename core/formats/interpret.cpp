#include "core/formats/interpret.h"

#include "core/formats/escapes.h"
#include "core/formats/layout.h"
#include "core/formats/numpy.h"
#include "core/formats/pandas.h"
#include "core/formats/tensor.h"

namespace triage::formats {

namespace {

Node fieldName(std::string_view spelling) {
    return NodeAccess::leaf(Kind::String, spelling.data());
}

// As SHORT_BINUNICODE.
const Node argsField = fieldName("\x8c\4args");
const Node keywordsField = fieldName("\x8c\6kwargs");
const Node itemsField = fieldName("\x8c\5items");
const Node stateField = fieldName("\x8c\5state");

bool hasSlots(Node state) {
    return state.is(Kind::Tuple) && state.size() == 2 && state.at(1).is(Kind::Dict) &&
           (state.at(0).is(Kind::Dict) || state.at(0).is(Kind::None));
}

/// An instance of a class that we do not know.
void readObject(Instance& instance, Tree& tree) {
    if (instance.entries)
        return adopt(instance, instance.entries);
    if (instance.items && !instance.state)
        return adopt(instance, instance.items);

    const Role role = roleOf(instance.callable);
    const bool onlyNamesClass =
        (role == Role::Reconstructor && instance.arguments.at(2).is(Kind::None)) ||
        (role == Role::NewObject && instance.arguments.size() == 1);
    std::vector<Node> pairs;
    const auto add = [&](Node key, Node value) { pairs.insert(pairs.end(), {key, value}); };
    const auto addAll = [&](Node dict) {
        for (std::size_t i = 0; i < dict.keys().size(); ++i)
            add(dict.keys()[i], dict.at(i));
    };
    if (instance.arguments.size() > 0 && !onlyNamesClass)
        add(argsField, instance.arguments);
    if (instance.keywords.size() > 0)
        add(keywordsField, instance.keywords);
    if (instance.items)
        add(itemsField, instance.items);

    Node fields = instance.state;
    if (!pairs.empty() || !fields.is(Kind::Dict)) {
        if (hasSlots(fields))
            std::ranges::for_each(fields.values(), addAll);
        else if (fields.is(Kind::Dict))
            addAll(fields);
        else if (fields)
            add(stateField, fields);
        fields = tree.dict(pairs);
    }
    adopt(instance, fields);
    instance.kind = Kind::Object;
    if (fields != instance.state)
        instance.source = {};
}

void readDict(Instance& instance, Tree& tree) {
    const Node first = instance.arguments.at(0);
    if (instance.entries || first.is(Kind::Dict))
        return adopt(instance, instance.entries ? instance.entries : first);
    // Python 2 passes an OrderedDict its items as a list of pairs.
    std::vector<Node> pairs;
    for (const Node pair : first.values())
        pairs.insert(pairs.end(), {pair.at(0), pair.at(1)});
    adopt(instance, tree.dict(pairs));
    instance.source = {};
}

void readSequence(Instance& instance, Kind kind, Tree& tree) {
    const Node given = instance.items ? instance.items : instance.arguments.at(0);
    const bool isSequence = given.is(Kind::List) || given.is(Kind::Tuple);
    adopt(instance, isSequence ? given : tree.sequence(kind));
    instance.kind = kind;
}

/// Before protocol 3, bytes are spelled as a call on text.
bool readBytes(Instance& instance, Tree& tree) {
    const Node given = instance.arguments.at(0);
    const std::string_view encoding = instance.arguments.at(1).text();
    if (given.is(Kind::String) && (encoding == "latin1" || encoding == "latin-1")) {
        char* bytes = tree.arena.allocate<char>(given.text().size());
        instance.text = {bytes, toLatin1(given.text(), bytes)};
        instance.source = given;
    } else if (instance.arguments.size() <= 1 && (!given || given.is(Kind::Bytes))) {
        adopt(instance, given);
    } else {
        return false;
    }
    instance.kind = Kind::Bytes;
    return true;
}

bool adoptIfContainer(Instance& instance, Node source) {
    if (!source.is(Kind::Bytes) && !source.is(Kind::String) && source.kind() < Kind::List)
        return false;
    adopt(instance, source);
    return true;
}

// The arguments are (class, type code, machine format, bytes); before protocol 3, (type code,
// list).
bool readTypedArray(Instance& instance, Tree& tree) {
    // From 2 on, each type has two formats: little-endian, then big-endian.
    constexpr std::string_view wide[] = {"uint16", "int16", "uint32",  "int32",
                                         "uint64", "int64", "float32", "float64"};
    const Node arguments = instance.arguments;
    if (arguments.at(1).is(Kind::List))
        return adoptIfContainer(instance, arguments.at(1));
    const std::uint64_t format = arguments.at(2).integer().value_or(-1);
    const Node bytes = arguments.at(3);
    if (format / 2 > std::size(wide) || !bytes.is(Kind::Bytes))
        return false;
    ArrayView view = *typeNamed(format > 1 ? wide[format / 2 - 1] : format ? "int8" : "uint8");
    view.origin = ArrayOrigin::Python;
    view.bigEndian = format > 1 && format % 2;
    layOut(view, {std::ssize(bytes.text()) / view.itemSize});
    attach(view, bytes.text());
    tree.makeArray(instance, std::move(view), bytes);
    return true;
}

/// Arrays lie far apart in a file, so waiting for each one's shape takes longer than reading it.
void prefetch(const Instance* instance) {
    if (!instance)
        return;
    const Node parts = instance->state ? instance->state : instance->arguments;
    __builtin_prefetch(NodeAccess::opcode(parts.at(0)));
    __builtin_prefetch(NodeAccess::opcode(parts.at(parts.size() - 1)));
}

bool readKnown(Instance& instance, const Reading& reading, const Storages& storages) {
    Tree& tree = reading.tree;
    if (instance.op == Op::BinPersId)
        return readPersistentId(instance, tree, storages);
    switch (const Role role = roleOf(instance.callable)) {
    case Role::DictType:
        readDict(instance, tree);
        return true;
    case Role::ListType:
    case Role::SetType:
        readSequence(instance, role == Role::SetType ? Kind::Set : Kind::List, tree);
        return true;
    case Role::BytesType:
    case Role::Encode:
        return readBytes(instance, tree);
    case Role::Reconstructor:
        instance.type = instance.arguments.at(0);
        return adoptIfContainer(instance, instance.arguments.at(2)) || readPandas(instance, tree);
    case Role::NewObject:
        instance.type = instance.arguments.at(0);
        return false;
    case Role::Identity:
        return adoptIfContainer(instance, instance.arguments.at(0));
    case Role::NumPyArray:
    case Role::NumPyBuffer:
    case Role::NumPyScalar:
        return readNumPy(instance, role, tree);
    case Role::TypedArray:
        return readTypedArray(instance, tree);
    case Role::JoblibArray:
        return adoptIfContainer(instance, instance.source);
    case Role::JoblibSideFile:
        throw Problem{Problem::Cause::External,
                      "joblib",
                      {},
                      std::string(instance.state.find("filename").text())};
    case Role::Tensor:
    case Role::TensorWithType:
    case Role::TensorSubclass:
    case Role::TensorOnDevice:
    case Role::MetaTensor:
    case Role::Parameter:
    case Role::EmbeddedStorage:
        return readTensor(instance, role, reading);
    case Role::Arrow:
        return readArrow(instance, tree);
    case Role::Pandas:
    case Role::Unknown:
        return readPandas(instance, tree); // Users subclass DataFrame.
    case Role::NumPyType:
        break;
    }
    return false;
}

} // namespace

void interpret(const Pickle& pickle, const Reading& reading, const Storages& storages) {
    const std::vector<Instance*>& instances = pickle.instances;
    for (std::size_t i = 0; i < instances.size(); ++i) {
        if (i % 4096 == 4095)
            reading.job.progress(1);
        if (constexpr std::size_t ahead = 12; i + ahead < instances.size())
            prefetch(instances[i + ahead]);
        Instance* instance = instances[i];
        if (!instance)
            continue;
        try {
            if (readKnown(*instance, reading, storages))
                continue;
        } catch (Problem& problem) {
            if (problem.part == "memory" || problem.part == "expansion")
                throw;
            // What the damage cut off is bound to look wrong.
            if (!pickle.problem)
                reading.tree.report(std::move(problem));
        }
        readObject(*instance, reading.tree);
    }
}

Node readPickle(Cursor& input, const Reading& reading, const Storages& storages) {
    const Pickle pickle = unpickle(input, reading);
    if (pickle.problem)
        throw Problem(*pickle.problem);
    interpret(pickle, reading, storages);
    return pickle.root;
}

} // namespace triage::formats

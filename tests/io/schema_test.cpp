// The end of docs/scene.schema.json is written from the tables of fields, so the two cannot disagree.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <rigid/character/fields.hpp>
#include <rigid/engine/model/saved_particles.hpp>
#include <rigid/fields.hpp>
#include <rigid/io/files.hpp>

#include <fstream>
#include <string>
#include <vector>

#include "support/catch.hpp"

using namespace rigid;

namespace {

template <class Def>
std::vector<std::string> properties_of();

std::string number_schema(FieldRange range) {
    std::string plain = R"({"type": "number")";
    if (range.lowest > -unlimited) plain += fmt::format(R"(, "minimum": {})", range.lowest);
    if (range.highest < unlimited) plain += fmt::format(R"(, "maximum": {})", range.highest);
    plain += '}';
    if (range.lowest > -unlimited && range.highest < unlimited) return plain;
    return fmt::format(R"({{"anyOf": [{}, {{"const": "{}unlimited"}}]}})", plain, range.highest < unlimited ? "-" : "");
}

/// Empty for what a scene file does not hold as a plain key.
template <class T>
std::string schema_of(FieldRange range) {
    if constexpr (std::is_same_v<T, bool>) {
        return R"({"type": "boolean"})";
    } else if constexpr (std::is_same_v<T, std::string>) {
        return R"({"type": "string"})";
    } else if constexpr (std::is_same_v<T, std::uint64_t>) {
        return R"({"$ref": "#/$defs/bits"})";
    } else if constexpr (std::is_same_v<T, std::uint8_t>) {
        return schema_of<int>({0, 255});
    } else if constexpr (std::is_same_v<T, int>) {
        return fmt::format(R"({{"type": "integer", "minimum": {:.0f}, "maximum": {:.0f}}})",
                           std::max<double>(range.lowest, INT32_MIN), std::min<double>(range.highest, INT32_MAX));
    } else if constexpr (std::is_same_v<T, float>) {
        return number_schema(range);
    } else if constexpr (std::is_same_v<T, Vec2>) {
        return fmt::format(R"({{"type": "array", "items": {}, "minItems": 2, "maxItems": 2}})", number_schema(range));
    } else if constexpr (HasNames<T> && !std::is_same_v<T, Simd>) {
        return fmt::format(R"({{"enum": ["{}"]}})", fmt::join(names_of(T{}), R"(", ")"));
    } else if constexpr (HasFields<T>) {
        return fmt::format(
            "{{\"type\": \"object\", \"additionalProperties\": false, \"properties\": {{\n        {}\n      }}}}",
            fmt::join(properties_of<T>(), ",\n        "));
    } else if constexpr (requires(T value) { value.has_value(); }) {
        return schema_of<typename T::value_type>(range);
    } else {
        return {};
    }
}

template <class Def>
std::vector<std::string> properties_of() {
    std::vector<std::string> lines;
    for_each_field<Def>([&]<class AnyField>(const AnyField& field) {
        const std::string schema = schema_of<typename AnyField::Type>(field.options.range);
        if (!schema.empty()) lines.push_back(fmt::format(R"("{}": {})", field.name, schema));
    });
    return lines;
}

template <class Def>
std::string definition(std::string_view name) {
    return fmt::format("    \"{}\": {{\"type\": \"object\", \"properties\": {{\n      {}\n    }}}}", name,
                       fmt::join(properties_of<Def>(), ",\n      "));
}

}  // namespace

TEST_CASE("the schema has the fields and ranges of the tables") {
    const std::string stored = io::read_file(RIGID_TESTS_DIR "/../docs/scene.schema.json").value();
    const std::vector definitions{definition<WorldDef>("WorldDef"),
                                  definition<Tuning>("Tuning"),
                                  definition<BodyDef>("BodyDef"),
                                  definition<MassData>("MassData"),
                                  definition<CharacterSettings>("CharacterSettings"),
                                  definition<ColliderDef>("ColliderDef"),
                                  definition<EdgeMaterial>("EdgeMaterial"),
                                  definition<TileKind>("TileKind"),
                                  definition<Wind>("Wind"),
                                  definition<RadialGravity>("RadialGravity"),
                                  definition<Water>("Water"),
                                  definition<DirectionalGravity>("DirectionalGravity"),
                                  definition<Damping>("Damping"),
                                  definition<JointDef>("JointDef"),
                                  definition<Range>("Range"),
                                  definition<Spring>("Spring"),
                                  definition<Motor>("Motor"),
                                  definition<ParticlesDef>("ParticlesDef"),
                                  definition<ParticleMaterial>("ParticleMaterial"),
                                  definition<Emitter>("Emitter"),
                                  definition<detail::SavedParticle>("Particle"),
                                  definition<detail::SavedSpring>("ParticleSpring")};
    const std::string expected = fmt::format("{}{}\n  }}\n}}\n", stored.substr(0, stored.find(R"(    "WorldDef": {)")),
                                             fmt::join(definitions, ",\n"));
    const bool up_to_date = stored == expected;
    if (!up_to_date) std::ofstream{"scene.schema.json", std::ios::binary} << expected;
    INFO("copy " << std::filesystem::absolute("scene.schema.json").string() << " over docs/scene.schema.json");
    CHECK(up_to_date);
}

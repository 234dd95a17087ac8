#include "report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace rigid::bench {
namespace {

double ratio(const Row& row) { return row.box2d.value_or(Measurement{}).step / row.ours.step; }

std::string_view verdict(const Row& row) {
    if (!row.ours.sound) return "-";
    if (!*row.ours.sound) return "UNSOUND";
    return row.box2d && row.box2d->sound == false ? "sound; Box2D is not" : "sound";
}

}  // namespace

std::string table_head(bool with_box2d) {
    std::string titles = fmt::format("| {:13} |", "scene");
    std::string rule = fmt::format("|{:-<15}|", "");
    const auto add_column = [&](std::string_view title) {
        titles += fmt::format(" {:>7} |", title);
        rule += "--------:|";
    };
    for (const char* title : {"broad", "narrow", "solver", "poses", "sweeps", "islands", "script", "step", "worst"})
        add_column(title);
    if (with_box2d) {
        add_column("Box2D");
        add_column("worst");
        add_column("ratio");
    }
    return titles + " result |\n" + rule + "--------|\n";
}

std::string table_row(const Row& row) {
    const StageTimes& stages = row.ours.stages;
    const std::array times{stages.broadphase,
                           stages.narrowphase,
                           stages.solver,
                           stages.finalize,
                           stages.sweeps,
                           stages.islands,
                           row.ours.step - stages.total,
                           row.ours.step,
                           std::ranges::max(row.ours.steps)};
    std::string text = fmt::format("| {:13} |", row.scene);
    for (const double time : times) text += fmt::format(" {:7.3f} |", time);
    if (row.box2d)
        text += fmt::format(" {:7.3f} | {:7.3f} | {:6.2f}x |", row.box2d->step, std::ranges::max(row.box2d->steps),
                            ratio(row));
    return text + fmt::format(" {:6} |\n", verdict(row));
}

std::string comparison(std::span<const Row> rows) {
    double logarithms = 0;
    for (const Row& row : rows) logarithms += std::log(ratio(row));
    const Row& least = *std::ranges::min_element(rows, {}, ratio);
    return fmt::format("Geometric mean: {:.2f}x Box2D's speed. Least: {:.2f}x, on {}.\n",
                       std::exp(logarithms / static_cast<double>(rows.size())), ratio(least), least.scene);
}

}  // namespace rigid::bench

#include "ui/pass_plot.h"

#include "ui/widgets.h"

#include <fmt/format.h>
#include <implot.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <span>
#include <string_view>

namespace gloam::ui {
namespace {

constexpr std::size_t kept_frames = 120;
/// Only so many, the slowest, are listed until the legend is unfolded.
constexpr std::ptrdiff_t short_legend = 6;

struct Series {
    std::string_view name;
    ImVec4 color;
    std::vector<double> ms; ///< One for each frame, oldest first.
    double mean_ms = 0;
};

/// Steps of the golden angle keep neighbours apart however many there are.
ImVec4 series_color(std::size_t index) {
    return ImColor::HSV(std::fmod(0.09F + (0.382F * static_cast<float>(index)), 1.0F), 0.5F, 0.88F);
}

/// In the newest frame's order, followed by the passes that no longer run.
std::vector<Series> by_pass(const std::deque<std::vector<PassTime>>& frames) {
    std::vector<Series> all;
    for (std::size_t frame = frames.size(); frame-- > 0;) {
        for (const PassTime& pass : frames[frame]) {
            auto series = std::ranges::find(all, pass.name, &Series::name);
            if (series == all.end()) {
                series = all.insert(series, {pass.name, series_color(all.size()), std::vector<double>(frames.size())});
            }
            series->ms[frame] += pass.gpu_ms;
            series->mean_ms += pass.gpu_ms / static_cast<double>(frames.size());
        }
    }
    return all;
}

/// Leaves room for all but the slowest few frames, so that one hitch does not flatten the rest.
double axis_top(std::span<const Series> all, std::size_t frames) {
    std::vector<double> totals(frames);
    for (const Series& series : all) {
        std::ranges::transform(totals, series.ms, totals.begin(), std::plus());
    }
    std::ranges::sort(totals);
    return std::max(totals[(frames - 1) * 9 / 10] * 1.3, 1e-3);
}

void draw_stack(std::span<const Series> all, std::size_t frames) {
    if (!ImPlot::BeginPlot("##passes", {-1, em(6.5F)}, ImPlotFlags_CanvasOnly | ImPlotFlags_NoInputs)) {
        return;
    }
    ImPlot::SetupAxes(nullptr, nullptr, ImPlotAxisFlags_NoDecorations, ImPlotAxisFlags_NoTickMarks);
    ImPlot::SetupAxisFormat(ImAxis_Y1, "%g ms");
    ImPlot::SetupAxesLimits(0, kept_frames - 1, 0, axis_top(all, frames), ImPlotCond_Always);

    std::vector<double> places(frames);
    std::iota(places.begin(), places.end(), static_cast<double>(kept_frames - frames));
    std::vector<double> below(frames);
    std::vector<double> above(frames);
    for (const Series& series : all) {
        std::ranges::transform(below, series.ms, above.begin(), std::plus());
        const IdScope id(series.name);
        ImPlot::SetNextFillStyle(series.color, 0.9F);
        ImPlot::PlotShaded("##pass", places.data(), below.data(), above.data(), static_cast<int>(frames));
        below.swap(above);
    }
    ImPlot::EndPlot();
}

void draw_legend(std::span<const Series> all) {
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    const ImGuiID unfolded = ImGui::GetID("legend");
    const bool lists_all = storage.GetBool(unfolded);
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, em(0.2F));
    for (const Series& series : all) {
        const auto is_slower = [&](const Series& other) { return other.mean_ms > series.mean_ms; };
        if (!lists_all && std::ranges::count_if(all, is_slower) >= short_legend) {
            continue;
        }
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        ImGui::GetWindowDrawList()->AddCircleFilled({corner.x + em(0.3F), corner.y + em(0.53F)}, em(0.28F),
                                                    ImGui::GetColorU32(series.color));
        ImGui::Indent(em(1));
        value_row(series.name, fmt::format("{:.2f} ms", series.mean_ms));
        ImGui::Unindent(em(1));
    }
    ImGui::PopStyleVar();
    if (std::ssize(all) > short_legend) {
        storage.SetBool(unfolded, heading("All passes", false, ImGui::GetColorU32(ImGuiCol_TextDisabled)));
    }
}

} // namespace

void PassPlot::add(const std::vector<PassTime>& passes) {
    if (passes.empty()) {
        return;
    }
    frames_.push_back(passes);
    if (frames_.size() > kept_frames) {
        frames_.pop_front();
    }
}

void PassPlot::draw() const {
    if (frames_.empty()) {
        paragraph("No frame has finished yet.", ImGuiCol_TextDisabled);
        return;
    }
    const std::vector<Series> all = by_pass(frames_);
    draw_stack(all, frames_.size());
    draw_legend(all);
}

} // namespace gloam::ui

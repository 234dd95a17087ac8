#include <rigid/engine/base/state_digest.hpp>

#include <algorithm>
#include <utility>

namespace rigid::inline v1::detail {

bool ListVisitor::add(std::string_view field_name, std::uint64_t digest) {
    items.push_back({current, digest});
    if (items.size() - 1 != wanted) return false;
    name = field_name;
    return true;
}

void ListVisitor::say(const std::string& words) { text += text.empty() ? words : ", " + words; }

std::optional<Mismatch> first_mismatch(const std::function<void(int, ListVisitor&)>& walk) {
    const auto list = [&](int world, std::size_t wanted) {
        ListVisitor visitor{wanted};
        walk(world, visitor);
        return visitor;
    };
    const auto left = list(0, ~std::size_t{0}).items, right = list(1, ~std::size_t{0}).items;
    const auto [in_a, in_b] = std::mismatch(left.begin(), left.end(), right.begin(), right.end());
    const bool a_ended = in_a == left.end(), b_ended = in_b == right.end();
    if (a_ended && b_ended) return std::nullopt;

    const auto position = static_cast<std::size_t>(in_a - left.begin());
    const ListVisitor a = list(0, position), b = list(1, position);
    if (!a_ended && !b_ended && in_a->subject == in_b->subject)
        return Mismatch{in_a->subject, true, true, a.name, a.text, b.text};

    // The low half of an id is its index, by which things are walked.
    const auto place = [](Subject thing) { return std::pair{thing.part, static_cast<std::uint32_t>(thing.id)}; };
    const bool a_has = b_ended || (!a_ended && place(in_a->subject) <= place(in_b->subject));
    return Mismatch{(a_has ? in_a : in_b)->subject, a_has, !a_has, a_has ? a.name : b.name};
}

}  // namespace rigid::inline v1::detail

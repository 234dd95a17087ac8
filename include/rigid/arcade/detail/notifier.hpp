// From events to listeners.
#pragma once

#include <rigid/arcade/detail/handles.hpp>
#include <rigid/arcade/detail/reporting.hpp>

#include <cstddef>
#include <cstdint>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

/// One round of calls. Any listener may edit the world, damage it or destroy it.
class Notifier {
public:
    Notifier(Engine& engine, Guard& guard) : engine_(engine), listeners_(*engine.listeners), guard_(guard) {
        listeners_.begin_round();
    }

    void before_step(float dt) { listeners_.call<void(float)>(guard_, Signal::BeforeStep, 0, dt); }

    void after_step(const LogMarks& from) {
        const Model& model = engine_.model;
        const EventLog& log = model.log;
        const std::size_t leavers = listeners_.removed_bodies(), lasting = model.touches.size();
        contacts(Signal::End, log.ended, from.ended, from.brief);
        contacts(Signal::Begin, log.begun, from.begun, log.begun.size());
        contacts(Signal::Hit, log.hits, from.hits, log.hits.size());
        for (std::size_t i = 0; i < lasting && wants(Signal::Stay); ++i) {
            if (model.touch_at(i).step != model.step_count) contact(Signal::Stay, Handles::touching(engine_, i));
        }
        contacts(Signal::End, log.ended, from.brief, log.ended.size());
        contacts(Signal::Crush, log.crushes, from.crushes, log.crushes.size());
        bodies(Signal::Moved, engine_.moved_now, 0);
        bodies(Signal::OutOfRange, log.out_of_range, from.out_of_range);
        if (wants(Signal::Step)) listeners_.call<void()>(guard_, Signal::Step, 0);
        listeners_.forget_bodies(leavers);
    }

private:
    [[nodiscard]] bool wants(Signal signal) const { return !engine_.damaged && listeners_.wants(signal); }

    /// To the world's listeners, then to those of each body.
    void contact(Signal signal, const ArcadeContact& contact) {
        using Signature = void(const ArcadeContact&);
        listeners_.call<Signature>(guard_, signal, 0, contact);
        listeners_.call<Signature>(guard_, signal, raw(contact.a.id()), contact);
        if (contact.b != ArcadeBody{} && signal != Signal::Crush)
            listeners_.call<Signature>(guard_, signal, raw(contact.b.id()), contact.seen_from(contact.b));
    }

    void contacts(Signal signal, const pmr::vector<Touch>& list, std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end && wants(signal); ++i) contact(signal, Handles::contact(engine_, list[i]));
    }

    void bodies(Signal signal, const pmr::vector<std::uint64_t>& list, std::size_t first) {
        for (std::size_t i = first; i < list.size() && wants(signal); ++i) {
            const ArcadeBody body = Handles::body(engine_, list[i]);
            listeners_.call<void(ArcadeBody)>(guard_, signal, 0, body);
            listeners_.call<void(ArcadeBody)>(guard_, signal, list[i], body);
        }
    }

    Engine& engine_;
    Listeners& listeners_;
    Guard& guard_;
};

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine

// No flow ever numbers a vehicle beyond `last_serial + waiting_to_enter`, as a request that is withdrawn uses up a
// serial. So a flow whose count is lost, because it was over or deleted, can go on from there and repeat no name.

#include <algorithm>

#include "traffic/demand.hpp"
#include "traffic/translation.hpp"
#include "traffic/transplant.hpp"

namespace crossway::traffic {
namespace {

/// What the earlier site knew of a flow of the later one.
struct Past {
  const Flow* flow = nullptr;
  const FlowProgress* progress = nullptr;
  bool is_to_come = false;  ///< It has never asked for a vehicle.
};

Table<FlowId, Past> pasts_of(const Traffic& from, const Traffic& to, const Counterparts& same) {
  Table<FlowId, Past> pasts(to.site->flows.size());
  for (std::size_t i = 0; i < from.flows_by_start.size(); ++i) {
    const FlowId id = from.flows_by_start[i];
    if (same.flows(id)) pasts[same.flows(id)] = {.flow = &from.site->flows[id], .is_to_come = i >= from.flows_begun};
  }
  for (const FlowProgress& progress : from.flows) {
    if (const FlowId id = same.flows(progress.flow)) pasts[id].progress = &progress;
  }
  return pasts;
}

void resume_flows(const Traffic& from, Traffic& to, const Table<FlowId, Past>& pasts) {
  const auto unused_number = static_cast<std::uint32_t>(from.last_serial + from.totals.waiting_to_enter);
  // Only a flow that has begun has a count, so any that may have been numbered before begins now, and waits.
  const auto has_begun = [&](FlowId id) {
    return !pasts[id].is_to_come || to.site->flows[id].periods.front().begin <= to.now() + 1e-9;
  };
  const auto last = std::ranges::find_if(to.flows_by_start | std::views::reverse, has_begun);
  to.flows_begun = static_cast<std::uint32_t>(last.base() - to.flows_by_start.begin());
  for (const FlowId id : std::span(to.flows_by_start).first(to.flows_begun)) {
    const std::vector<Period>& periods = to.site->flows[id].periods;
    const Past& past = pasts[id];
    FlowProgress progress{.requested = past.is_to_come ? 0 : unused_number};
    if (past.progress) progress = *past.progress;
    progress.flow = id;
    progress.period = period_due(periods, to.now());
    const bool goes_on =
        past.progress != nullptr && past.progress->period == progress.period && coincide(past.flow->periods, periods);
    if (!goes_on) progress.countdown.begin_period();
    if (progress.period < periods.size()) to.flows.push_back(progress);
  }
}

}  // namespace

void start_again(Traffic& to, const Counterparts& same, Request request) {
  const std::optional<Request> translated = translate(to, same, request);
  if (!translated) return;
  request = *translated;
  thread_local std::vector<LinkId> route;
  draw_journey(to, request, route);
  std::deque<Request>& queue = to.waiting[route.front()];
  queue.insert(std::ranges::upper_bound(queue, request.time, {}, &Request::time), request);
  ++to.totals.waiting_to_enter;
  ++to.totals.requested;
}

void transplant_demand(const Traffic& from, Traffic& to, const Counterparts& same) {
  to.singles_owed = from.singles_owed;
  to.totals = from.totals;
  to.totals.requested = to.totals.arrived + to.totals.removed;
  to.totals.running = to.totals.waiting_to_enter = 0;
  const Table<FlowId, Past> pasts = pasts_of(from, to, same);
  resume_flows(from, to, pasts);
  for (const auto& [link, requests] : from.waiting) {
    for (const Request& request : requests) {
      // The backlog of a rate that has been changed is owed no longer.
      const FlowId id = same.flows(request.flow);
      if (!request.flow || (id && coincide(from.site->flows[request.flow].periods, to.site->flows[id].periods)))
        start_again(to, same, request);
    }
  }
  to.fed = from.fed;
  for (const Request& request : from.expected) {
    if (const std::optional<Request> translated = translate(to, same, request)) to.expected.push_back(*translated);
  }
  to.last_serial =
      static_cast<std::uint32_t>(from.last_serial + from.totals.waiting_to_enter - to.totals.waiting_to_enter);
}

}  // namespace crossway::traffic

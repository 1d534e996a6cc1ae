#pragma once

#include "core/id.hpp"

namespace crossway {

using JunctionId = Id<struct JunctionTag>;
using LinkId = Id<struct LinkTag>;
using TrackId = Id<struct TrackTag>;
using SignalId = Id<struct SignalTag>;
using TypeId = Id<struct TypeTag>;
using FlowId = Id<struct FlowTag>;
using SizeId = Id<struct SizeTag>;
using WaypointId = Id<struct WaypointTag>;
using WalkwayId = Id<struct WalkwayTag>;
using CrossingId = Id<struct CrossingTag>;
using ObstacleId = Id<struct ObstacleTag>;
using WalkerGroupId = Id<struct WalkerGroupTag>;
using PropId = Id<struct PropTag>;
using CourseId = Id<struct CourseTag>;
using CarModelId = Id<struct CarModelTag>;
using CarId = Id<struct CarTag>;

}  // namespace crossway

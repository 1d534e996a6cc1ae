#include "edit/subject.hpp"

namespace crossway::edit {

Subject road_subject() { return {}; }

}  // namespace crossway::edit

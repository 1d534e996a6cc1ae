#include "edit/subject.hpp"

namespace crossway::edit {

Subject demand_subject() { return {}; }

}  // namespace crossway::edit

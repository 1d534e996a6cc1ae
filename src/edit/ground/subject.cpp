#include "edit/subject.hpp"

namespace crossway::edit {

Subject ground_subject() { return {}; }

}  // namespace crossway::edit

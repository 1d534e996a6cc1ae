#include "edit/subject.hpp"

namespace crossway::edit {

Subject path_subject() { return {}; }

}  // namespace crossway::edit

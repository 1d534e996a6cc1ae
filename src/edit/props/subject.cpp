#include "edit/subject.hpp"

namespace crossway::edit {

Subject prop_subject() { return {}; }

}  // namespace crossway::edit

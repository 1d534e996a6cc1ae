#include "edit/subject.hpp"

namespace crossway::edit {

Subject signal_subject() { return {}; }

}  // namespace crossway::edit

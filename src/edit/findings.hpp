#pragma once

#include <exception>
#include <vector>

#include "edit/model.hpp"
#include "edit/view.hpp"

namespace crossway::edit {

/// All that `crossway check` warns of, in its order, each with the place and the thing that it is about.
std::vector<Finding> findings_of(const Model& model);

/// The cause and the fix of a refused edit, with no file or line. `model` is the one that the edit left as it was.
Finding explain(const Model& model, const std::exception& error);

}  // namespace crossway::edit

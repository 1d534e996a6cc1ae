#include "edit/model.hpp"

#include "site/physical.hpp"

namespace crossway::edit {

Vec3 Model::on_ground(Vec2 point) const {
  return at_height(point, site->physical ? site->physical->terrain.height_at(point) : 0);
}

}  // namespace crossway::edit

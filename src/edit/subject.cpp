#include "edit/subject.hpp"

#include <format>

namespace crossway::edit {

void Edit::refuse_op() const {
  refuse(std::format("\"{}\" is not something that can be done to a {}", op, ref.kind), "select something else");
}

Field written(const Document& document, const KeyPath& entry, Field field) {
  const Value& value = document.get(entry.along(field.key));
  field.is_set = !value.is_nothing();
  if (field.is_set) field.value = value;
  return field;
}

void set_field(const Edit& edit, const KeyPath& entry) {
  edit.document->set(entry.along(edit.request["key"].text()), edit.request["value"]);
}

}  // namespace crossway::edit

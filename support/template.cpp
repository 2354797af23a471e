#include "support/template.hpp"

#include <kainjow/mustache.hpp>

#include "support/error.hpp"
#include "support/locations.hpp"

namespace roundfold {
namespace {

namespace mustache = kainjow::mustache;

mustache::data template_data(const Json& value) {
  if (value.is_null()) return mustache::data(false);
  if (value.is_boolean()) return mustache::data(value.get<bool>());
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number()) return value.dump();
  if (value.is_array()) {
    mustache::list list;
    for (const Json& element : value) list.push_back(template_data(element));
    return list;
  }
  mustache::object object;
  for (const auto& field : value.items()) object.emplace(field.key(), template_data(field.value()));
  return object;
}

}  // namespace

std::string fill_template(const fs::path& file, const Json& values) {
  mustache::mustache form(read_file(data_folder() / file));
  if (!form.is_valid()) throw ToolError(file.string() + ": " + form.error_message());
  if (file.filename().string().find(".html") == std::string::npos) {
    form.set_custom_escape([](const std::string& text) { return text; });
  }
  return form.render(template_data(values));
}

}  // namespace roundfold

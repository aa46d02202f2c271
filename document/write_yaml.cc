#include <yaml.h>

#include <cmath>

#include "document/diagnostic.h"
#include "document/scalar.h"
#include "document/text.h"
#include "document/write.h"

namespace sam {
namespace {

// Anything that starts like a number is quoted, because YAML readers disagree on those, and on dates.
bool NeedsQuotes(std::string_view text) {
  return text.empty() || Contains("0123456789+-.", text.substr(0, 1)) ||
         IsOneOf(text, {"=", "<<", "y", "Y", "n", "N"}) || !TypePlainScalar(text).IsString();
}

std::string PlainText(const Value& value) {
  if (value.IsNull()) return "null";
  if (!value.IsFloat()) return value.ScalarText();
  if (std::isnan(value.Float())) return ".nan";
  if (std::isinf(value.Float())) return value.Float() > 0 ? ".inf" : "-.inf";
  // YAML 1.1 reads `1e+20` as text.
  const std::string text = value.ScalarText();
  return Contains(text, ".") ? text : ReplaceAll(text, "e", ".0e");
}

class YamlWriter {
 public:
  YamlWriter() {
    if (yaml_emitter_initialize(&emitter_) == 0) throw std::bad_alloc();
    yaml_emitter_set_output(&emitter_, Collect, &text_);
    yaml_emitter_set_unicode(&emitter_, 1);
    yaml_emitter_set_width(&emitter_, -1);
  }
  YamlWriter(const YamlWriter&) = delete;
  YamlWriter& operator=(const YamlWriter&) = delete;
  ~YamlWriter() { yaml_emitter_delete(&emitter_); }

  std::string Write(const Value& root) {
    Emit(yaml_stream_start_event_initialize(&event_, YAML_UTF8_ENCODING));
    Emit(yaml_document_start_event_initialize(&event_, nullptr, nullptr, nullptr, 1));
    Node(root);
    Emit(yaml_document_end_event_initialize(&event_, 1));
    Emit(yaml_stream_end_event_initialize(&event_));
    return std::move(text_);
  }

 private:
  static int Collect(void* text, unsigned char* bytes, size_t size) {
    static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), size);
    return 1;
  }

  void Emit(int initialized) {
    if (initialized == 0 || yaml_emitter_emit(&emitter_, &event_) == 0) {
      throw InputError({}, "cannot write YAML: a value is not valid UTF-8");
    }
  }

  void Scalar(const std::string& text, yaml_scalar_style_t style) {
    Emit(yaml_scalar_event_initialize(&event_, nullptr, nullptr, reinterpret_cast<const yaml_char_t*>(text.c_str()),
                                      static_cast<int>(text.size()), 1, 1, style));
  }

  void String(const std::string& text) {
    if (Contains(text, "\n")) return Scalar(text, YAML_LITERAL_SCALAR_STYLE);
    Scalar(text, NeedsQuotes(text) ? YAML_SINGLE_QUOTED_SCALAR_STYLE : YAML_ANY_SCALAR_STYLE);
  }

  void Node(const Value& value) {
    if (value.IsMap()) {
      Emit(yaml_mapping_start_event_initialize(&event_, nullptr, nullptr, 1, YAML_BLOCK_MAPPING_STYLE));
      for (const Entry& entry : value.Entries()) {
        String(entry.key);
        Node(entry.value);
      }
      Emit(yaml_mapping_end_event_initialize(&event_));
    } else if (value.IsList()) {
      Emit(yaml_sequence_start_event_initialize(&event_, nullptr, nullptr, 1, YAML_BLOCK_SEQUENCE_STYLE));
      for (const Value& item : value.Items()) Node(item);
      Emit(yaml_sequence_end_event_initialize(&event_));
    } else if (value.IsString()) {
      String(value.Text());
    } else {
      Scalar(PlainText(value), YAML_PLAIN_SCALAR_STYLE);
    }
  }

  yaml_emitter_t emitter_{};
  yaml_event_t event_{};
  std::string text_;
};

}  // namespace

std::string ToYaml(const Value& value) { return YamlWriter().Write(value); }

}  // namespace sam

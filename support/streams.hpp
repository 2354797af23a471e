// Files and pipes of any size, in constant memory. The name "-" is standard input or output.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "support/descriptor.hpp"
#include "support/draft.hpp"
#include "support/files.hpp"

namespace roundfold {

inline constexpr std::size_t usual_chunk_bytes = 2 * mebibyte;

// Its calls throw InputError, and Interrupted.
class InputStream {
 public:
  explicit InputStream(const std::string& name);

  // For messages.
  [[nodiscard]] const std::string& name() const { return name_; }

  // Of what is left, if it is a file that tells.
  [[nodiscard]] std::optional<std::uint64_t> size() const;

  // Returns how many bytes it got, which is fewer only at the end.
  std::size_t fill(std::span<std::uint8_t> buffer);

  std::string read_all(std::uint64_t most_bytes);

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  Descriptor file_;
};

// A file appears, or replaces an older one, only on `commit`. Pipes and devices get each byte as it
// comes.
class OutputStream {
 public:
  // Throws InputError.
  explicit OutputStream(const std::string& name);

  // Both throw ToolError, and Interrupted.
  void write(std::span<const std::uint8_t> bytes);
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  Descriptor file_;
  std::optional<Draft> draft_;  // unless it is a pipe or a device
};

// Whether both name one regular file. "-" is standard input in the first, and output in the second.
bool is_same_file(const std::string& input, const std::string& output);

struct Chunk {
  // The last has at least this many bytes, unless it is the only one, and room to grow by as many.
  static constexpr std::size_t margin = 128;

  std::span<std::uint8_t> data;
  std::uint64_t offset;
  bool is_last;
};

// Calls `work` on each chunk in turn, and then writes what it has left in `data` to `output`, if
// there is one. All but the last have `chunk_bytes`. Reading and writing overlap the work.
void for_each_chunk(InputStream& input, std::size_t chunk_bytes,
                    const std::function<void(Chunk&)>& work, OutputStream* output = nullptr);

// Replaces each line of UTF-8 text, and keeps its end. An InputError gains the line's place.
void rewrite_lines(InputStream& input, OutputStream& output, std::size_t most_line_bytes,
                   const std::function<std::string(std::string_view)>& rewrite);

}  // namespace roundfold

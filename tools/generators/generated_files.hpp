// The files of the checkout that are written from the models.
#pragma once

#include "support/files.hpp"

namespace roundfold {

// The register map as SystemVerilog, C and Markdown, by their paths from the checkout.
FolderContent register_map_files();

namespace hpc::microcode {

// The SystemVerilog modules of both programs, each for either revision, by their files' names.
FolderContent listings();

}  // namespace hpc::microcode
}  // namespace roundfold

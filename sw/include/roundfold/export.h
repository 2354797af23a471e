// Marks what the shared library exports.
#pragma once

#define ROUNDFOLD_API __attribute__((visibility("default")))

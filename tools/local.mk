EXTRA_DIST += .clang-format .clang-tidy tools/lint

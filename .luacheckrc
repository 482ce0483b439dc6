-- Lint rules for the Neovim plugin and its tests.
std = 'luajit'
globals = { 'vim' }
max_line_length = 120
include_files = { 'editors/neovim/**/*.lua', 'tests/editors/**/*.lua' }

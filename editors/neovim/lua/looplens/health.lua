-- :checkhealth looplens
local server = require('looplens.server')

local M = {}

local PROBE_TIMEOUT_MS = 5000

local function check_program()
  local program, problem = server.program(), server.why_missing()
  if problem then
    return vim.health.error(problem)
  end
  if not program then
    return vim.health.info('The server is started by a function of yours.')
  end
  local probe = vim.system({ program, '--version' }, { text = true }):wait(PROBE_TIMEOUT_MS)
  if probe.code == 0 and vim.startswith(probe.stdout, 'looplens') then
    vim.health.ok(('%s (%s)'):format(vim.trim(probe.stdout), vim.fn.exepath(program)))
  else
    vim.health.error(('"%s --version" did not answer as looplens does.'):format(program), server.INSTALL_ADVICE)
  end
end

function M.check()
  vim.health.start('looplens')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('looplens needs Neovim 0.11 or later.')
  end
  check_program()
  local clients = server.clients()
  for _, client in ipairs(clients) do
    vim.health.ok(('Running for %s'):format(client.root_dir or 'files outside any project'))
  end
  if #clients == 0 then
    vim.health.info('Not running. It starts for: ' .. table.concat(vim.lsp.config.looplens.filetypes, ', '))
  end
  vim.health.info('Log: ' .. vim.lsp.log.get_filename())
end

return M

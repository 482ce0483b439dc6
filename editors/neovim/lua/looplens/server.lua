-- The server's life: finding it, restarting it, and telling the user when it is down.
local M = {}

local STOP_TIMEOUT_MS = 2000
local SIGTERM = 15

M.INSTALL_ADVICE = "Put looplens on PATH, or name it with vim.lsp.config('looplens', { cmd = { PATH, 'lsp' } })."

---@param message string
---@param level? integer
function M.notify(message, level)
  vim.notify('looplens: ' .. message, level or vim.log.levels.WARN)
end

---@param bufnr? integer Only the clients attached to this buffer.
---@return vim.lsp.Client[]
function M.clients(bufnr)
  return vim.lsp.get_clients({ name = 'looplens', bufnr = bufnr })
end

---@return string? program Nil when `cmd` is a function.
function M.program()
  local cmd = vim.lsp.config.looplens.cmd
  return type(cmd) == 'table' and cmd[1] or nil
end

---@return string? problem
function M.why_missing()
  local program = M.program()
  if program and vim.fn.executable(program) == 0 then
    return ('cannot find the server "%s". %s Then run :Looplens restart.'):format(program, M.INSTALL_ADVICE)
  end
end

function M.warn_if_missing()
  local problem = M.why_missing()
  if problem then
    vim.notify_once('looplens: ' .. problem, vim.log.levels.WARN)
  end
end

---@param code integer
---@param signal integer
function M.on_exit(code, signal)
  if code ~= 0 or (signal ~= 0 and signal ~= SIGTERM) then
    vim.schedule(function()
      M.notify('the server crashed. Run :Looplens restart; :checkhealth looplens shows where its log is.')
    end)
  end
end

function M.restart()
  local problem = M.why_missing()
  if problem then
    return M.notify(problem)
  end
  for _, client in ipairs(M.clients()) do
    client:stop(true)
  end
  vim.wait(STOP_TIMEOUT_MS, function()
    return #M.clients() == 0
  end)
  -- This is the event on which Neovim starts the enabled servers.
  vim.cmd.doautoall('nvim.lsp.enable FileType')
end

---@param uri string
function M.file_changed(uri)
  local changes = { { uri = uri, type = vim.lsp.protocol.FileChangeType.Changed } }
  for _, client in ipairs(M.clients()) do
    client:notify('workspace/didChangeWatchedFiles', { changes = changes })
  end
end

--- Changes settings in the running servers and in those that start later.
---@param changes table
function M.configure(changes)
  local settings = { looplens = changes }
  vim.lsp.config('looplens', { settings = settings })
  for _, client in ipairs(M.clients()) do
    client.settings = vim.tbl_deep_extend('force', client.settings, settings)
    client:notify('workspace/didChangeConfiguration', { settings = client.settings })
  end
end

return M

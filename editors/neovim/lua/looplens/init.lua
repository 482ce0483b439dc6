-- What the plugin does in a buffer: hints, lenses, and the server's own requests.
local server = require('looplens.server')

local M = {}

---@class looplens.Target
---@field kind 'program'|'function'|'event'
---@field position lsp.Position

---@param bufnr integer
---@return vim.lsp.Client?
local function attached_client(bufnr)
  local client = server.clients(bufnr)[1]
  if not client then
    server.notify(server.why_missing() or 'not attached to this buffer. See :checkhealth looplens.')
  end
  return client
end

---@param name 'status'|'orders'|'trace'|'focus'
---@param bufnr integer
---@param target? looplens.Target
---@param on_result? fun(result: any)
local function request(name, bufnr, target, on_result)
  local client = attached_client(bufnr)
  if not client then
    return
  end
  local params = { textDocument = { uri = vim.uri_from_bufnr(bufnr) }, target = target }
  client:request('looplens/' .. name, params, function(failure, result)
    if failure then
      server.notify(failure.message)
    elseif on_result then
      on_result(result)
    end
  end, bufnr)
end

---@param kind 'program'|'function'
---@return looplens.Target?
function M.target_at_cursor(kind)
  local client = attached_client(0)
  return client and { kind = kind, position = vim.lsp.util.make_position_params(0, client.offset_encoding).position }
end

--- Shows a target's orders or trace in a split, and has the hints number it.
---@param view 'orders'|'trace'
---@param bufnr integer
---@param target looplens.Target
function M.show(view, bufnr, target)
  request(view, bufnr, target, function(result)
    request('focus', bufnr, target.kind ~= 'program' and target or nil)
    require('looplens.output').show(view, result.text)
  end)
end

---@param target looplens.Target
function M.show_runtime(target)
  request('status', vim.api.nvim_get_current_buf(), target, function(status)
    local text = status and ('%s (%s)'):format(status.label, status.reason) or 'there is no program here.'
    server.notify(text, vim.log.levels.INFO)
  end)
end

---@param bufnr integer
local function enable_lenses(bufnr)
  if vim.lsp.codelens.enable then
    return vim.lsp.codelens.enable(true, { bufnr = bufnr })
  end
  -- Neovim 0.11 does not keep lenses fresh by itself.
  local function refresh()
    vim.lsp.codelens.refresh({ bufnr = bufnr })
  end
  vim.api.nvim_create_autocmd({ 'TextChanged', 'InsertLeave' }, {
    group = vim.api.nvim_create_augroup('looplens.lenses.' .. bufnr, {}),
    buffer = bufnr,
    callback = refresh,
  })
  refresh()
end

---@param bufnr integer
function M.on_attach(bufnr)
  require('looplens.hints').refresh_when_shown(bufnr)
  if vim.g.looplens_hints ~= false then
    vim.lsp.inlay_hint.enable(true, { bufnr = bufnr })
  end
  if vim.g.looplens_lenses ~= false then
    enable_lenses(bufnr)
  end
end

return M

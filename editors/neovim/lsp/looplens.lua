-- How Neovim starts the looplens server. Override any field with vim.lsp.config('looplens', { ... }).

---@type vim.lsp.Config
return {
  cmd = { 'looplens', 'lsp' },
  filetypes = { 'javascript', 'javascriptreact', 'typescript', 'typescriptreact', 'markdown', 'html' },
  root_markers = { 'looplens.toml', 'package.json', '.git' },
  before_init = function(params, config)
    local settings = vim.tbl_get(config, 'settings', 'looplens')
    if settings and not vim.tbl_isempty(settings) then
      params.initializationOptions = settings
    end
  end,
  on_exit = function(code, signal)
    require('looplens.server').on_exit(code, signal)
  end,
  handlers = {
    ['workspace/inlayHint/refresh'] = function(...)
      return require('looplens.hints').on_refresh(...)
    end,
    ['textDocument/inlayHint'] = function(...)
      return require('looplens.hints').on_hints(...)
    end,
  },
  commands = {
    ['looplens.showTimeline'] = function(command, context)
      require('looplens').show('orders', context.bufnr, command.arguments[2])
    end,
  },
}

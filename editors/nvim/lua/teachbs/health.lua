local M = {}

function M.check()
  local health = vim.health
  health.start("teachbs")
  if vim.fn.has("nvim-0.11") == 0 then
    return health.error("TeachBS needs Neovim 0.11 or later")
  end
  local command = vim.lsp.config.teachbs.cmd[1]
  if vim.fn.executable(command) == 1 then
    health.ok(vim.trim(vim.fn.system({ command, "--version" })) .. " at " .. vim.fn.exepath(command))
  else
    health.error(command .. " was not found", "Run `pipx install .` in a TeachBS checkout, or set `cmd` with vim.lsp.config.")
  end
  if #vim.lsp.get_clients({ name = "teachbs" }) > 0 then
    health.ok("The server is running")
  else
    health.warn("The server is not running", "Call vim.lsp.enable('teachbs'), then open a Markdown or text file.")
  end
  for uri, status in pairs(require("teachbs").statuses()) do
    if status.state == "error" then
      health.error(uri .. ": " .. status.message)
    end
  end
end

return M

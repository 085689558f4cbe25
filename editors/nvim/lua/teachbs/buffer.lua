local M = {}

---@return vim.lsp.Client?
function M.client(buffer)
  return vim.lsp.get_clients({ name = "teachbs", bufnr = buffer })[1]
end

--- The lines of a buffer that are on screen, as the parameters of `teachbs/visible` and `teachbs/scores`.
function M.view(buffer)
  local window = vim.fn.bufwinid(buffer)
  if window == -1 then
    return nil
  end
  return {
    uri = vim.uri_from_bufnr(buffer),
    range = {
      start = { line = vim.fn.line("w0", window) - 1, character = 0 },
      ["end"] = { line = vim.fn.line("w$", window), character = 0 },
    },
  }
end

return M

local buffers = require("teachbs.buffer")

local M = { enabled = false }

local namespace = vim.api.nvim_create_namespace("teachbs.heat_map")
local tints = {
  light = { "#fdf3dc", "#fde3b4", "#fbc69a", "#f7a399" },
  dark = { "#37311f", "#52421d", "#6d421f", "#83322c" },
}
local pending = {}

local function paint(buffer, client, scores)
  for level, tint in ipairs(tints[vim.o.background]) do
    vim.api.nvim_set_hl(0, "TeachBSHeat" .. level, { bg = tint, default = true })
  end
  local function place(position)
    local line = vim.api.nvim_buf_get_lines(buffer, position.line, position.line + 1, false)[1] or ""
    return position.line, vim.str_byteindex(line, client.offset_encoding, position.character, false)
  end
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  for _, sentence in ipairs(scores.sentences) do
    for _, word in ipairs(sentence.words) do
      if word.heat > 0 then
        local row, column = place(word.range.start)
        local end_row, end_column = place(word.range["end"])
        vim.api.nvim_buf_set_extmark(buffer, namespace, row, column, {
          end_row = end_row, end_col = end_column, hl_group = "TeachBSHeat" .. word.heat, strict = false,
        })
      end
    end
  end
end

function M.refresh(buffer)
  local client, view = buffers.client(buffer), buffers.view(buffer)
  if not (M.enabled and client and view) then
    return
  end
  if pending[buffer] then
    client:cancel_request(pending[buffer])
  end
  local tick = vim.b[buffer].changedtick
  local _, id = client:request("teachbs/scores", view, function(failure, scores)
    pending[buffer] = nil
    if not failure and M.enabled and vim.api.nvim_buf_is_loaded(buffer) and vim.b[buffer].changedtick == tick then
      paint(buffer, client, scores or { sentences = {} })
    end
  end, buffer)
  pending[buffer] = id
end

function M.toggle()
  M.enabled = not M.enabled
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
    M.refresh(buffer)
  end
end

return M

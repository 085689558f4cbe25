local buffers = require("teachbs.buffer")
local heat_map = require("teachbs.heat_map")

local M = {}

local statuses = {}

function M.on_status(status)
  statuses[status.uri] = status
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if status.state == "idle" and vim.uri_from_bufnr(buffer) == status.uri then
      heat_map.refresh(buffer)
    end
  end
  vim.cmd.redrawstatus()
end

function M.on_view(buffer)
  local client, view = buffers.client(buffer), buffers.view(buffer)
  if client and view then
    client:notify("teachbs/visible", view)
    heat_map.refresh(buffer)
  end
end

local function run(command)
  local client = buffers.client(0)
  if not client then
    return vim.notify("TeachBS does not check this buffer; see :checkhealth teachbs", vim.log.levels.WARN)
  end
  client:exec_cmd({ title = command, command = command, arguments = { { uri = vim.uri_from_bufnr(0) } } }, { bufnr = 0 })
end

function M.pause()
  run("teachbs.pause")
end

function M.fix_all()
  run("teachbs.fixAll")
end

function M.list_silenced()
  run("teachbs.silenced")
end

--- Text for a status line; empty where TeachBS is not attached.
function M.status(buffer)
  buffer = buffer or 0
  local status = buffers.client(buffer) and statuses[vim.uri_from_bufnr(buffer)]
  if not status then
    return ""
  elseif status.skipped then
    return status.reason == "paused" and "TeachBS: paused" or "TeachBS: off"
  elseif status.state == "idle" then
    return ("TeachBS: %d finding%s"):format(status.findings, status.findings == 1 and "" or "s")
  end
  return "TeachBS: " .. status.state
end

--- The last status of each document, by URI.
function M.statuses()
  return statuses
end

return M

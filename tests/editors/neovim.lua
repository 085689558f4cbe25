-- nvim --headless --clean -l neovim.lua PLUGIN FILE
local function wait(what, condition)
  assert(vim.wait(90000, condition, 20), "timed out waiting for " .. what)
end

vim.opt.runtimepath:append(arg[1])
vim.cmd.runtime("plugin/teachbs.lua")
vim.lsp.enable("teachbs")
vim.cmd.edit(arg[2])

local function status_is(text)
  wait(text, function() return require("teachbs").status() == text end)
end

local function act(row, column, title)
  vim.api.nvim_win_set_cursor(0, { row, column })
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find(title, 1, true) end })
end

status_is("TeachBS: 3 findings")
local first = vim.diagnostic.get(0, { lnum = 0 })[1]
assert(vim.api.nvim_buf_get_text(0, 0, first.col, 0, first.end_col, {})[1] == "recieved")

vim.api.nvim_win_set_cursor(0, { 1, first.col })
vim.lsp.buf.hover()
wait("the hover", function() return vim.b.lsp_floating_preview end)
local hover = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), 0, -1, false)
assert(hover[1]:find("misspelled") and table.concat(hover):find("adjusted loss"))

local tints = vim.api.nvim_create_namespace("teachbs.heat_map")
vim.cmd.TeachBSHeatMap()
wait("the heat map", function() return #vim.api.nvim_buf_get_extmarks(0, tints, 0, -1, {}) > 0 end)
vim.cmd.TeachBSHeatMap()
assert(#vim.api.nvim_buf_get_extmarks(0, tints, 0, -1, {}) == 0)

local draft = vim.fn.getline(1, "$")
vim.cmd.TeachBSFixAll()
wait("the fixes", function() return vim.fn.getline(3) == "It is the end." end)
vim.cmd.undo()
assert(vim.deep_equal(vim.fn.getline(1, "$"), draft))
local version = vim.lsp.util.buf_versions[vim.api.nvim_get_current_buf()]
wait("the check", function() return require("teachbs").statuses()[vim.uri_from_bufnr(0)].version == version end)
status_is("TeachBS: 3 findings")

act(1, first.col, "Fix this sentence: “")
status_is("TeachBS: 2 findings")
assert(vim.fn.getline(1):find("we received the"))
vim.api.nvim_buf_set_text(0, 2, 6, 2, 10, {})
status_is("TeachBS: 1 finding")
act(5, 4, "project dictionary")
status_is("TeachBS: 0 findings")
assert(#vim.diagnostic.get(0) == 0)
vim.ui.select = function(items, _, choose) choose(items[1]) end
vim.cmd.TeachBSSilenced()
status_is("TeachBS: 1 finding")

vim.cmd.TeachBSPause()
status_is("TeachBS: paused")
vim.cmd.checkhealth("teachbs")
wait("the health report", function() return table.concat(vim.fn.getline(1, "$")):find("The server is running") end)
io.stdout:write("PASSED\n")

local group = vim.api.nvim_create_augroup("teachbs", {})

vim.api.nvim_create_autocmd({ "LspAttach", "WinScrolled", "BufWinEnter" }, {
  group = group,
  callback = function(event)
    require("teachbs").on_view(event.buf)
  end,
})

vim.api.nvim_create_user_command("TeachBSHeatMap", function()
  require("teachbs.heat_map").toggle()
end, { desc = "Tint each word by its adjusted loss, or stop" })

vim.api.nvim_create_user_command("TeachBSPause", function()
  require("teachbs").pause()
end, { desc = "Pause checking in this buffer, or resume it" })

vim.api.nvim_create_user_command("TeachBSFixAll", function()
  require("teachbs").fix_all()
end, { desc = "Fix all sure findings in this buffer" })

vim.api.nvim_create_user_command("TeachBSSilenced", function()
  require("teachbs").list_silenced()
end, { desc = "List what is silenced in this buffer, and bring one back" })

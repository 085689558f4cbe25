---@type vim.lsp.Config
return {
  cmd = { "teachbs-lsp" },
  filetypes = {
    "markdown", "markdown.mdx", "mdx", "quarto", "rmd", "text", "mail", "tex", "plaintex", "rst", "typst", "org",
    "asciidoc", "html", "gitcommit",
  },
  root_markers = { "teachbs.toml", ".teachbs", ".git" },
  handlers = {
    ["teachbs/status"] = function(_, status)
      require("teachbs").on_status(status)
    end,
  },
}

;;; teachbs.el --- TeachBS through Eglot  -*- lexical-binding: t -*-
;; Paste into your init file (Emacs 29 or later).

(require 'eglot)

;; The modes for Markdown, LaTeX, reStructuredText, Org, AsciiDoc, Typst, HTML and
;; commit messages all derive from text-mode; the server goes by the file name.
(add-to-list 'eglot-server-programs '((text-mode :language-id "text") . ("teachbs-lsp")))

;; Stock Emacs has no mode for these.
(add-to-list 'auto-mode-alist
             '("\\.\\(md\\|mdx\\|qmd\\|typ\\|adoc\\)\\'\\|COMMIT_EDITMSG\\'" . text-mode) t)

(defun teachbs-start ()
  "Check this buffer with TeachBS, without Eglot's half-second wait after an edit."
  (when (and buffer-file-name (not (derived-mode-p 'nxml-mode 'yaml-mode 'yaml-ts-mode 'toml-ts-mode)))
    (setq-local eglot-send-changes-idle-time 0.05)
    (eglot-ensure)))

(add-hook 'text-mode-hook #'teachbs-start)

;; (setq-default eglot-workspace-configuration '(:teachbs (:sensitivity "high")))

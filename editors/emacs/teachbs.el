;;; teachbs.el --- TeachBS through Eglot  -*- lexical-binding: t -*-
;; Paste into your init file (Emacs 29 or later).

(require 'eglot)

;; A server for text-mode would also take every mode that derives from it, such as YAML's.
(define-derived-mode teachbs-text-mode text-mode "Text")
(add-to-list 'major-mode-remap-alist '(text-mode . teachbs-text-mode) t)

;; Stock Emacs has no mode for these.
(add-to-list 'auto-mode-alist
             '("\\.\\(md\\|mdx\\|qmd\\|typ\\|adoc\\)\\'\\|COMMIT_EDITMSG\\'" . text-mode) t)

(defvar teachbs-modes
  '(teachbs-text-mode markdown-mode markdown-ts-mode rst-mode org-mode adoc-mode typst-ts-mode
    latex-mode LaTeX-mode html-mode)
  "The modes that TeachBS checks, unless you have another server for them.")

(defun teachbs--competes-p (entry mode)
  "Whether ENTRY of `eglot-server-programs' is an installed server for buffers that MODE covers."
  (and (seq-some (lambda (other)
                   (and (symbolp other)
                        (or (provided-mode-derived-p mode other) (provided-mode-derived-p other mode))))
                 (flatten-tree (car entry)))
       (pcase (cdr entry)
         ((and (pred functionp) find)
          (ignore-errors (if (eql (cdr (func-arity find)) 1) (funcall find nil) (funcall find nil (project-current)))))
         (`(,_host ,(pred integerp) . ,_) t)
         (`(,(and (pred stringp) program) . ,_) (executable-find program))
         (_ t))))

(defun teachbs-start ()
  "Check this buffer with TeachBS.  Eglot runs one server for a buffer, so any other comes first."
  (when (and buffer-file-name (seq-some #'derived-mode-p teachbs-modes))
    (let* ((contact '("teachbs-lsp"))
           (others (seq-remove (lambda (entry) (equal (cdr entry) contact)) eglot-server-programs))
           (free (seq-remove (lambda (mode) (seq-some (lambda (entry) (teachbs--competes-p entry mode)) others))
                             teachbs-modes)))
      (when (seq-some #'derived-mode-p free)
        ;; "text" makes the server go by the file name.
        (setq eglot-server-programs
              (cons (cons (mapcar (lambda (mode) (list mode :language-id "text")) free) contact) others))
        (setq-local eglot-send-changes-idle-time 0.05)
        (eglot-ensure)))))

(add-hook 'after-change-major-mode-hook #'teachbs-start)

(defun teachbs--run (command arguments)
  "Run the server's COMMAND with the property list ARGUMENTS, and return its result."
  (let ((server (eglot-current-server)))
    (unless (and server (equal (plist-get (eglot--server-info server) :name) "teachbs"))
      (user-error "TeachBS does not check this buffer"))
    (eglot--signal-textDocument/didChange)
    (jsonrpc-request server :workspace/executeCommand `(:command ,command :arguments [,arguments]) :timeout nil)))

(defun teachbs-fix-all ()
  "Fix all sure findings in this buffer.  One undo restores the text."
  (interactive)
  (teachbs--run "teachbs.fixAll" (eglot--TextDocumentIdentifier)))

(defun teachbs-list-silenced ()
  "List what is silenced in this buffer, and bring back the entry that you choose."
  (interactive)
  (let* ((commands (seq-map (lambda (entry) (plist-get entry :command))
                            (teachbs--run "teachbs.silenced" `(:ask :json-false ,@(eglot--TextDocumentIdentifier)))))
         (choices (or (mapcar (lambda (command) (cons (plist-get command :title) command)) commands)
                      (user-error "No finding is silenced in this buffer"))))
    (when-let* ((chosen (cdr (assoc (completing-read "Bring back: " choices nil t) choices))))
      (teachbs--run (plist-get chosen :command) (elt (plist-get chosen :arguments) 0)))))

;; (setq-default eglot-workspace-configuration '(:teachbs (:sensitivity "high")))

;; emacs -Q --batch -l teachbs.el -l eglot.el FILE  -*- lexical-binding: t -*-
(defun wait-for (what condition)
  (let ((deadline (+ (float-time) 90)))
    (while (not (funcall condition))
      (when (> (float-time) deadline) (error "Timed out waiting for %s" what))
      (accept-process-output nil 0.1))))

(defun findings-are (count)
  (wait-for "diagnostics" (lambda () (flymake-start) (= (length (flymake-diagnostics)) count))))

;; The user's own servers, named after the snippet. Of Eglot's, those for HTML are made to be missing.
(add-to-list 'eglot-server-programs '(latex-mode . ("cat")))
(add-to-list 'eglot-server-programs `(org-mode . ,(eglot-alternatives '("no-such-server" "cat"))))
(setq exec-path (mapcar (lambda (name) (file-name-directory (executable-find name))) '("teachbs-lsp" "cat")))

(find-file (pop command-line-args-left))
(run-hooks 'post-command-hook)
(wait-for "the server" #'eglot-current-server)
(defvar teachbs (eglot-current-server))
(findings-are 3)

(goto-char (point-min))
(search-forward "recieved")
(backward-char 3)
(unless (flymake-diagnostics (point)) (error "The word is not underlined"))

(let (hover)
  (set-window-buffer nil (current-buffer))
  (eglot-hover-eldoc-function (lambda (text &rest _) (setq hover text)))
  (wait-for "the hover" (lambda () hover))
  (unless (string-match-p "misspelled\\(.\\|\n\\)*adjusted loss" hover) (error "Wrong hover: %s" hover)))

(eglot-execute (eglot-current-server) (car (eglot-code-actions (point) (point))))
(unless (string-match-p "we received the" (buffer-string)) (error "The fix was not applied"))
(eglot--signal-textDocument/didChange)
(findings-are 2)

(defun server-of (name mode)
  "The program that manages a file NAME in MODE, in the project where TeachBS is running."
  (with-current-buffer (let ((auto-mode-alist `(("" . ,mode)))) (find-file-noselect name))
    (run-hooks 'post-command-hook)
    (when-let* ((server (eglot-current-server)))
      (if (eq server teachbs) 'teachbs server))))

(define-derived-mode their-yaml-mode text-mode "YAML")
(dolist (case '(("b.txt" text-mode teachbs) ("b.rst" rst-mode teachbs) ("b.html" mhtml-mode teachbs)
                ("b.yaml" their-yaml-mode nil) ("b.xml" nxml-mode nil) ("b.tex" latex-mode nil) ("b.org" org-mode nil)))
  (unless (eq (server-of (car case) (cadr case)) (caddr case)) (error "Wrong server for %s" (car case))))
(unless (equal (cdr (eglot--lookup-mode 'latex-mode)) '("cat")) (error "The user's server was displaced"))
(princ "PASSED\n")

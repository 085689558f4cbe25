;; emacs -Q --batch -l teachbs.el FILE -l eglot.el  -*- lexical-binding: t -*-
(defun wait-for (what condition)
  (let ((deadline (+ (float-time) 90)))
    (while (not (funcall condition))
      (when (> (float-time) deadline) (error "Timed out waiting for %s" what))
      (accept-process-output nil 0.1))))

(defun findings-are (count)
  (wait-for "diagnostics" (lambda () (flymake-start) (= (length (flymake-diagnostics)) count))))

(run-hooks 'post-command-hook)
(wait-for "the server" #'eglot-current-server)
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
(princ "PASSED\n")

- id: teachbs
  name: teachbs
  description: Check prose for errors of grammar, spelling, punctuation and word choice
  entry: teachbs check --force-exclude
  language: python
  files: (?i)\.(md|markdown|mdx|qmd|txt|rst|tex|typ|org|adoc|asciidoc|html?|ipynb|rnw)$
  exclude: (^|/)(requirements[^/]*|constraints|CMakeLists|robots)\.txt$
  require_serial: true

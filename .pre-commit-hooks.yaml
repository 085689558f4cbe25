- id: teachbs
  name: teachbs
  description: Check prose for awkward words, grammar slips and misspellings
  entry: teachbs check --force-exclude
  language: python
  files: (?i)\.(md|markdown|mdx|qmd|txt|rst|tex|typ|org|adoc|asciidoc|html?)$
  exclude: (^|/)(requirements[^/]*|constraints|CMakeLists|robots)\.txt$
  require_serial: true

- id: teachbs-system
  name: teachbs
  description: Check prose for awkward words, grammar slips and misspellings, with the teachbs that is on PATH
  entry: teachbs check --force-exclude
  language: system
  files: (?i)\.(md|markdown|mdx|qmd|txt|rst|tex|typ|org|adoc|asciidoc|html?)$
  exclude: (^|/)(requirements[^/]*|constraints|CMakeLists|robots)\.txt$
  require_serial: true

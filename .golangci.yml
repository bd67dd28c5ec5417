version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - misspell
    - revive
    - unconvert
  exclusions:
    presets:
      # Unchecked errors of Close, Flush, Remove and printing.
      - std-error-handling
    rules:
      # avo is made to be dot-imported, so that a generator reads like assembly.
      - linters: [revive]
        text: dot-imports
        source: mmcloughlin/avo

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

version: "2"

run:
  build-tags: [archive]

linters:
  default: standard
  enable:
    - copyloopvar
    - durationcheck
    - errorlint
    - intrange
    - nolintlint
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    errorlint:
      errorf: false # %v is how an error is deliberately not wrapped
  exclusions:
    generated: disable
    presets: [std-error-handling] # Close, and printing

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

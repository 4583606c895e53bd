- id: mops-check
  name: Check MPS models
  description: Finds the faults that a commit adds to a JetBrains MPS project. Needs mops on the PATH.
  language: system
  entry: mops check --staged
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit]
- id: mops-validate
  name: Validate MPS models
  description: Checks changed JetBrains MPS models. Needs mops on the PATH.
  language: system
  entry: mops validate --whole-model
  files: '(\.mps|\.mpsr|(^|/)\.model)$'
  require_serial: true

- id: mops-validate
  name: Validate MPS models
  description: Checks changed JetBrains MPS models. Needs mops on the PATH.
  language: system
  entry: mops validate --whole-model
  files: '(\.mps|\.mpsr|(^|/)\.model)$'
  require_serial: true

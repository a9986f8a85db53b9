- id: cozygen-lint
  name: cozygen lint
  description: Finds misspelt keys in the nested attributes of cozystack resources. Builds cozygen with Go.
  language: golang
  entry: cozygen lint
  files: \.(tf|tofu)(\.json)?$
  require_serial: true
- id: cozygen-lint-installed
  name: cozygen lint
  description: The same, with the cozygen on PATH.
  language: system
  entry: cozygen lint
  files: \.(tf|tofu)(\.json)?$
  require_serial: true

version: 2
updates:
  - package-ecosystem: gomod
    directory: /
    schedule:
      interval: weekly
    # The modules of each group only build at versions that match.
    groups:
      kubernetes:
        patterns: ["k8s.io/*", "sigs.k8s.io/*"]
      terraform:
        patterns: ["github.com/hashicorp/*"]
      others:
        patterns: ["*"]
        exclude-patterns: ["k8s.io/*", "sigs.k8s.io/*", "github.com/hashicorp/*"]
  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: monthly
    groups:
      actions:
        patterns: ["*"]

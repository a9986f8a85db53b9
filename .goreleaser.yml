# The Terraform and OpenTofu registries read a release by its file names: a zip
# for each platform, the manifest, their checksums and one .sig.
version: 2
project_name: terraform-provider-cozystack

builds:
  - &build
    id: provider
    main: ./cmd/terraform-provider-cozystack
    binary: "{{ .ProjectName }}_v{{ .Version }}"
    # A release is static and reproducible. A snapshot keeps the caller's
    # settings, and so reuses the build cache.
    env:
      - "{{ if not .IsSnapshot }}CGO_ENABLED=0{{ end }}"
      - "{{ if not .IsSnapshot }}GOFLAGS=-trimpath{{ end }}"
    ldflags:
      - -s -w -X main.version={{ .Version }}
    mod_timestamp: "{{ .CommitTimestamp }}"
    targets:
      - darwin_amd64
      - darwin_arm64
      - freebsd_amd64
      - freebsd_arm64
      - linux_amd64
      - linux_arm64
      - windows_amd64
      - windows_arm64
  - <<: *build
    id: cozygen
    main: ./cmd/cozygen
    binary: cozygen
  - <<: *build
    id: cozysandbox
    main: ./cmd/cozysandbox
    binary: cozysandbox

archives:
  - id: provider
    ids: [provider]
    formats: [zip]
    name_template: "{{ .ProjectName }}_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    files: [LICENSE]
  # Not a zip, not named like the provider, and not among its checksums.
  - id: tools
    ids: [cozygen, cozysandbox]
    formats: [tar.gz]
    name_template: "cozystack-tools-{{ .Version }}-{{ .Os }}-{{ .Arch }}"
    files: [LICENSE]

# One for each archive. They are not named like the provider either, so that no
# registry takes one for a platform's zip. A snapshot has none, and needs no syft.
sboms:
  - id: sbom
    artifacts: archive
    documents: ["sbom-{{ .ArtifactName }}.spdx.json"]
    disable: "{{ .IsSnapshot }}"

checksum:
  name_template: "{{ .ProjectName }}_{{ .Version }}_SHA256SUMS"
  algorithm: sha256
  ids: [provider]
  extra_files: &manifest
    - glob: cmd/terraform-provider-cozystack/terraform-registry-manifest.json
      name_template: "{{ .ProjectName }}_{{ .Version }}_manifest.json"

signs:
  - id: provider
    artifacts: checksum
    args: [--batch, --local-user, "{{ .Env.GPG_FINGERPRINT }}", --output, "${signature}", --detach-sign, "${artifact}"]
  - id: tools
    artifacts: archive
    ids: [tools]
    signature: "${artifact}.asc"
    args: [--batch, --armor, --local-user, "{{ .Env.GPG_FINGERPRINT }}", --output, "${signature}", --detach-sign, "${artifact}"]

snapshot:
  version_template: "{{ incpatch .Version }}"

release:
  github:
    owner: terraformprovidercozystack
    name: terraform-provider-cozystack
  prerelease: auto
  extra_files: *manifest

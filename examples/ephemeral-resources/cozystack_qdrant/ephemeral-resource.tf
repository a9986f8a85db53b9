# Reads the outputs for this run only: they reach neither the plan nor the state.
ephemeral "cozystack_qdrant" "embeddings" {
  name      = "embeddings"
  namespace = "tenant-root"
}

data "cozystack_qdrant" "embeddings" {
  name      = "embeddings"
  namespace = "tenant-root"
}

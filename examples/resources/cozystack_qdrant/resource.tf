resource "cozystack_qdrant" "embeddings" {
  name      = "embeddings"
  namespace = "tenant-root"

  replicas = 3
  size     = "20Gi" # cannot change later
}

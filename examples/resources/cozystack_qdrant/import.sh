terraform import cozystack_qdrant.embeddings tenant-root/embeddings

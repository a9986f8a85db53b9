- kind: FoundationDB
  about: an admin
  objects: {v1/configmaps/foundationdb-demo-config: {data: {cluster-file: "demo:x1@10.0.0.5:4501"}}}
  want: {cluster_file: "demo:x1@10.0.0.5:4501"}

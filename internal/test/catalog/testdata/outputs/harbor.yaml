- kind: Harbor
  about: installed
  labels:
    harbor-demo-credentials: {apps.cozystack.io/user-secret: "true"}
  secrets: {harbor-demo-credentials: {admin-password: hush-1, redis-password: hush-2, url: "https://registry.example.org"}}
  want:
    credentials: {username: admin, password: hush-1}
    endpoints: {url: "https://registry.example.org"}

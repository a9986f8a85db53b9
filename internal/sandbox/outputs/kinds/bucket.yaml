kind: Bucket
workloads: true
inner: true
objects:
  - secret: "{{.Release}}-{{.Key}}"
    each: users
    data:
      BucketInfo: >-
        {"metadata":{"name":"bc-{{hash 12 .Release}}"},"spec":{"bucketName":"bucket-{{print .Namespace .Release | hash 32}}",
        "authenticationType":"KEY","secretS3":{"endpoint":"https://s3.{{.Host}}","region":"us-east-1",
        "accessKeyID":"{{.Password (print .Key "/id")}}","accessSecretKey":"{{.Password .Key}}"},"secretAzure":null,"protocols":["s3"]}}
  - secret: "{{.Release}}-{{.Key}}-credentials"
    each: users
    exposed: true
    data:
      accessKey: '{{.Password (print .Key "/id")}}'
      secretKey: "{{.Password .Key}}"
      endpoint: "s3.{{.Host}}"
      bucketName: "bucket-{{print .Namespace .Release | hash 32}}"
  - {ingress: "{{.Release}}-ui", host: "{{.PublicHost}}"}

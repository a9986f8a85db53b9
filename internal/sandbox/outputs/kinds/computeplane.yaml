kind: ComputePlane
inner: true

previews:
  next: What may come next.
ruleSets:
  least:
    rules:
      - {id: not-tiny, require: quantity(self) >= quantity(least), message: It is too small.}

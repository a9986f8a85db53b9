kind: Backup.backups.cozystack.io
typeName: backup
object:
  jsonSpec: true
  adopted: true
  listing:
    typeName: backups
    description: The backups of a namespace.
    newest: spec.takenAt
    filters:
      application_name: {description: Only those of this application., value: spec.applicationRef.name}

kind: Switch
description: A kind with no fields, whose name is a Go keyword.
replacedBy: Use a crowd.

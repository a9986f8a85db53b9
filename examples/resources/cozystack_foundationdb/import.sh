terraform import cozystack_foundationdb.ledger tenant-root/ledger

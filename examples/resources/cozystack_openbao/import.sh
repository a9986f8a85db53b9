terraform import cozystack_openbao.vault tenant-root/vault

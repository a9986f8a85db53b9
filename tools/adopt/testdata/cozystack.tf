terraform {
  required_providers {
    cozystack = {
      source = "terraformprovidercozystack/cozystack"
    }
  }
}

provider "cozystack" {
  config_path = "~/my $${key}"
}

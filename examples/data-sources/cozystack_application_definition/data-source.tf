data "cozystack_application_definition" "wiki" {
  name = "wiki"
}

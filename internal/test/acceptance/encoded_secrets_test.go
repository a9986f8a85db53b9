package acceptance_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/faults"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/test/acceptance/harness"
)

const vpnURLs = `
	data "cozystack_tenant_secret" "urls" {
		name       = "vpn-office-urls"
		depends_on = [cozystack_vpn.office]
	}`

func vpnWith(users string) string {
	return fmt.Sprintf(`resource "cozystack_vpn" "office" {
		name  = "office"
		users = { %s }
	}`, users)
}

// wantURLs asserts for which of some passwords state holds a connection URL.
func wantURLs(t *testing.T, w *harness.Workspace, stored map[string]bool) {
	t.Helper()
	state := w.ReadFile("terraform.tfstate")
	for password, want := range stored {
		encoded := base64.RawURLEncoding.EncodeToString([]byte("chacha20-ietf-poly1305:" + password))
		if got := strings.Contains(state, "ss://"+encoded); got != want {
			t.Errorf("state holds the URL with the password %s: %t, want %t", password, got, want)
		}
	}
}

func TestADataSourceStoresNoEncodedWriteOnlyPassword(t *testing.T) {
	t.Parallel()
	w := harness.NewOnBaseline(t)
	const others = `ann = { password = "plain-password" }, cy = { password_wo = "pin", password_wo_version = 1 }, `
	applied := w.Configure(vpnWith(others+`bob = { password_wo = "canary-password", password_wo_version = 1 }`) + vpnURLs).Apply().OK()
	applied.Warns("leaves out bob, cy")
	want := map[string]bool{"plain-password": true, "canary-password": false, "pin": false}
	wantURLs(t, w, want)

	// The chart keeps the password that it has, which the spec no longer shows.
	w.Configure(vpnWith(others+`bob = { password = "" }`) + vpnURLs).Apply().OK().Warns("leaves out bob, cy")
	wantURLs(t, w, want)
}

func TestADataSourceStoresNoChartsSecretWhoseApplicationItMayNotRead(t *testing.T) {
	t.Parallel()
	w, proxy := behindFaults(t)
	w.Configure(vpnWith(`bob = { password_wo = "canary-password", password_wo_version = 1 }`)).Apply().OK()
	w.Run("state", "rm", "cozystack_vpn.office").OK()
	proxy.Inject(faults.Rule{Match: faults.Method(http.MethodGet, "/vpns"), Fault: faults.Forbidden(), Times: faults.Always})
	w.Configure(`data "cozystack_tenant_secret" "urls" { name = "vpn-office-urls" }`).Apply().OK().Warns("are not stored", "may not read VPN office")
	wantURLs(t, w, map[string]bool{"canary-password": false})
}

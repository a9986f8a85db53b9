package kube

import (
	"context"
	"crypto/tls"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"k8s.io/client-go/util/cert"
)

const pluginCounterVariable = "CLIENT_TEST_PLUGIN_COUNTER"

// credentialPlugin is the test binary as a plugin. Its nth run prints a token of
// n x's, unless its arguments say otherwise.
func credentialPlugin() int {
	counter := os.Getenv(pluginCounterVariable)
	token, _ := os.ReadFile(counter)
	token = append(token, 'x')
	if os.WriteFile(counter, token, 0o600) != nil {
		return 1
	}
	status := map[string]string{"token": string(token)}
	switch strings.Join(os.Args[1:], " ") {
	case "fail":
		fmt.Fprintln(os.Stderr, "the session has ended")
		return 3
	case "wait":
		fmt.Fprintln(os.Stderr, "open https://login.test")
		time.Sleep(time.Hour)
	case "dawdle":
		time.Sleep(2500 * time.Millisecond)
	case "garble":
		fmt.Println("c4n4ry")
	case "expire":
		status["expirationTimestamp"] = "2020-01-01T00:00:00Z"
	case "describe":
		status["token"] = os.Getenv("KUBERNETES_EXEC_INFO")
	case "certify":
		certificate, key, _ := cert.GenerateSelfSignedCertKey(string(token), nil, nil)
		status = map[string]string{"clientCertificateData": string(certificate), "clientKeyData": string(key)}
	}
	_ = json.NewEncoder(os.Stdout).Encode(map[string]any{"apiVersion": pluginVersions[0], "kind": "ExecCredential", "status": status})
	return 0
}

// pluginRig is a client that signs in with the plugin.
type pluginRig struct {
	client          *Client
	counter, screen string
}

func withPlugin(t *testing.T, host string, policy RetryPolicy, args ...string) pluginRig {
	rig := pluginRig{counter: filepath.Join(t.TempDir(), "runs"), screen: filepath.Join(t.TempDir(), "screen")}
	if err := os.WriteFile(rig.screen, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	before := terminal
	terminal = rig.screen
	t.Cleanup(func() { terminal = before })
	rig.client = connect(t, Config{Host: host, Insecure: new(true), Retry: policy, Exec: &Exec{
		APIVersion: pluginVersions[0], Command: os.Args[0], Args: args, Env: map[string]string{pluginCounterVariable: rig.counter},
	}})
	return rig
}

func (r pluginRig) wantRuns(t *testing.T, want int) {
	t.Helper()
	if runs, _ := os.ReadFile(r.counter); len(runs) != want {
		t.Errorf("the plugin ran %d times, want %d", len(runs), want)
	}
}

func ask(ctx context.Context, c *Client) error {
	_, err := fetch(ctx, c, "/version")
	return err
}

// askMany makes requests side by side, and then one more. Each error must hold want.
func askMany(ctx context.Context, t *testing.T, c *Client, want string) {
	one := func() {
		if err := ask(ctx, c); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	var group sync.WaitGroup
	for range 10 {
		group.Go(one)
	}
	group.Wait()
	one()
}

func TestAPluginRunsAgainWhenItsTokenEnds(t *testing.T) {
	var accepted atomic.Value
	address, _ := guarded(t, func() string { return accepted.Load().(string) })
	rig := withPlugin(t, address, RetryPolicy{})
	for _, token := range []string{"x", "x", "xx", "xx", "xxx"} {
		accepted.Store(token)
		askMany(t.Context(), t, rig.client, "")
	}
	accepted.Store("revoked")
	askMany(t.Context(), t, rig.client, "401")
	rig.wantRuns(t, 4)

	rig = withPlugin(t, address, RetryPolicy{}, "expire")
	for _, token := range []string{"x", "xx"} {
		accepted.Store(token)
		outcome{}.check(t, ask(t.Context(), rig.client))
	}
}

func TestAPluginThatFailsRunsOnceAndIsQuoted(t *testing.T) {
	address, _ := guarded(t, func() string { return "x" })
	rig := withPlugin(t, address, RetryPolicy{}, "fail")
	askMany(t.Context(), t, rig.client, "exit code 3. It printed:\n\nthe session has ended")
	rig.wantRuns(t, 1)

	err := ask(t.Context(), withPlugin(t, address, RetryPolicy{}, "garble").client)
	if fails("gave no ExecCredential").check(t, err); strings.Contains(err.Error(), "c4n4ry") {
		t.Errorf("the output is quoted: %v", err)
	}
	for command, want := range map[string]string{"no-such-login": "no-such-login", "login --secret c4n4ry": "its arguments in args"} {
		err := ask(t.Context(), connect(t, Config{Host: address, Exec: &Exec{APIVersion: pluginVersions[0], Command: command}}))
		if fails(want).check(t, err); strings.Contains(err.Error(), "c4n4ry") {
			t.Errorf("the command is quoted: %v", err)
		}
	}
}

func TestAPluginThatWaitsIsSeenAndCanBeStopped(t *testing.T) {
	address, _ := guarded(t, func() string { return "x" })
	rig := withPlugin(t, address, RetryPolicy{}, "wait")
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		defer interrupt()
		_ = Poll(ctx, func() (bool, error) {
			shown, err := os.ReadFile(rig.screen)
			return strings.Contains(string(shown), "https://login.test"), err
		})
	}()
	fails("was stopped: context canceled. It printed:\n\nopen https://login.test").check(t, ask(ctx, rig.client))
	rig.wantRuns(t, 1)

	rig = withPlugin(t, address, RetryPolicy{RequestTimeout: time.Second, Budget: time.Second}, "wait")
	fails("within 1s").check(t, ask(t.Context(), rig.client))
}

func TestASignInMayOutlastARequest(t *testing.T) {
	address, _ := guarded(t, func() string { return "x" })
	rig := withPlugin(t, address, RetryPolicy{RequestTimeout: 2 * time.Second}, "dawdle")
	outcome{}.check(t, ask(t.Context(), rig.client))
	rig.wantRuns(t, 1)
}

func TestAPluginMayGiveCertificates(t *testing.T) {
	var accepted atomic.Value
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.TLS.PeerCertificates[0].DNSNames[0] != accepted.Load() {
			w.WriteHeader(http.StatusUnauthorized)
		}
	}))
	server.TLS = &tls.Config{ClientAuth: tls.RequireAnyClientCert}
	server.StartTLS()
	defer server.Close()
	rig := withPlugin(t, server.URL, RetryPolicy{}, "certify")
	for _, name := range []string{"x", "xx"} {
		accepted.Store(name)
		outcome{}.check(t, ask(t.Context(), rig.client))
	}
}

func signedInAs(t *testing.T, cluster, user string) *Client {
	home(t, map[string]string{"config": strings.Replace(kubeconfig("a", cluster+", insecure-skip-tls-verify: true"), "token: a-token", user, 1)})
	return connect(t, Config{ConfigPath: "~/config"})
}

func TestAPluginIsToldOfTheCluster(t *testing.T) {
	var want atomic.Value
	address, _ := guarded(t, func() string { return want.Load().(string) })
	want.Store(`{"kind":"ExecCredential","apiVersion":"client.authentication.k8s.io/v1","spec":{"cluster":{"server":"` + address +
		`","insecure-skip-tls-verify":true,"config":{"audience":"a"}},"interactive":false}}`)
	c := signedInAs(t, "server: "+address+", extensions: [{name: client.authentication.k8s.io/exec, extension: {audience: a}}]", fmt.Sprintf(
		"exec: {apiVersion: %s, command: %q, args: [describe], env: [{name: %s, value: %q}], interactiveMode: Always, provideClusterInfo: true}",
		pluginVersions[0], os.Args[0], pluginCounterVariable, filepath.Join(t.TempDir(), "runs")))
	outcome{}.check(t, ask(t.Context(), c))
}

func idToken(life time.Duration) string {
	return "e30." + base64.RawURLEncoding.EncodeToString(fmt.Appendf(nil, `{"exp":%d}`, time.Now().Add(life).Unix())) + ".c2ln"
}

func TestOIDCAuthProvider(t *testing.T) {
	fresh, stale := idToken(time.Hour), idToken(-time.Hour)
	address, _ := guarded(t, func() string { return fresh })
	var refreshes atomic.Int32
	issuer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		switch {
		case r.Method == http.MethodGet:
			fmt.Fprintf(w, `{"token_endpoint":"http://%s/token"}`, r.Host)
		case r.FormValue("refresh_token") == "first":
			refreshes.Add(1)
			fmt.Fprintf(w, `{"access_token":"a","id_token":%q,"refresh_token":"second"}`, fresh)
		default:
			reply(http.StatusBadRequest, `{"error":"invalid_grant"}`)(w, r)
		}
	}))
	defer issuer.Close()
	// client-go keeps one provider for each client id.
	signIn := func(client, id, refresh string) *Client {
		return signedInAs(t, "server: "+address, fmt.Sprintf(
			"auth-provider: {name: oidc, config: {idp-issuer-url: %q, client-id: %s, id-token: %s, refresh-token: %s}}", issuer.URL, client, id, refresh))
	}

	askMany(t.Context(), t, signIn("valid", fresh, "unused"), "")
	fails("invalid_grant").check(t, ask(t.Context(), signIn("revoked", stale, "revoked")))
	askMany(t.Context(), t, signIn("expired", stale, "first"), "")
	saved, _ := os.ReadFile(filepath.Join(os.Getenv("HOME"), "config"))
	if refreshes.Load() != 1 || !strings.Contains(string(saved), "refresh-token: second") {
		t.Errorf("after %d refreshes, the kubeconfig is\n%s", refreshes.Load(), saved)
	}
}

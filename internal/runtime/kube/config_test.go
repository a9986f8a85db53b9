package kube

import (
	"encoding/base64"
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func kubeconfig(name, cluster string) string {
	return strings.NewReplacer("NAME", name, "CLUSTER", cluster).Replace(`apiVersion: v1
kind: Config
current-context: NAME
clusters: [{name: NAME, cluster: {CLUSTER}}]
contexts: [{name: NAME, context: {cluster: NAME, user: NAME}}]
users: [{name: NAME, user: {token: NAME-token}}]
`)
}

// home makes a home folder with these files.
func home(t *testing.T, files map[string]string) {
	dir := filepath.Join(t.TempDir(), "Zoë et al")
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("HOME", dir)
	t.Setenv("USERPROFILE", dir)
}

func TestSettings(t *testing.T) {
	home(t, map[string]string{
		".kube/config": kubeconfig("default", "server: https://default.test"),
		"a":            kubeconfig("a", "server: https://a.test"),
		"b":            kubeconfig("b", "server: https://b.test"),
		"lax":          kubeconfig("lax", "server: https://lax.test, insecure-skip-tls-verify: true"),
		"serverless":   kubeconfig("serverless", ""),
		"undecided":    strings.Replace(kubeconfig("a", "server: https://a.test"), "current-context: a\n", "", 1),
		"broken":       "clusters: [",
		"empty":        "",
	})
	type env = map[string]string
	list := func(paths ...string) string { return strings.Join(paths, string(filepath.ListSeparator)) }
	for name, test := range map[string]struct {
		config Config
		env    env
		// want is the host, token and switches, or else a part of the error.
		want, wantError string
	}{
		"default file":             {want: "https://default.test default-token"},
		"KUBECONFIG list":          {env: env{"KUBECONFIG": list("~/none", "~/a", "~/b")}, want: "https://a.test a-token"},
		"KUBE_CTX":                 {env: env{"KUBECONFIG": list("~/a", "~/b"), "KUBE_CTX": "b"}, want: "https://b.test b-token"},
		"KUBE_CONFIG_PATH":         {env: env{"KUBECONFIG": "~/a", "KUBE_CONFIG_PATH": "~/b"}, want: "https://b.test b-token"},
		"KUBE_CONFIG_PATHS":        {env: env{"KUBECONFIG": "~/a", "KUBE_CONFIG_PATHS": list("~/b", "~/a")}, want: "https://b.test b-token"},
		"config_path":              {config: Config{ConfigPath: "~/a"}, env: env{"KUBE_CONFIG_PATH": "~/b"}, want: "https://a.test a-token"},
		"config_paths and context": {config: Config{ConfigPaths: []string{"~/a", "~/b"}, ConfigContext: "b"}, env: env{"KUBE_CTX": "a"}, want: "https://b.test b-token"},
		"host ignores ambient":     {config: Config{Host: "h.test"}, env: env{"KUBECONFIG": "~/a", "KUBE_CTX": "a"}, want: "https://h.test"},
		"host over a named file":   {config: Config{Host: "h.test", ConfigPath: "~/a"}, want: "https://h.test a-token"},
		"host over a context":      {config: Config{Host: "h.test", ConfigContext: "default"}, want: "https://h.test default-token"},
		"variables":                {env: env{"KUBE_HOST": "https://e.test", "KUBE_TOKEN": "t\n", "KUBE_TLS_SERVER_NAME": "sni"}, want: "https://e.test t sni"},
		"token over variable":      {config: Config{Token: "mine"}, env: env{"KUBE_TOKEN": "t"}, want: "https://default.test mine"},
		"exec over a file's token": {config: Config{Exec: &Exec{Command: "login"}}, want: "https://default.test exec=login"},
		"KUBE_INSECURE":            {env: env{"KUBE_INSECURE": " tRuE\n"}, want: "https://default.test default-token insecure"},
		"false over variable":      {config: Config{Insecure: new(false)}, env: env{"KUBE_INSECURE": "true"}, want: "https://default.test default-token"},
		"false over a file":        {config: Config{Insecure: new(false), ConfigPath: "~/lax"}, want: "https://lax.test lax-token"},
		"CA over a lax file":       {config: Config{ConfigPath: "~/lax"}, env: env{"KUBE_CLUSTER_CA_CERT_DATA": "pem"}, want: "https://lax.test lax-token ca"},
		"insecure clears the CA":   {config: Config{Host: "h.test", Insecure: new(true), ClusterCACertificate: "pem"}, want: "https://h.test insecure"},

		"bad boolean":        {env: env{"KUBE_INSECURE": "yes"}, wantError: `KUBE_INSECURE must be true or false, not "yes"`},
		"bad proxy":          {env: env{"KUBE_PROXY_URL": "proxy:3128"}, wantError: "KUBE_PROXY_URL"},
		"missing file":       {config: Config{ConfigPaths: []string{"~/a", "~/nowhere"}}, wantError: "nowhere"},
		"missing KUBECONFIG": {env: env{"KUBECONFIG": "~/nowhere"}, wantError: "nowhere"},
		"missing context":    {config: Config{ConfigContext: "prod"}, wantError: `context "prod" is not in kubeconfig`},
		"no current context": {config: Config{ConfigPath: "~/undecided"}, wantError: `set config_context to one of ["a"]`},
		"no server":          {config: Config{ConfigPath: "~/serverless"}, wantError: "has no server"},
		"empty file":         {config: Config{ConfigPath: "~/empty"}, wantError: "no cluster is configured"},
		"broken file":        {config: Config{ConfigPath: "~/broken"}, wantError: "broken"},
		"outside a cluster":  {config: Config{InCluster: new(true)}, wantError: "in_cluster"},
	} {
		t.Run(name, func(t *testing.T) {
			for variable, value := range test.env {
				t.Setenv(variable, value)
			}
			connection, err := test.config.resolve()
			if fails(test.wantError).check(t, err); err != nil {
				return
			}
			got := strings.Fields(connection.Host + " " + connection.BearerToken + " " + connection.ServerName)
			if connection.Insecure {
				got = append(got, "insecure")
			}
			if len(connection.CAData) > 0 {
				got = append(got, "ca")
			}
			if connection.ExecProvider != nil {
				got = append(got, "exec="+connection.ExecProvider.Command)
			}
			if strings.Join(got, " ") != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

// guarded starts a TLS server that accepts one token, and returns its address and CA.
func guarded(t *testing.T, token func() string) (address, authority string) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+token() {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		ours(w, r)
	}))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(server.Close)
	return server.URL, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))
}

func reach(t *testing.T, config Config) error {
	config.Retry = impatient
	_, err := connect(t, config).Get(t.Context(), cache)
	return err
}

func TestKubeconfigAsEditorsSaveIt(t *testing.T) {
	address, authority := guarded(t, func() string { return "a-token" })
	plain := kubeconfig("a", "server: "+address+", certificate-authority: certs/ca.pem")
	for name, content := range map[string]string{
		"plain": plain,
		"BOM":   "\ufeff" + plain,
		"CRLF":  strings.ReplaceAll(plain, "\n", "\r\n"),
	} {
		t.Run(name, func(t *testing.T) {
			home(t, map[string]string{"mes clés/config": content, "mes clés/certs/ca.pem": authority})
			outcome{}.check(t, reach(t, Config{ConfigPath: "~/mes clés/config"}))
		})
	}
}

func TestTrust(t *testing.T) {
	address, authority := guarded(t, func() string { return "t" })
	// Without ErrTransient, these failures were not retried.
	fails("certificate").check(t, reach(t, Config{Host: address, Token: "t"}))
	fails("other.test").check(t, reach(t, Config{Host: address, Token: "t", ClusterCACertificate: authority, TLSServerName: "other.test"}))
	outcome{}.check(t, reach(t, Config{Host: address, Token: "t", ClusterCACertificate: authority, TLSServerName: "example.com"}))
	outcome{}.check(t, reach(t, Config{Host: address, Token: "t", Insecure: new(true)}))

	plain := httptest.NewServer(ours)
	defer plain.Close()
	fails("HTTP response").check(t, reach(t, Config{Host: plain.Listener.Addr().String()}))

	_, err := New(Config{Host: address, ClusterCACertificate: "no PEM"})
	fails("certificates").check(t, err)
}

func TestProxy(t *testing.T) {
	origin, proxy := httptest.NewServer(forbidden), httptest.NewServer(ours)
	defer origin.Close()
	defer proxy.Close()
	outcome{}.check(t, reach(t, Config{Host: origin.URL, ProxyURL: proxy.URL}))
}

func TestWhatStandsInAPathsPlaceIsNeverShown(t *testing.T) {
	const canary = "c4n4ry"
	text := kubeconfig(canary, "server: https://"+canary+".test/kube")
	for _, value := range []string{
		text, "./" + text, "~/" + text, strings.ReplaceAll(text, "\n", " "), strings.ReplaceAll(text, "\n", "\r\n"),
		`{"kind":"Config","token":"` + canary + `"}`, base64.StdEncoding.EncodeToString([]byte(text)) + canary,
		canary + ".0123456789abcdef", "/" + canary + "/Zm9v+YmFy", strings.Repeat(canary, 1000),
	} {
		check := func(setting string, config Config) {
			t.Helper()
			_, err := New(config)
			if err == nil || strings.Contains(err.Error(), canary) || !strings.Contains(err.Error(), setting+" names no file. A path belongs there") {
				t.Errorf("%s = %.40q: %v", setting, value, err)
			}
		}
		quoted := strconv.Quote(value)
		user := func(members string) string {
			return strings.Replace(kubeconfig("a", "server: https://a.test"), "token: a-token", members+quoted, 1)
		}
		files := map[string]string{
			"certificate-authority":     kubeconfig("a", "server: https://a.test, certificate-authority: "+quoted),
			"client-certificate":        user("client-certificate: "),
			"client-key":                user("client-certificate-data: eA==, client-key: "),
			"tokenFile":                 user("tokenFile: "),
			"idp-certificate-authority": strings.Replace(user("auth-provider: {name: oidc, config: {idp-certificate-authority: "), quoted, quoted+"}}", 1),
		}
		home(t, files)
		for key := range files {
			check(key, Config{ConfigPath: "~/" + key})
		}
		check("config_path", Config{ConfigPath: value})
		check("config_paths", Config{ConfigPaths: []string{"~/tokenFile", value}})
		for _, variable := range []string{"KUBE_CONFIG_PATH", "KUBE_CONFIG_PATHS", "KUBECONFIG"} {
			t.Setenv(variable, value)
			check(variable, Config{})
			t.Setenv(variable, "")
		}
	}
}

func TestABrokenKubeconfigIsNotQuoted(t *testing.T) {
	for _, users := range []string{
		"[{name: a, user: {token: c4n4ry}}, {name: a, user: {token: c4n4ry}}]",
		"[{name: a, user: {token: !!int c4n4ry}}]",
		"[{name: a, user: {token: {{c4n4ry: 1}}}}]",
		"[{name: a, user: {token: {[c4n4ry]}}}]",
		"[{name: a, user: {~: c4n4ry}}]",
		"[{name: a, user: {client-key-data: c4n4ry!}}]",
		"c4n4ry",
	} {
		home(t, map[string]string{"broken": "apiVersion: v1\nkind: Config\nusers: " + users})
		if _, err := New(Config{ConfigPath: "~/broken"}); err == nil || strings.Contains(err.Error(), "c4n4ry") || !strings.Contains(err.Error(), "broken") {
			t.Errorf("%s: %v", users, err)
		}
	}
}

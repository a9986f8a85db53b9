package kube

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func TestAnOIDCIssuerThatNeverAnswersFailsEveryRequest(t *testing.T) {
	address, _ := guarded(t, func() string { return "unused" })
	var asked atomic.Int32
	testEnded := make(chan struct{})
	issuer := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		asked.Add(1)
		<-testEnded
	}))
	defer issuer.Close()
	defer close(testEnded)
	user := fmt.Sprintf("auth-provider: {name: oidc, config: {idp-issuer-url: %q, client-id: silent, id-token: %s, refresh-token: r}}", issuer.URL, idToken(-time.Hour))
	home(t, map[string]string{"config": strings.Replace(kubeconfig("a", "server: "+address+", insecure-skip-tls-verify: true"), "token: a-token", user, 1)})
	c := connect(t, Config{ConfigPath: "~/config", Retry: RetryPolicy{RequestTimeout: 200 * time.Millisecond, Budget: 200 * time.Millisecond}})

	askMany(t.Context(), t, c, "getting credentials: auth-provider oidc, asking its identity provider for a token: no result within 200ms")
	if asked.Load() > 1 {
		t.Errorf("the issuer got %d requests", asked.Load())
	}
}

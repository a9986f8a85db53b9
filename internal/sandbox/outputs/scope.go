package outputs

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"strings"
	"sync"
	"text/template"
	"unicode"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/sandbox/pki"
)

const clusterDomain = "cozy.local"

// scope is the dot of a template. Its exported fields and methods are what the files of kinds/ may use.
type scope struct {
	Input
	// Key or Index, and Item, are the current entry of an each.
	Key   string
	Index int
	Item  spec.Value

	state *state
}

// state is shared by the scopes of one render. It keeps the first error.
type state struct {
	passwords map[string]string
	err       error
}

// Password gives the configured password if there is one, else the one in use, else a new one.
func (s scope) Password(name string, configured ...spec.Value) string {
	var given string
	if len(configured) > 0 {
		given, _ = configured[0].(string)
	}
	s.state.passwords[name] = cmp.Or(given, s.state.passwords[name], s.Passwords[name], rand.Text()[:16])
	return s.state.passwords[name]
}

// UserPassword is Password for the current entry of users.
func (s scope) UserPassword() string {
	user, _ := s.Item.(spec.Object)
	return s.Password(s.Key, user["password"])
}

// ServiceHost gives the full name of the Service that is named after the release and a suffix.
func (s scope) ServiceHost(suffix string) string {
	return s.Release + suffix + "." + s.Namespace + ".svc." + clusterDomain
}

// PublicHost gives the spec's host, or else the release's name in the tenant's domain.
func (s scope) PublicHost() string {
	host, _ := s.Spec["host"].(string)
	return cmp.Or(host, s.Release+"."+s.Host)
}

// Address gives a stable address under a prefix of three numbers.
func (s scope) Address(prefix, name string) string {
	return fmt.Sprintf("%s.%d", prefix, 1+sha256.Sum256([]byte(s.Namespace + "/" + name))[0]%254)
}

// Kubeconfig gives a kubeconfig with real certificates, which no server accepts.
func (s scope) Kubeconfig(user, server string) (string, error) {
	placeholder, err := certificates()
	encode := base64.StdEncoding.EncodeToString
	return fmt.Sprintf(`apiVersion: v1
kind: Config
clusters:
- name: %[1]s
  cluster:
    server: %[3]q
    certificate-authority-data: %[4]s
users:
- name: %[2]s
  user:
    client-certificate-data: %[5]s
    client-key-data: %[6]s
contexts:
- name: %[2]s@%[1]s
  context:
    cluster: %[1]s
    user: %[2]s
current-context: %[2]s@%[1]s
`, s.Release, user, server, encode([]byte(placeholder.CA)), encode([]byte(placeholder.Certificate)), encode([]byte(placeholder.Key))), err
}

// OIDCKubeconfig gives a kubeconfig that signs in through kubectl's oidc-login.
func (s scope) OIDCKubeconfig() (string, error) {
	placeholder, err := certificates()
	return fmt.Sprintf(`apiVersion: v1
kind: Config
clusters:
- name: cluster
  cluster:
    server: https://api.%[1]s
    certificate-authority-data: %[2]s
users:
- name: oidc
  user:
    exec:
      apiVersion: client.authentication.k8s.io/v1beta1
      command: kubectl
      args: [oidc-login, get-token]
contexts:
- name: %[3]s
  context: {cluster: cluster, user: oidc, namespace: %[3]s}
current-context: %[3]s
`, s.Host, base64.StdEncoding.EncodeToString([]byte(placeholder.CA)), s.Namespace), err
}

type pemSet struct{ CA, Certificate, Key string }

// certificates are made once, and serve as the placeholder for every release.
var certificates = sync.OnceValues(func() (pemSet, error) {
	authority, err := pki.NewAuthority("placeholder")
	if err != nil {
		return pemSet{}, err
	}
	pair, err := authority.Client("placeholder")
	return pemSet{string(authority.PEM), string(pair.Certificate), string(pair.Key)}, err
})

var functions = template.FuncMap{
	"pem":        certificates,
	"base64":     func(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) },
	"base64url":  func(text string) string { return base64.RawURLEncoding.EncodeToString([]byte(text)) },
	"trimPrefix": func(prefix, text string) string { return strings.TrimPrefix(text, prefix) },
	"kebab":      kebab,
	"hash": func(digits int, text string) string {
		sum := sha256.Sum256([]byte(text))
		return hex.EncodeToString(sum[:])[:digits]
	},
}

// kebab turns appUser and app_user into app-user.
func kebab(name string) string {
	var out strings.Builder
	letters := []rune(name)
	for i, letter := range letters {
		startsWord := i > 0 && unicode.IsUpper(letter) && (unicode.IsLower(letters[i-1]) ||
			unicode.IsUpper(letters[i-1]) && i+1 < len(letters) && unicode.IsLower(letters[i+1]))
		if startsWord {
			out.WriteByte('-')
		}
		if letter == '_' || letter == ' ' {
			letter = '-'
		}
		out.WriteRune(unicode.ToLower(letter))
	}
	return out.String()
}

// parsed caches templates by their text.
var parsed sync.Map

func (s scope) expand(text string) string {
	if !strings.Contains(text, "{{") {
		return text
	}
	cached, _ := parsed.Load(text)
	compiled, ok := cached.(*template.Template)
	if !ok {
		compiled = template.Must(template.New("kinds").Funcs(functions).Parse(text))
		parsed.Store(text, compiled)
	}
	var out strings.Builder
	if err := compiled.Execute(&out, s); err != nil && s.state.err == nil {
		s.state.err = err
	}
	return out.String()
}

// holds evaluates the condition of a template's if. The empty one is false.
func (s scope) holds(condition string) bool {
	return condition != "" && s.expand("{{if "+condition+"}}true{{end}}") != ""
}

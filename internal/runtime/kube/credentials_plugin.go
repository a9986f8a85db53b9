package kube

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	authentication "k8s.io/client-go/pkg/apis/clientauthentication/v1"
	"k8s.io/client-go/rest"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// pluginVersions differ in nothing but their names.
var pluginVersions = []string{"client.authentication.k8s.io/v1", "client.authentication.k8s.io/v1beta1"}

// longestPluginText is the most bytes of a plugin's messages that an error repeats.
const longestPluginText = 4000

// terminal is where a plugin's messages go while it runs: the CLIs show nothing
// that a provider prints, and the plugin may be waiting for its user to open a URL.
var terminal = map[bool]string{false: "/dev/tty", true: "CONOUT$"}[runtime.GOOS == "windows"]

// plugin is a program that prints a credential.
type plugin struct {
	config *clientcmdapi.ExecConfig
	// request is the JSON that tells it what is wanted.
	request []byte
}

func pluginSignIn(connection *rest.Config) (signInFunc, error) {
	p := plugin{config: connection.ExecProvider}
	if !slices.Contains(pluginVersions, p.config.APIVersion) {
		return nil, fmt.Errorf("the API version of a credential plugin must be %s", strings.Join(pluginVersions, " or "))
	}
	var request authentication.ExecCredential
	request.APIVersion, request.Kind = p.config.APIVersion, "ExecCredential"
	if p.config.ProvideClusterInfo {
		cluster, err := rest.ConfigToExecCluster(connection)
		if err != nil {
			return nil, err
		}
		request.Spec.Cluster = &authentication.Cluster{}
		if err := authentication.Convert_clientauthentication_Cluster_To_v1_Cluster(cluster, request.Spec.Cluster, nil); err != nil {
			return nil, err
		}
	}
	var err error
	p.request, err = json.Marshal(request)
	return p.run, err
}

func (p plugin) run(ctx context.Context) (credential, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, p.config.Command, p.config.Args...)
	cmd.Env = os.Environ()
	for _, variable := range p.config.Env {
		cmd.Env = append(cmd.Env, variable.Name+"="+variable.Value)
	}
	cmd.Env = append(cmd.Env, "KUBERNETES_EXEC_INFO="+string(p.request))
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if screen, err := os.OpenFile(terminal, os.O_WRONLY, 0); err == nil {
		defer func() { _ = screen.Close() }()
		cmd.Stderr = io.MultiWriter(&stderr, screen)
	}
	// A browser that the plugin started holds its output open.
	cmd.WaitDelay = time.Second

	if err := cmd.Start(); err != nil && ctx.Err() == nil {
		return credential{}, p.cannotStart(err)
	}
	var result credential
	err := cmd.Wait()
	switch exit, exited := errors.AsType[*exec.ExitError](err); {
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		if result, err = p.parse(stdout.Bytes()); err == nil {
			return result, nil
		}
	case ctx.Err() != nil:
		err = fmt.Errorf("was stopped: %w", context.Cause(ctx))
	case exited:
		err = fmt.Errorf("failed with exit code %d", exit.ExitCode())
	}
	if text := bytes.TrimSpace(stderr.Bytes()); len(text) > 0 {
		err = fmt.Errorf("%w. It printed:\n\n%s", err, bytes.ToValidUTF8(text[max(0, len(text)-longestPluginText):], nil))
	}
	return result, fmt.Errorf("the credential plugin %s %w", p.config.Command, err)
}

func (p plugin) cannotStart(err error) error {
	if !looksLikePath(p.config.Command) && !programName.MatchString(p.config.Command) {
		return errors.New("the credential plugin's command names no program, and is not shown. " +
			"A program's name or path belongs there, and its arguments in args")
	}
	return errors.New(strings.TrimSpace(fmt.Sprintf("the credential plugin cannot start: %v\n\n%s", err, p.config.InstallHint)))
}

// parse never quotes the output, which may hold a token.
func (p plugin) parse(output []byte) (credential, error) {
	var reply authentication.ExecCredential
	if json.Unmarshal(output, &reply) != nil || reply.APIVersion != "" && reply.APIVersion != p.config.APIVersion {
		return credential{}, fmt.Errorf("gave no ExecCredential of %s", p.config.APIVersion)
	}
	status := reply.Status
	if status == nil || status.Token+status.ClientKeyData == "" || (status.ClientCertificateData == "") != (status.ClientKeyData == "") {
		return credential{}, errors.New("gave neither a token nor a certificate with its key")
	}
	result := credential{token: status.Token, certificate: status.ClientCertificateData, key: status.ClientKeyData}
	if status.ExpirationTimestamp != nil {
		result.expires = status.ExpirationTimestamp.Time
	}
	return result, nil
}

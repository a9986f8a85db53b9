package kube

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// send makes one attempt at a request and returns the body of a success.
func (c *Client) send(ctx context.Context, method, path string, body []byte) ([]byte, error) {
	if method != http.MethodGet {
		c.lists.invalidate()
		defer c.lists.invalidate()
	}
	reply, err := c.exchange(ctx, method, path, body)
	if c.renewable && asRequestError(err).code == http.StatusUnauthorized {
		// The transport has run the credential plugin again by now.
		reply, err = c.exchange(ctx, method, path, body)
	}
	if !asRequestError(err).temporary() {
		c.health.answered()
	}
	return reply, err
}

func (c *Client) exchange(ctx context.Context, method, path string, body []byte) ([]byte, error) {
	if signer, ok := c.http.Transport.(*authenticator); ok {
		// A person in a browser needs longer than a request may take.
		signed, err := signer.authenticate(ctx)
		if err != nil {
			return nil, &requestError{request: method + " " + path, cause: err}
		}
		ctx = signed
	}
	ctx, cancel := context.WithTimeoutCause(ctx, c.policy.RequestTimeout,
		fmt.Errorf("no reply within %s", c.policy.RequestTimeout))
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, c.server+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept", "application/json")
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	name := method + " " + request.URL.Redacted()
	response, err := c.http.Do(request)
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		return nil, &requestError{request: name, cause: wrapper.Err}
	}
	defer func() { _ = response.Body.Close() }()
	collectWarnings(ctx, response.Header)
	reply, err := io.ReadAll(response.Body)
	switch {
	case err != nil:
		return nil, &requestError{request: name, cause: err}
	case response.StatusCode >= http.StatusMultipleChoices:
		return nil, newReplyError(name, response, reply)
	}
	return reply, nil
}

// fetch is a GET of a path, with retries.
func fetch(ctx context.Context, c *Client, path string) ([]byte, error) {
	return retry(ctx, c, func() ([]byte, error) { return c.send(ctx, http.MethodGet, path, nil) })
}

// errUnreadable stands in for the JSON decoder's errors, which can quote the body.
var errUnreadable = errors.New("the server's reply is not the JSON that was expected")

// lenient accepts what encoding/json does, so that one odd object cannot spoil a list.
var lenient = json.JoinOptions(json.MatchCaseInsensitiveNames(true), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

// decode uses encoding/json/v2, from its module until Go 1.27. A whole plan waits for each list, which it reads several times as fast.
func decode[T any](body []byte) (T, error) {
	var value T
	if json.Unmarshal(body, &value, lenient) != nil {
		return value, errUnreadable
	}
	return value, nil
}

package sandbox

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// maxBody is kube-apiserver's limit on a request.
const maxBody = 3 << 20

// Request is an entry of the request log.
type Request struct {
	Method, Path, Query string
	// User is the name that the server knows the caller by.
	User   string
	Body   []byte
	Status int
}

// call is a request with its path taken apart. Without a plural, it asks about the API itself.
type call struct {
	*http.Request
	user                         identity
	body                         []byte
	group, version               string
	namespace, plural, name, sub string
	// warnings go into the headers of the reply.
	warnings []string
}

// reply is a response. A string body is sent as text, bytes as they are, and anything else as JSON.
type reply struct {
	code int
	body any
	etag string
}

var (
	pageNotFound = reply{code: http.StatusNotFound, body: "404 page not found\n"}

	errNoResource = apierrors.NewGenericServerResponse(http.StatusNotFound, "", schema.GroupResource{}, "", "", 0, false)
	errNoMethod   = apierrors.NewGenericServerResponse(http.StatusMethodNotAllowed, "", schema.GroupResource{}, "", "", 0, false)
)

func (s *Server) serveHTTP(w http.ResponseWriter, r *http.Request) {
	c := parseCall(r)
	var err error
	if c.body, err = io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody)); err != nil {
		failure(apierrors.NewRequestEntityTooLargeError("limit is " + strconv.Itoa(maxBody))).write(w)
		return
	}
	time.Sleep(s.options.Latency)
	response := s.answer(c, w.Header())
	if changes, ok := response.body.(watch); ok {
		s.stream(w, c, changes)
		return
	}
	response.write(w)
}

// answer takes the lock, so that every request is one atomic step.
func (s *Server) answer(c *call, header http.Header) reply {
	defer s.lock()()
	response, err := s.route(c)
	if err != nil {
		response = failure(err)
	}
	if c.group == appsGroup {
		c.warnings = append(c.warnings, s.warnings...)
	}
	for _, text := range c.warnings {
		header.Add("Warning", "299 - "+strconv.Quote(text))
	}
	if !s.options.NoRequestLog {
		s.requests = append(s.requests, Request{c.Method, c.URL.Path, c.URL.RawQuery, c.user.name, c.body, response.code})
	}
	return response
}

func (s *Server) route(c *call) (reply, error) {
	var known bool
	if c.user, known = s.authenticate(c.Request); !known {
		return reply{}, apierrors.NewUnauthorized("Unauthorized")
	}
	if c.plural == "" {
		return s.describe(c)
	}
	if c.apiVersion() == authorizationAPI {
		return s.review(c)
	}
	if err := s.authorize(c); err != nil {
		return reply{}, err
	}
	if c.apiVersion() == s.catalog.apiVersion() {
		return s.serveApps(c)
	}
	if kind := s.ordinaryKindAt(c.group, c.plural); kind != nil {
		return s.serveOrdinaryWithOptions(c, kind)
	}
	return s.serveObjects(c)
}

func parseCall(r *http.Request) *call {
	c := &call{Request: r}
	parts := strings.Split(strings.Trim(r.URL.Path, "/"), "/")
	next := func() (part string) {
		if len(parts) > 0 {
			part, parts = parts[0], parts[1:]
		}
		return part
	}
	switch next() {
	case "apis":
		c.group = next()
	case "api":
	default:
		return c
	}
	c.version = next()
	if len(parts) > 2 && parts[0] == "namespaces" {
		c.namespace, parts = parts[1], parts[2:]
	}
	c.plural, c.name, c.sub = next(), next(), next()
	return c
}

func (c *call) apiVersion() string {
	return schema.GroupVersion{Group: c.group, Version: c.version}.String()
}

func (c *call) resource() schema.GroupResource {
	return schema.GroupResource{Group: c.group, Resource: c.plural}
}

// verb gives the request's name in RBAC's terms.
func (c *call) verb() string {
	switch {
	case c.Method == http.MethodPost:
		return "create"
	case c.Method == http.MethodPut:
		return "update"
	case c.Method != http.MethodGet || c.name != "":
		return strings.ToLower(c.Method)
	}
	if watching, _ := strconv.ParseBool(c.URL.Query().Get("watch")); watching {
		return "watch"
	}
	return "list"
}

func success(body any) (reply, error) {
	return reply{code: http.StatusOK, body: body}, nil
}

// failure turns an error into a Status. A plain error is a 500 without a reason, as on the real server.
func failure(err error) reply {
	status := metav1.Status{Status: metav1.StatusFailure, Code: http.StatusInternalServerError, Message: err.Error()}
	if typed, ok := errors.AsType[*apierrors.StatusError](err); ok {
		status = typed.ErrStatus
	}
	return statusReply(status)
}

func statusReply(status metav1.Status) reply {
	status.TypeMeta = metav1.TypeMeta{Kind: "Status", APIVersion: "v1"}
	return reply{code: int(status.Code), body: &status}
}

func (r reply) write(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/json")
	if r.etag != "" {
		w.Header().Set("Etag", r.etag)
	}
	var text []byte
	switch body := r.body.(type) {
	case nil:
	case []byte:
		text = body
	case string:
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		text = []byte(body)
	default:
		var err error
		if text, err = json.Marshal(body); err != nil {
			failure(err).write(w)
			return
		}
	}
	w.WriteHeader(r.code)
	_, _ = w.Write(text) // A client that has left needs no answer.
}

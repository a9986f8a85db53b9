package main

import (
	"fmt"
	"net/http"
	"regexp"
)

// outputSource matches the collections that outputs are read from, and a name in one.
var outputSource = regexp.MustCompile(`/namespaces/[^/]+/(secrets|tenantsecrets|services)(?:/([^/]+))?$`)

// withoutOutputs answers as a cluster whose charts have made no Secret or Service yet.
func withoutOutputs(w http.ResponseWriter, r *http.Request, forward http.Handler) {
	match := outputSource.FindStringSubmatch(r.URL.Path)
	if match == nil {
		forward.ServeHTTP(w, r)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	if match[2] == "" {
		fmt.Fprint(w, `{"kind":"List","metadata":{},"items":[]}`)
		return
	}
	w.WriteHeader(http.StatusNotFound)
	fmt.Fprintf(w, `{"kind":"Status","code":404,"reason":"NotFound","details":{"kind":%q,"name":%q}}`, match[1], match[2])
}

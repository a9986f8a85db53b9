package sandbox

import (
	"encoding/json"
	"fmt"
	"maps"
	"mime"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/yaml"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// patch applies a patch to the object as it is served, and so pins every default.
func (s *Server) patch(c *call, kind *appKind) (reply, error) {
	mediaType, _, _ := mime.ParseMediaType(c.Header.Get("Content-Type"))
	patchType, patch := types.PatchType(mediaType), c.body
	found, err := s.lookUp(c, kind)
	if patchType == types.ApplyYAMLPatchType {
		var unreadable error
		if patch, unreadable = yaml.YAMLToJSON(patch); unreadable != nil {
			return reply{}, apierrors.NewBadRequest(unreadable.Error())
		}
		if err != nil {
			return s.create(c, kind, patch)
		}
	}
	if err != nil {
		return reply{}, err
	}
	served, err := json.Marshal(s.application(found))
	if err != nil {
		return reply{}, err
	}
	var patched []byte
	switch patchType {
	case types.ApplyYAMLPatchType:
		if err := checkOwnership(c, object(found.served), object(patch)["spec"]); err != nil {
			return reply{}, err
		}
		fallthrough
	case types.MergePatchType, types.StrategicMergePatchType:
		patched, err = jsonpatch.MergePatch(served, patch)
	case types.JSONPatchType:
		var operations jsonpatch.Patch
		if operations, err = jsonpatch.DecodePatch(patch); err == nil {
			patched, err = operations.Apply(served)
		}
	default:
		return reply{}, apierrors.NewGenericServerResponse(http.StatusUnsupportedMediaType, "patch", c.resource(), c.name, "", 0, false)
	}
	if err != nil {
		return reply{}, apierrors.NewBadRequest(err.Error())
	}
	return s.update(c, found, patched)
}

// checkOwnership refuses an unforced apply that changes a value. The server
// keeps no managed fields, so everything belongs to a manager that it makes up.
func checkOwnership(c *call, served spec.Object, applied spec.Value) error {
	paths := conflicts(".spec", served, applied)
	if forced, _ := strconv.ParseBool(c.URL.Query().Get("force")); forced || len(paths) == 0 {
		return nil
	}
	owner := `with "before-first-apply" using ` + c.apiVersion()
	var causes []metav1.StatusCause
	for _, path := range paths {
		causes = append(causes, metav1.StatusCause{Type: metav1.CauseTypeFieldManagerConflict, Message: "conflict " + owner, Field: path})
	}
	if len(paths) == 1 {
		return apierrors.NewApplyConflict(causes, fmt.Sprintf("Apply failed with 1 conflict: conflict %s: %s", owner, paths[0]))
	}
	return apierrors.NewApplyConflict(causes,
		fmt.Sprintf("Apply failed with %d conflicts: conflicts %s:\n- %s", len(paths), owner, strings.Join(paths, "\n- ")))
}

func conflicts(path string, served, applied spec.Value) []string {
	if served == nil || applied == nil || reflect.DeepEqual(served, applied) {
		return nil
	}
	old, wasObject := served.(spec.Object)
	next, isObject := applied.(spec.Object)
	if !wasObject || !isObject {
		return []string{path}
	}
	var paths []string
	for _, key := range slices.Sorted(maps.Keys(next)) {
		paths = append(paths, conflicts(path+"."+key, old[key], next[key])...)
	}
	return paths
}

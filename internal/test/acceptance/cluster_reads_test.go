package acceptance_test

import (
	"context"
	"fmt"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// The checks read the cluster with client-go alone, so that they share nothing with the provider.
var (
	helmReleases = schema.GroupVersionResource{Group: "helm.toolkit.fluxcd.io", Version: "v2", Resource: "helmreleases"}
	secrets      = schema.GroupVersionResource{Version: "v1", Resource: "secrets"}
	claims       = schema.GroupVersionResource{Version: "v1", Resource: "persistentvolumeclaims"}

	// traces are where an application shows while it runs. A tenant may list the first two.
	traces = []schema.GroupVersionResource{
		{Version: "v1", Resource: "services"},
		{Group: "cozystack.io", Version: "v1alpha1", Resource: "workloadmonitors"},
		helmReleases, secrets, claims,
	}
)

// collectorPatience is how long the garbage collector may take after an uninstall.
const collectorPatience = 2 * time.Minute

func applications(plural string) schema.GroupVersionResource {
	return schema.GroupVersionResource{Group: "apps.cozystack.io", Version: "v1alpha1", Resource: plural}
}

func (c *testCluster) connect() {
	config, err := clientcmd.BuildConfigFromFlags("", c.kubeconfig)
	if err != nil {
		c.t.Fatal(err)
	}
	config.QPS = -1
	c.objects = dynamic.NewForConfigOrDie(config)
}

func (c *testCluster) serves(plural string) bool {
	_, err := c.objects.Resource(applications(plural)).Namespace(c.namespace).List(context.Background(), metav1.ListOptions{})
	if err != nil && !apierrors.IsNotFound(err) {
		c.t.Fatal(err)
	}
	return err == nil
}

func (c *testCluster) get(what schema.GroupVersionResource, namespace, name string) (*unstructured.Unstructured, error) {
	return c.objects.Resource(what).Namespace(namespace).Get(context.Background(), name, metav1.GetOptions{})
}

func readyOf(object *unstructured.Unstructured) spec.Object {
	conditions, _, _ := unstructured.NestedSlice(object.Object, "status", "conditions")
	for _, entry := range conditions {
		if condition, _ := entry.(spec.Object); condition["type"] == "Ready" {
			return condition
		}
	}
	return nil
}

func observed(release *unstructured.Unstructured) int64 {
	generation, _, _ := unstructured.NestedInt64(release.Object, "status", "observedGeneration")
	return generation
}

// nothingLeft looks, as far as the user may, for what still runs under a name.
// Volumes and operators' Secrets, which the platform itself leaves, are only logged.
func (c *testCluster) nothingLeft(namespace, name string) error {
	for deadline := time.Now().Add(collectorPatience); ; time.Sleep(time.Second) {
		running, kept, err := c.leftovers(namespace, name)
		switch {
		case err != nil:
			return err
		case len(running) > 0 && time.Now().After(deadline):
			return fmt.Errorf("a destroy left %v in %s", running, namespace)
		case len(running) > 0:
			continue
		case len(kept) > 0:
			c.t.Logf("the platform kept %v in %s", kept, namespace)
		}
		return nil
	}
}

func (c *testCluster) leftovers(namespace, name string) (running, kept []string, err error) {
	for _, what := range traces {
		list, err := c.objects.Resource(what).Namespace(namespace).List(context.Background(), metav1.ListOptions{})
		switch {
		case apierrors.IsForbidden(err):
			c.couldNotRead("the " + what.Resource + " of " + namespace)
			continue
		case apierrors.IsNotFound(err): // The cluster has no such kind of object.
			continue
		case err != nil:
			return nil, nil, err
		}
		for _, item := range list.Items {
			switch found := what.Resource + "/" + item.GetName(); {
			case !strings.Contains(item.GetName(), name):
			case what == claims, what == secrets && item.GetLabels()["owner"] != "helm":
				kept = append(kept, found)
			default:
				running = append(running, found)
			}
		}
	}
	return running, kept, nil
}

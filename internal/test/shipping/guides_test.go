package shipping

import (
	"regexp"
	"strings"
	"testing"
)

// The tests apply the examples, so a guide must show their resources as they are there.
func TestGuidesShowTheirExamples(t *testing.T) {
	t.Parallel()
	resource := regexp.MustCompile(`(?ms)^(resource "[^"]+" "[^"]+") \{$.*?^\}$`)
	for _, name := range []string{"networks", "platform-admin", "virtual-machines"} {
		applied := string(read(t, example(t, name+"/main.tf")))
		shown := 0
		for _, block := range resource.FindAllStringSubmatch(string(read(t, example(t, "../docs/guides/"+name+".md"))), -1) {
			if !strings.Contains(applied, block[1]) {
				continue
			}
			if shown++; !strings.Contains(applied, block[0]) {
				t.Errorf("the guide %s shows %s otherwise than its example", name, block[1])
			}
		}
		if shown == 0 {
			t.Errorf("the guide %s shows nothing of its example", name)
		}
	}
}

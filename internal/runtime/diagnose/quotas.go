package diagnose

import (
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
)

type resourceQuota struct {
	Metadata metadata
	Status   struct{ Hard, Used map[string]resource.Quantity }
}

// quotaRefusal is Kubernetes' refusal of an object that does not fit a ResourceQuota.
type quotaRefusal struct{ text, quota, requested string }

var quotaRefusalPattern = regexp.MustCompile(`exceeded quota: ([^\s,]+), requested: (\S+), used: \S+, limited: [\w./=,-]*\w`)

func parseQuotaRefusal(message string) (quotaRefusal, bool) {
	match := quotaRefusalPattern.FindStringSubmatch(message)
	if match == nil {
		return quotaRefusal{}, false
	}
	return quotaRefusal{text: match[0], quota: match[1], requested: match[2]}, true
}

// stands reports whether the same request would be refused now. Controllers retry
// ever more slowly, so an event can be minutes older than the room that was made.
func (r quotaRefusal) stands(quotas []resourceQuota) (stands, known bool) {
	for _, quota := range quotas {
		if quota.Metadata.Name != r.quota {
			continue
		}
		for request := range strings.SplitSeq(r.requested, ",") {
			name, amount, _ := strings.Cut(request, "=")
			total, err := resource.ParseQuantity(amount)
			total.Add(quota.Status.Used[name])
			if limit, limited := quota.Status.Hard[name]; limited && err == nil && total.Cmp(limit) > 0 {
				return true, true
			}
		}
		return false, true
	}
	return false, false
}

// failureCauses finds a quota that refused one of the chart's own objects. That leaves no event.
func failureCauses(app Application, quotas []resourceQuota) []Cause {
	if refusal, found := parseQuotaRefusal(app.Failure); found {
		if stands, _ := refusal.stands(quotas); stands {
			return []Cause{{Category: Quota, Kind: "ResourceQuota", Name: refusal.quota, Reason: refusal.text, Permanent: true}}
		}
	}
	return nil
}

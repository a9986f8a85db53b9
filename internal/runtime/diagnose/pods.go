package diagnose

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

type pod struct {
	Metadata metadata
	Status   struct {
		Phase, Reason, NominatedNodeName         string
		Conditions                               []struct{ Type, Status, Reason, Message string }
		InitContainerStatuses, ContainerStatuses []container
	}
}

type container struct {
	Name             string
	Ready            bool
	RestartCount     int
	State, LastState struct {
		Waiting    *struct{ Reason, Message string }
		Terminated *exit
	}
}

// exit leaves out the termination message, which can be the end of the container's log.
type exit struct {
	ExitCode int
	Reason   string
}

func (e exit) String() string { return fmt.Sprintf("exit code %d (%s)", e.ExitCode, e.Reason) }

var (
	missingImage = regexp.MustCompile(`(?i)InvalidImageName|ErrImageNeverPull|code = NotFound|: not found|manifest unknown`)
	// noRoom matches the scheduler's verdicts that stand until someone adds a node or asks for less.
	noRoom = regexp.MustCompile(`Insufficient \S+|didn't match Pod's node affinity`)
	// nodesMayReturn matches a node that is down or drained, and a volume that is still being made.
	nodesMayReturn = regexp.MustCompile(`node\.kubernetes\.io/|taint\(s\)|were unschedulable|PersistentVolumeClaim`)
)

func podCauses(pods []pod, events histories) (causes []Cause) {
	for _, p := range pods {
		// An earlier pod may have had the same name.
		own := slices.DeleteFunc(slices.Clone(events[objectReference{"Pod", p.Metadata.Name}]), func(e event) bool {
			return e.lastSeen().Before(p.Metadata.CreationTimestamp)
		})
		if cause, found := p.cause(own); found {
			cause.Kind, cause.Name, cause.Since = "Pod", p.Metadata.Name, p.Metadata.CreationTimestamp
			causes = append(causes, cause)
		}
	}
	return causes
}

func (p pod) cause(events []event) (Cause, bool) {
	if p.Metadata.DeletionTimestamp != nil {
		reason := "is still terminating"
		if len(p.Metadata.Finalizers) > 0 {
			reason += ", held by " + strings.Join(p.Metadata.Finalizers, ", ")
		}
		return Cause{Category: Starting, Reason: reason}, true
	}
	for _, condition := range p.Status.Conditions {
		switch {
		case condition.Type == "Ready" && condition.Status == "True":
			return Cause{}, false
		case condition.Type == "PodScheduled" && condition.Status == "False":
			roomIsComing := p.Status.NominatedNodeName != "" || slices.ContainsFunc(events, func(e event) bool { return e.Reason == "TriggeredScaleUp" })
			return Cause{
				Category: Unschedulable, Reason: condition.Reason + ": " + printable(condition.Message),
				Permanent: noRoom.MatchString(condition.Message) && !nodesMayReturn.MatchString(condition.Message) && !roomIsComing,
			}, true
		}
	}
	if p.Status.Phase == "Succeeded" {
		return Cause{}, false
	}
	for _, c := range slices.Concat(p.Status.InitContainerStatuses, p.Status.ContainerStatuses) {
		if cause, found := c.cause(); found {
			if owners := p.Metadata.OwnerReferences; cause.Category == Crash && len(owners) > 0 && owners[0].Kind == "Job" {
				cause.Category, cause.Reason = FailedJob, "Job "+owners[0].Name+" failed: "+cause.Reason
			}
			// On older kubelets, a container that is backing off does not say why its pull failed.
			cause.Permanent = cause.Permanent || cause.Category == Image && slices.ContainsFunc(events, func(e event) bool {
				return strings.HasPrefix(e.Message, "Failed to pull image") && missingImage.MatchString(e.Message)
			})
			return cause, true
		}
	}
	if p.Status.Phase == "Failed" {
		return Cause{Category: Crash, Reason: "failed: " + cmp.Or(p.Status.Reason, "no reason is given")}, true
	}
	if len(events) > 0 {
		if last := events[len(events)-1]; last.Type == warningEvent || last.Reason == "Pulling" {
			return Cause{Category: last.category(), Reason: last.describe()}, true
		}
	}
	return Cause{Category: Starting, Reason: "is " + cmp.Or(p.Status.Phase, "Pending") + " and not ready"}, true
}

func (c container) cause() (Cause, bool) {
	waiting, ended, before := c.State.Waiting, c.State.Terminated, c.LastState.Terminated
	switch {
	case c.Ready:
	case ended != nil && ended.ExitCode != 0:
		return Cause{Category: Crash, Reason: fmt.Sprintf("container %s ended with %s", c.Name, ended)}, true
	case waiting != nil && strings.Contains(waiting.Reason, "Image"):
		return Cause{
			Category: Image, Reason: fmt.Sprintf("container %s: %s: %s", c.Name, waiting.Reason, printable(waiting.Message)),
			Permanent: missingImage.MatchString(waiting.Reason + waiting.Message),
		}, true
	case waiting != nil && waiting.Reason == "CreateContainerConfigError":
		return Cause{Category: Crash, Reason: fmt.Sprintf("container %s: %s: %s", c.Name, waiting.Reason, printable(waiting.Message))}, true
	case ended == nil && before != nil:
		state := "is not ready"
		if waiting != nil {
			state = "is in " + waiting.Reason
		}
		return Cause{Category: Crash, Reason: fmt.Sprintf("container %s %s after %d restarts, the last with %s", c.Name, state, c.RestartCount, before)}, true
	case waiting != nil && strings.HasSuffix(waiting.Reason, "Error"):
		// The runtime's message can repeat the command line and the environment.
		return Cause{Category: Crash, Reason: fmt.Sprintf("container %s: %s", c.Name, waiting.Reason)}, true
	}
	return Cause{}, false
}

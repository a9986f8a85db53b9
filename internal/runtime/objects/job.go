package objects

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/api"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/expr"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/lifecycle"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/rules"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// jobs is what the dialect does for objects that run once, when they are created.
type jobs struct{ *Dialect }

// JobHistory is nil unless running the job again would do harm.
func (d *Dialect) JobHistory() lifecycle.JobHistory {
	if j := (jobs{d}); j.runsOnlyOnce() {
		return j
	}
	return nil
}

// Neighbours is the rest of the cluster, as far as a job depends on it or acts on it.
type Neighbours interface {
	// Input returns what expressions see. With fresh, that is the cluster as it is now, and not as it is planned.
	Input(ctx context.Context, ref api.Ref, fresh bool) expr.Input
	// MarkWriteOnly records on an application that the secrets at some paths must reach no state.
	MarkWriteOnly(ctx context.Context, kindName, namespace, name string, paths []spec.Path) error
}

// runsOnlyOnce reports whether running the job again would do harm.
func (d jobs) runsOnlyOnce() bool { return d.described.Job.RerunWhen != "" }

// earlierJob returns the job that has the name already, if the kind runs only once. It is
// outdated if the kind's data says that it must run again, as for a target that was recreated.
func (d jobs) earlierJob(ctx context.Context, ref api.Ref, in expr.Input) (job *api.Object, outdated bool, err error) {
	if !d.runsOnlyOnce() || d.client == nil || ref.Name == "" || ref.Namespace == "" && !ref.ClusterScoped {
		return nil, false, nil
	}
	job, err = d.client.Get(ctx, ref)
	if errors.Is(err, api.ErrNotFound) {
		return nil, false, nil
	}
	var verdict spec.Value
	if err == nil {
		in.Spec, in.Status, in.Object = job.Spec, job.Status, whole(job)
		verdict, err = expr.EvalJob(&d.described.Job, d.described.Job.RerunWhen, in)
	}
	if err != nil {
		return nil, false, fmt.Errorf("cannot tell whether the job has run before, so it was not started: %w", err)
	}
	return job, verdict == true, nil
}

// firstEdit returns the first of some changes that is more than a new spelling, or nil.
func (d jobs) firstEdit(changes []spec.Change) *spec.Change {
	for _, change := range changes {
		if !spellingsAt(d.described, change.Path).same(change.Old, change.New) {
			return &change
		}
	}
	return nil
}

// reviewEdit refuses the edit of a job. The server would store it, and nothing would come of it.
func (d jobs) reviewEdit(intent lifecycle.Intent) []rules.Finding {
	if !d.described.OneShot {
		return nil
	}
	change := d.firstEdit(intent.Changes)
	if change == nil {
		return nil
	}
	f := rules.Finding{Severity: rules.Error, Rule: "one-shot", Subject: "name", Title: rules.ObjectName + " cannot be edited",
		Text:   "A job runs once, when it is created, so a change to " + intent.Label(change.Path) + " would do nothing.",
		Advice: "To run another, give it a new name. Otherwise put the value back."}
	if !spec.Known(change.New) {
		f.Severity, f.Text = rules.Warning, f.Text+" The value is not known yet, and apply stops if it differs."
	}
	return []rules.Finding{f}
}

// ReviewTakeover implements [lifecycle.JobHistory].
func (d jobs) ReviewTakeover(ctx context.Context, intent lifecycle.Intent) []rules.Finding {
	job, outdated, _ := d.earlierJob(ctx, intent.Ref, d.neighbours.Input(ctx, intent.Ref, false)) // The create reads it again, and fails on an error.
	if job == nil || outdated {
		return nil
	}
	f := rules.Finding{Severity: rules.Error, Rule: "rerun", Subject: "name", Advice: "To run another, give it a new name."}
	switch standing, edit := d.Standing(job), d.firstEdit(d.fields.Diff(job.Spec, intent.After)); {
	case edit != nil && spec.Known(edit.New):
		f.Title, f.Text = "The name of "+rules.ObjectName+" is taken", "An earlier job has this name, and another "+intent.Label(edit.Path)+"."
	case standing.Failed:
		f.Title, f.Quote = rules.ObjectName+" has run already, and failed", standing.Text+"."
	default:
		f.Severity, f.Title = rules.Warning, rules.ObjectName+" does not run again"
		f.Text = "The cluster has this job already. Terraform takes it over and waits for it, unless this apply recreates its target first."
	}
	return []rules.Finding{f}
}

var errNameTaken = errors.New("an earlier job with other settings has this name. To run another, give it a new name")

// createJob starts a job, in place of an outdated one of its name.
func (d jobs) createJob(ctx context.Context, ref api.Ref, content api.Content) (*api.Object, error) {
	in := d.neighbours.Input(ctx, ref, true)
	earlier, outdated, err := d.earlierJob(ctx, ref, in)
	if err != nil {
		return nil, err
	}
	in.Spec, in.Written = content.Spec, content.Spec
	if err := d.checkNeeds(in); err != nil {
		return nil, err
	}
	if content.Annotations, err = d.withNotes(content.Annotations, in); err != nil {
		return nil, err
	}
	if err := d.markCopiedSecrets(ctx, ref, in); err != nil {
		return nil, fmt.Errorf("cannot mark the secrets that the job copies as write-only, so it was not started: %w", err)
	}
	if outdated {
		if err := d.remove(ctx, ref, earlier); err != nil {
			return nil, err
		}
	}
	return d.client.Create(ctx, ref, content, d.manifest)
}

// HasRun implements [lifecycle.JobHistory].
func (d jobs) HasRun(ctx context.Context, ref api.Ref, values spec.Object) (bool, error) {
	job, outdated, err := d.earlierJob(ctx, ref, d.neighbours.Input(ctx, ref, true))
	switch {
	case job == nil || outdated:
		return false, err
	case d.firstEdit(d.fields.Diff(job.Spec, values)) != nil:
		return false, errNameTaken
	}
	return true, nil
}

// IsOutdated implements [lifecycle.JobHistory]. A job that is gone has neither notes nor a status.
func (d jobs) IsOutdated(ctx context.Context, ref api.Ref, values spec.Object) bool {
	in := d.neighbours.Input(ctx, ref, true)
	in.Spec, in.Status, in.Object = values, spec.Object{}, spec.Object{"metadata": spec.Object{}}
	verdict, _ := expr.EvalJob(&d.described.Job, d.described.Job.RerunWhen, in) // In doubt it does not run again.
	return verdict == true
}

// checkNeeds fails on what the plan only warned of, since the apply has not supplied it by now.
func (d jobs) checkNeeds(in expr.Input) error {
	needed := slices.DeleteFunc(slices.Clone(d.kind.Rules), func(rule kind.Rule) bool { return !slices.Contains(d.described.Job.Needs, rule.ID) })
	if violations := expr.NewRules(needed).Check(kind.OnCreate, expr.AnyRelease, in); len(violations) > 0 {
		return errors.New(violations[0].Message)
	}
	return nil
}

func (d jobs) withNotes(annotations map[string]string, in expr.Input) (map[string]string, error) {
	all := map[string]string{}
	maps.Copy(all, annotations)
	for _, note := range d.described.Job.Notes {
		value, err := expr.EvalJob(&d.described.Job, note.Value, in)
		if err != nil {
			return nil, fmt.Errorf("cannot read what the job records as its %s, so it was not started: %w", note.Name, err)
		}
		if text, _ := value.(string); text != "" {
			all[kind.AnnotationPrefix+note.Name] = text
		}
	}
	return all, nil
}

func (d jobs) markCopiedSecrets(ctx context.Context, ref api.Ref, in expr.Input) error {
	value, err := expr.EvalJob(&d.described.Job, d.described.Job.CopiesSecrets, in)
	if err != nil {
		return err
	}
	type application struct{ kind, name string }
	paths := map[application][]spec.Path{}
	secrets, _ := value.(spec.List)
	for _, item := range secrets {
		secret, _ := item.(spec.Object)
		var at spec.Path
		for _, step := range spec.Member[spec.List](secret, "path") {
			at = append(at, fmt.Sprint(step))
		}
		holder := application{spec.Member[string](secret, "kind"), spec.Member[string](secret, "name")}
		paths[holder] = append(paths[holder], at)
	}
	for holder, marked := range paths {
		if err := d.neighbours.MarkWriteOnly(ctx, holder.kind, ref.Namespace, holder.name, marked); err != nil {
			return err
		}
	}
	return nil
}

package expr

import (
	"errors"
	"fmt"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"

	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/kind"
	"github.com/terraformprovidercozystack/terraform-provider-cozystack/internal/runtime/spec"
)

// EvalJob returns the value of one of a job's expressions, which may be [spec.Unknown]. An empty one gives nil.
func EvalJob(job *kind.Job, source string, in Input) (spec.Value, error) {
	if source == "" {
		return nil, nil
	}
	in.guardsData, in.bound = true, map[*binding]ref.Val{}
	whole := &target{self: in.Spec, values: map[*binding]ref.Val{}}
	value := evaluate(source, scope{&in, whole, link(job.Let, map[kind.Binding][]*binding{})})
	if err := failedRead(value); err != nil {
		return nil, err
	}
	if types.IsError(value) {
		// CEL's errors may quote values, and a backup holds passwords.
		return nil, errors.New("an object that the job refers to is missing or has an unexpected form")
	}
	return fromCEL(value)
}

func checkJob(job *kind.Job) error {
	c, err := outputChecker()
	if err != nil {
		return err
	}
	for _, let := range job.Let {
		if c, err = c.with(let); err != nil {
			return fmt.Errorf("let %s: %w", let.Name, err)
		}
	}
	var problems []error
	expect := func(label, source string, want *cel.Type) {
		if source != "" {
			problems = append(problems, c.expect(label, source, want))
		}
	}
	expect("rerunWhen", job.RerunWhen, cel.BoolType)
	expect("copiesSecrets", job.CopiesSecrets, cel.ListType(cel.DynType))
	expect("namePrefix", job.NamePrefix, cel.StringType)
	expect("skipReason", job.SkipReason, cel.StringType)
	for _, note := range job.Notes {
		expect(note.Name, note.Value, cel.StringType)
	}
	return errors.Join(problems...)
}
